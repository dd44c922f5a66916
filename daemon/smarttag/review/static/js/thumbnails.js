// Loading thumbnails, nearest to the screen first. A browser left to itself would queue every photo that was
// scrolled past, and keep verdicts waiting behind them for one of its six connections.

import { previewAddress } from "./api.js";
import { el } from "./dom.js";

const AT_ONCE = 4;
const waiting = new Map();
let loading = 0;
let isScheduled = false;

/** The image must be in the page by the next frame. */
export function thumbnail(card, alt = "") {
  const image = el("img", { alt, class: "thumbnail", draggable: "false", decoding: "async" });
  waiting.set(image, previewAddress(card, "small"));
  schedule();
  return image;
}

function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    isScheduled = false;
    loadNearest();
  });
}

function loadNearest() {
  for (const image of waiting.keys()) if (!image.isConnected) waiting.delete(image);
  if (loading === AT_ONCE) return;
  const near = [...waiting.keys()]
    .map((image) => [pixelsOffScreen(image), image])
    .filter(([pixels]) => pixels < innerHeight)
    .sort(([one], [other]) => one - other);
  for (const [, image] of near.slice(0, AT_ONCE - loading)) load(image);
}

function pixelsOffScreen(image) {
  const { top, bottom } = image.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom);
}

function load(image) {
  loading += 1;
  image.onload = image.onerror = ({ type }) => {
    image.classList.add(type === "load" ? "loaded" : "broken");
    loading -= 1;
    loadNearest();
  };
  image.src = waiting.get(image);
  waiting.delete(image);
}

addEventListener("scroll", schedule, { capture: true, passive: true });
addEventListener("resize", schedule);
