// Starting the page: which view is shown, the header, and where keys and changes go.

import { get } from "./api.js";
import { el, fill, icon, iconButton, redraw } from "./dom.js";
import { dispatch } from "./keys.js";
import { followPulse, takePulse } from "./pulse.js";
import { currentRoute, go, link } from "./route.js";
import { complain } from "./toast.js";
import { undo } from "./verdicts.js";
import { viewer } from "./viewer.js";
import { GroupsView } from "./views/groups.js";
import { GuessesView } from "./views/guesses.js";
import { PhotosView } from "./views/photos.js";
import { StatusView } from "./views/status.js";
import { sentence } from "./words.js";
import { showActivity } from "./work.js";

// A view has an `element`, `enter(route)`, `refresh()`, `focus()` and `keys()`. Its signal aborts when it is left.
const VIEWS = { guesses: GuessesView, photos: PhotosView, groups: GroupsView, status: StatusView };
const help = document.getElementById("keys");
let shown = null;

async function start() {
  await takePulse();
  if (!location.hash) {
    const { folder, has_tags: hasTags } = await get("opening");
    history.replaceState(null, "", link({ view: hasTags ? "guesses" : "groups", folder }));
  }
  addEventListener("hashchange", navigate);
  addEventListener("keydown", onKey);
  document.getElementById("show-keys").addEventListener("click", () => help.showModal());
  await navigate().finally(() => followPulse(onPulse, onChange));
}

async function navigate() {
  const route = currentRoute();
  if (!Object.hasOwn(VIEWS, route.view)) return location.replace(link({ view: "guesses" }));
  viewer?.close();
  if (shown?.name !== route.view) {
    shown?.life.abort();
    const life = new AbortController();
    shown = { name: route.view, life, view: new VIEWS[route.view](life.signal) };
    fill(document.querySelector("main"), shown.view.element);
  }
  drawHeader(route);
  const { view } = shown;
  await view.enter(route);
  if (!viewer && !document.activeElement.matches("input")) view.focus();
}

function drawHeader({ view, folder }) {
  const tab = (name, index) => {
    const state = { "aria-current": name === view && "page", "aria-keyshortcuts": `${index + 1}`, "data-key": name };
    return el("a", { href: link({ view: name }), ...state }, sentence(name));
  };
  document.title = `${sentence(view)} · smarttag`;
  redraw(document.getElementById("views"), [view, folder], () => Object.keys(VIEWS).map(tab));
  redraw(document.getElementById("scope"), view !== "status" && folder, () => view !== "status" && drawScope(folder));
  showActivity();
}

function drawScope(folder) {
  if (!folder) return null;
  const name = readable(folder.split("/").at(-1)) || "/";
  const widen = iconButton("Show the whole library", "cross", () => go({ ...currentRoute(), folder: "" }));
  return el("span", { class: "chip", title: readable(folder) }, icon("folder"), el("bdi", {}, name), widen);
}

/** A folder's key is its percent-encoded bytes, which need not be UTF-8. */
function readable(key) {
  return new URLSearchParams(`name=${key}`).get("name");
}

function onKey(event) {
  const pressesControl = ["Enter", " "].includes(event.key) && event.target.matches("a, button");
  if (help.open || pressesControl || event.target.matches("input")) return;
  const switches = Object.keys(VIEWS).map((view, index) => [index + 1, () => go({ view })]);
  const everywhere = { ...Object.fromEntries(switches), u: undo, "Ctrl+z": undo, "?": () => help.showModal() };
  dispatch(event, { ...everywhere, ...(viewer ?? shown.view).keys() });
}

function onPulse() {
  showActivity();
  shown.view.onPulse?.();
}

function onChange() {
  return Promise.all([viewer?.refresh(), shown.view.refresh()]);
}

function onFailure(event) {
  // That the server has stopped is the alarm's to say, once.
  if (shown && event.reason.status === 0) event.preventDefault();
  else complain(event.reason.message);
}

addEventListener("unhandledrejection", onFailure);
start();
