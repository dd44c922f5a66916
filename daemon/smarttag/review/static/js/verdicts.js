// Sending the user's verdicts, in order, and undoing them. The page shows each at once, without waiting.

import { MAX_PHOTOS, post } from "./api.js";
import { hurry } from "./pulse.js";
import { complain, tell } from "./toast.js";
import { counted, number, tagName } from "./words.js";

export const [OPEN, OWN, REJECTED] = ["open", "own", "rejected"];

const PREPOSITIONS = { Added: "to", Removed: "from" };
const undoButton = document.getElementById("undo");
const history = [];
const listeners = new Set();
let queue = Promise.resolve();
let unsent = 0;
let given = 0;
let undoings = 0;

/** `listener(verdict, tag, photos)` hears of each verdict and undoing. The verdict is null for one that failed. */
export function onVerdict(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Returns a test of whether an answer that is asked for now reflects every verdict given until it arrives. */
export function watchForVerdicts() {
  const [wasQuiet, before] = [unsent === 0, given];
  return () => wasQuiet && given === before;
}

/** `deed` names it for the user, as in "Accepted". */
export function give(verdict, tag, photos, deed) {
  if (!photos.length) return;
  const summary = `${deed} “${tagName(tag)}” ${PREPOSITIONS[deed] ?? "on"} ${counted(photos.length, "photo")}`;
  const step = { tag, summary, before: [] };
  history.push(step);
  announce(verdict, tag, photos);
  tell(step.summary);
  const undoingsBefore = undoings;
  enqueue(async () => {
    if (undoings !== undoingsBefore) announce(verdict, tag, photos); // An earlier undo has only now been announced.
    await send(verdict, tag, photos, step.before);
    if (photos.length > MAX_PHOTOS && step.before.length) tell(step.summary);
    if (!step.before.length && history.includes(step)) history.splice(history.indexOf(step), 1);
  });
}

export function undo() {
  const step = history.pop();
  if (!step) return tell("Nothing to undo");
  enqueue(async () => {
    undoings += 1;
    for (const verdict of [OPEN, OWN, REJECTED]) {
      const photos = step.before.filter(([, old]) => old === verdict).map(([photo]) => photo);
      if (photos.length) announce(verdict, step.tag, photos);
      await send(verdict, step.tag, photos, []);
    }
    tell(`Undone: ${step.summary}`);
  });
}

function announce(verdict, tag, photos) {
  for (const listener of listeners) listener(verdict, tag, photos);
}

function enqueue(job) {
  unsent += 1;
  given += 1;
  undoButton.disabled = !history.length;
  queue = queue.then(job).finally(() => {
    unsent -= 1;
    undoButton.disabled = !history.length;
    if (!unsent) hurry();
  });
}

async function send(verdict, tag, photos, before) {
  for (let start = 0; start < photos.length; start += MAX_PHOTOS) {
    if (photos.length > MAX_PHOTOS) tell(`Saving: ${number(start)} of ${number(photos.length)}`);
    try {
      const outcome = await post("verdicts", { verdict, tag, photos: photos.slice(start, start + MAX_PHOTOS) });
      before.push(...outcome.before);
      reportTrouble(outcome, tag);
    } catch (error) {
      announce(null, tag, photos.slice(start));
      return complain(`Not saved: ${error.message}`);
    }
  }
}

function reportTrouble({ missing, problems }, tag) {
  if (missing.length) {
    announce(null, tag, missing);
    complain(`Not saved for ${counted(missing.length, "photo")} whose file is missing`);
  } else if (problems.length) {
    const [{ path, cause }] = problems;
    complain(`Remembered, but not written yet for ${counted(problems.length, "photo")}. ${path}: ${cause}`);
  }
}

undoButton.addEventListener("click", undo);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
