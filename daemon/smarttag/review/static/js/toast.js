// The line at the foot of the page that says what just happened. Screen readers announce it.

import { button } from "./dom.js";
import { sentence } from "./words.js";

const SECONDS_SHOWN = 5;
const toast = document.getElementById("toast");
const line = toast.firstElementChild;
let timer;

export function tell(message) {
  if (toast.className === "failed") return;
  show("shown", message);
  timer = setTimeout(hide, SECONDS_SHOWN * 1000);
}

/** Stays until it is dismissed, so that the next quick verdict does not hide it. */
export function complain(message) {
  show("failed", sentence(message), button("Dismiss", hide, { class: "quiet" }));
}

function show(look, message, ...controls) {
  clearTimeout(timer);
  toast.className = look;
  line.textContent = message;
  toast.querySelector("button")?.remove();
  toast.append(...controls);
}

function hide() {
  show("", "");
}
