// Asking the server every second whether anything has changed.

import { bindTo, get } from "./api.js";

const VISIBLE_MS = 1000;
const HIDDEN_MS = 30_000;
const REBUILT = 409;
const STOPPED = "smarttag review has stopped, so nothing more can be saved. Run it again to get a new page.";
const alarm = document.getElementById("alarm");

export let pulse = {};
let wake = () => {};
let isWanted = false;

export async function takePulse() {
  pulse = await get("pulse");
  bindTo(pulse.catalogue);
}

/** Look now, and refresh the page even if the catalogue is as it was. */
export function hurry() {
  isWanted = true;
  wake();
}

/** Refreshing takes at most a quarter of the time, however large the library and however often it changes. */
export async function followPulse(onPulse, onChange) {
  document.addEventListener("visibilitychange", () => wake());
  addEventListener("pagehide", () => navigator.sendBeacon("api/farewell"));
  for (;;) {
    const began = performance.now();
    await beat(onPulse, onChange);
    await sleep(3 * (performance.now() - began));
    if (!isWanted) await Promise.race([sleep(document.hidden ? HIDDEN_MS : VISIBLE_MS), woken()]);
  }
}

let shownState;

async function beat(onPulse, onChange) {
  try {
    await takePulse();
    alarm.textContent = "";
    onPulse(pulse);
    const state = JSON.stringify([pulse.revision, pulse.busy, pulse.paused, pulse.daemon, pulse.failure]);
    if (document.hidden || (state === shownState && !isWanted)) return;
    isWanted = false;
    await onChange();
    shownState = state;
  } catch (error) {
    isWanted = false;
    if (error.status === REBUILT) location.reload();
    else if (alarm.textContent !== describe(error)) alarm.textContent = describe(error);
  }
}

const describe = (error) => (error.status === 0 ? STOPPED : error.message);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, Math.min(ms, document.hidden ? HIDDEN_MS : 3000)));
const woken = () => new Promise((resolve) => (wake = resolve));
