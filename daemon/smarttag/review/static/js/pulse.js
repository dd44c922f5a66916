// Asking the server every second whether anything has changed.

import { bindTo, get } from "./api.js";

const VISIBLE_MS = 1000;
const HIDDEN_MS = 30_000;
const LONGEST_REST_MS = 3000;
const REBUILT = 409;
const STOPPED = "smarttag review has stopped, so nothing more can be saved. Run it again to get a new page.";
const alarm = document.getElementById("alarm");

export let pulse = {};
let wake = () => {};
let isWanted = false;
let shownState;

export async function takePulse() {
  pulse = await get("pulse");
  shownState ??= stateOf(pulse);
  bindTo(pulse.catalogue);
}

/** Look now, and refresh the page even if the catalogue is as it was. */
export function hurry() {
  isWanted = true;
  wake();
}

/** Each refresh is followed by a rest in proportion, so a large library that keeps changing leaves the page free. */
export async function followPulse(onPulse, onChange) {
  document.addEventListener("visibilitychange", () => wake());
  addEventListener("pagehide", () => navigator.sendBeacon("api/farewell"));
  for (;;) {
    const began = performance.now();
    await beat(onPulse, onChange);
    await sleep(Math.min(3 * (performance.now() - began), LONGEST_REST_MS));
    if (!isWanted) await Promise.race([sleep(document.hidden ? HIDDEN_MS : VISIBLE_MS), woken()]);
  }
}

async function beat(onPulse, onChange) {
  try {
    await takePulse();
    alarm.textContent = "";
    onPulse(pulse);
    const state = stateOf(pulse);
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

const stateOf = ({ revision, busy, paused, daemon }) => JSON.stringify([revision, busy, paused, daemon]);
const describe = (error) => (error.status === 0 ? STOPPED : error.message);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const woken = () => new Promise((resolve) => (wake = resolve));
