// What every view shows while there are no photos.

import { get } from "../api.js";
import { button, notice } from "../dom.js";
import { pulse } from "../pulse.js";
import { guessIn, isWorking, resume } from "../work.js";

/** Returns `[state, draw]` for `redraw`, or null if the folder has photos. */
export async function beginning(folder) {
  const { has_photos: hasPhotos, places } = await get("beginning", { folder });
  if (hasPhotos) return null;
  const where = places.join(", ");
  const draw = () => {
    if (isWorking()) return notice("folder", "Looking for photos", `Reading ${where}.`);
    if (pulse.paused) return notice("folder", "No photos yet", "Work is paused.", button("Resume", resume));
    const text = `smarttag knows no photos in ${where}. It can look there now, and write its guesses to sidecars.`;
    return notice("folder", "No photos yet", text, button("Look for photos", () => guessIn(folder), { class: "main" }));
  };
  return [[where, isWorking(), pulse.paused], draw];
}
