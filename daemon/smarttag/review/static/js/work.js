// Background work: starting and holding it, and saying in a few words what goes on.

import { post } from "./api.js";
import { el, redraw } from "./dom.js";
import { hurry, pulse } from "./pulse.js";
import { link } from "./route.js";
import { complain, tell } from "./toast.js";
import { number, sentence } from "./words.js";

const indicator = document.getElementById("activity");
let lastFailure = null;

/** The service names a count, as in "describing 120 of 2,000", only while it works. */
export const isWorking = () => !pulse.paused && (pulse.busy || /\d/.test(pulse.daemon ?? ""));

export function activity() {
  if (pulse.paused) return "Paused";
  if (pulse.progress) {
    const { stage, done, total } = pulse.progress;
    return `${sentence(stage)} ${number(done)} of ${number(total)}`;
  }
  if (pulse.busy) return "Working";
  if (pulse.failure) return "Stopped by an error";
  return pulse.daemon && pulse.daemon !== "idle" ? sentence(pulse.daemon) : "Idle";
}

export function showActivity() {
  indicator.href = link({ view: "status" });
  indicator.className = isWorking() ? "working" : pulse.paused || pulse.failure ? "held" : "";
  redraw(indicator, activity(), () => [el("span", { class: "dot" }), activity()]);
  if (pulse.failure && pulse.failure !== lastFailure) complain(pulse.failure);
  lastFailure = pulse.failure;
}

export const guessIn = (folder) => start("guess", "Looking for new photos and guessing", folder ? { folder } : {});
export const retrain = () => start("retrain", "Retraining");
export const pause = () => post("pause").then(hurry);
export const resume = () => post("resume").then(hurry);

async function start(route, message, body) {
  await post(route, body);
  tell(pulse.paused ? "This starts when you resume, under Status" : message);
  hurry();
}
