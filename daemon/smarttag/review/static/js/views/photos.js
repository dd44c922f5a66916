// Browsing the photos by folder and by tag, and tagging them.

import { get } from "../api.js";
import { button, el, notice, redraw } from "../dom.js";
import { Grid } from "../grid.js";
import { link } from "../route.js";
import { Sidebar } from "../sidebar.js";
import { TagField } from "../tag-field.js";
import { OWN, give } from "../verdicts.js";
import { openViewer } from "../viewer.js";
import { counted, lastLevel, number, sameTag, tagName } from "../words.js";
import { guessIn } from "../work.js";
import { beginning } from "./beginning.js";

export class PhotosView {
  #route;
  #asked = 0;
  #heading = el("div", { class: "row heading" });
  #chosen = el("span", { class: "row" });
  #empty = el("div", { class: "empty" });
  #sidebar = new Sidebar("Folders and tags", "Find a folder or tag", () => this.focus());
  #field = new TagField("Add a tag", (tag) => this.#add(tag), () => this.focus());
  #grid;

  constructor(signal) {
    const owner = { describe, caption, open: (index) => this.#open(index), onSelect: () => this.#drawChosen() };
    this.#grid = new Grid(owner, signal);
    const guess = button("Guess now", () => guessIn(this.#route.folder));
    const gap = el("span", { class: "gap" });
    const actions = el("div", { class: "row actions" }, this.#field.element, this.#chosen, gap, guess);
    const pane = el("div", { class: "pane" }, this.#heading, actions, this.#grid.element, this.#empty);
    this.element = el("div", { class: "split" }, this.#sidebar.element, pane);
  }

  enter(route) {
    this.#route = route;
    this.#grid.reset();
    this.#grid.draw();
    return this.refresh();
  }

  focus() {
    this.#grid.focus();
  }

  keys() {
    return { ...this.#grid.keys(), t: () => this.#field.input.focus(), "/": () => this.#sidebar.find() };
  }

  async refresh() {
    const [asked, { folder, tag }] = [++this.#asked, this.#route];
    const [ids, folders, tags] = await Promise.all([
      get("photos", { folder, tag }),
      get("folders"),
      get("tags", { folder }),
    ]);
    const start = ids.length ? null : await beginning(folder);
    if (asked !== this.#asked || !this.element.isConnected) return;
    const title = tag ? tagName(tag) : (folders.find(({ key }) => key === folder)?.name ?? "All photos");
    const total = el("span", { class: "faint" }, counted(ids.length, "photo"));
    redraw(this.#heading, [title, ids.length], () => [el("h1", {}, el("bdi", {}, title)), total]);
    redraw(this.#empty, ...(start ?? [!ids.length, () => !ids.length && noPhotos()]));
    this.element.classList.toggle("bare", Boolean(start));
    this.#sidebar.show([folderSection(folders, this.#route), tagSection(tags, tag)]);
    this.#grid.show(ids, title);
    this.#drawChosen();
  }

  #drawChosen() {
    const count = this.#grid.selection.chosen.size;
    const draw = () => [
      el("span", { class: "faint" }, count ? `to ${number(count)} selected` : "to the outlined photo"),
      count > 0 && button("Select none", () => this.#grid.choose([]), { class: "quiet" }),
    ];
    redraw(this.#chosen, count, draw, this.#grid.element);
  }

  #add(tag) {
    give(OWN, tag, this.#grid.selection.targets, "Added");
    this.#grid.choose([]);
  }

  #open(index) {
    const onClose = (id) => {
      const { ids, cursor } = this.#grid.selection;
      this.#grid.moveTo(ids.includes(id) ? ids.indexOf(id) : cursor);
    };
    openViewer(this.#grid.selection.ids, index, { onClose });
  }
}

function describe(id, card) {
  const { name = "", tags = [], guesses = [] } = card ?? {};
  const listed = (title, names) => names.length > 0 && `${title} ${names.map(tagName).join(", ")}`;
  const label = [name || "Photo", listed("tags:", tags), listed("guesses:", guesses)].filter(Boolean).join("; ");
  return { name, tags, guesses, label };
}

function caption(id, { name, tags, guesses }) {
  const pills = (names, kind) => names.map((tag) => el("bdi", { class: `pill ${kind}` }, lastLevel(tag)));
  if (!tags.length && !guesses.length) return el("bdi", { class: "faint" }, name);
  return el("span", { class: "pills" }, pills(tags, ""), pills(guesses, "guessed"));
}

function noPhotos() {
  return notice("tag", "No photos with this tag", "Choose another folder or tag from the list.");
}

/** The tree is open at its tops and along the way to the current folder. */
function folderSection(folders, { folder }) {
  const isOpen = [];
  const entries = folders.map(({ key, name, path, depth, photos }) => {
    isOpen[depth] = depth === 0 || `${folder}/`.startsWith(`${key}/`);
    const tucked = depth > 0 && !isOpen[depth - 1];
    const href = link({ folder: key });
    return { name, hint: path, depth, tucked, href, count: photos, current: key === folder, glyph: "folder" };
  });
  const all = { name: "All photos", href: link({ folder: "" }), current: !folder, glyph: "photo" };
  return { title: "Folders", entries: [all, ...entries] };
}

/** A parent is listed even if no photo carries it alone. Choosing the current tag again shows all photos. */
function tagSection(tags, current) {
  const counts = new Map();
  for (const { tag, examples, guesses } of tags.filter((entry) => entry.examples || entry.guesses)) {
    const levels = tag.split("|");
    for (const depth of levels.keys()) {
      const name = levels.slice(0, depth + 1).join("|");
      const entry = counts.get(name.toLowerCase()) ?? { tag: name, depth };
      counts.set(name.toLowerCase(), { ...entry, count: name === tag ? examples + guesses : 0 });
    }
  }
  const entries = [...counts.values()].map(({ tag, depth, count }) => {
    const isCurrent = sameTag(tag, current);
    const href = link({ tag: isCurrent ? "" : tag });
    return { name: lastLevel(tag), hint: tagName(tag), depth, count, href, current: isCurrent, glyph: "tag" };
  });
  return { title: "Tags", entries };
}
