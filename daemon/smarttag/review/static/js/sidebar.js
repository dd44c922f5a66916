// The list of tags or folders beside a grid, with a field that narrows it.

import { el, icon, redraw } from "./dom.js";
import { dispatch, rove } from "./keys.js";
import { folded, number } from "./words.js";

export class Sidebar {
  #sections = [];
  #list = el("div", { class: "entries" });
  #filter;
  #revealed;

  /** `onLeave` puts the focus back where the work is. */
  constructor(label, prompt, onLeave) {
    const first = () => this.#list.querySelector("a");
    const leave = () => (this.#clear(), onLeave());
    const keys = { ArrowDown: () => first()?.focus(), Enter: () => first()?.click(), Escape: leave };
    this.#filter = el("input", {
      type: "search",
      placeholder: prompt,
      "aria-label": prompt,
      "aria-keyshortcuts": "/",
      oninput: () => this.#draw(),
      onkeydown: (event) => dispatch(event, keys),
    });
    this.#list.addEventListener("click", ({ target }) => target.closest("a") && setTimeout(leave));
    rove(this.#list, ["ArrowUp", "ArrowDown"]);
    this.element = el("nav", { class: "sidebar", "aria-label": label }, this.#filter, this.#list);
  }

  /**
   * A section is `{ title, entries }`, and an entry `{ name, href, count, current }` with an optional `glyph`, `depth`,
   * `hint` and `tucked`, which hides it until it is searched for.
   */
  show(sections) {
    this.#sections = sections;
    this.#draw();
  }

  find() {
    this.#filter.focus();
    this.#filter.select();
  }

  #clear() {
    if (this.#filter.value) this.#revealed = null;
    this.#filter.value = "";
    this.#draw();
  }

  #draw() {
    const typed = folded(this.#filter.value.trim());
    const fits = (entry) => (typed ? folded(entry.name).includes(typed) : !entry.tucked);
    const sections = this.#sections
      .map(({ title, entries }) => ({ title, entries: entries.filter(fits) }))
      .filter(({ entries }) => entries.length);
    const titles = sections.map(({ title, entries }) => [title, entries.map(keyOf)]);
    redraw(this.#list, [titles, typed], () => (typed && !sections.length ? nothing() : sections.map(drawSection)));
    const links = this.#list.querySelectorAll("a");
    sections.flatMap(({ entries }) => entries).forEach((entry, index) => update(links[index], entry, !typed));
    const current = [...this.#list.querySelectorAll("[aria-current]")].at(-1);
    (this.#list.querySelector("[tabindex='0']") ?? current ?? links[0])?.setAttribute("tabindex", 0);
    if (current?.dataset.key !== this.#revealed) current?.scrollIntoView({ block: "nearest" });
    this.#revealed = current?.dataset.key;
  }
}

const keyOf = ({ name, hint }) => hint ?? name;
const nothing = () => el("p", { class: "faint" }, "Nothing matches.");

function drawSection({ title, entries }) {
  const item = (entry) => el("li", {}, el("a", { tabindex: -1, title: keyOf(entry), "data-key": keyOf(entry) }));
  return [el("h2", {}, title), el("ul", { "aria-label": title }, entries.map(item))];
}

/** In place, because a count changes with every verdict and there may be thousands of entries. */
function update(link, entry, isIndented) {
  redraw(link, entry, () => {
    const { name, href, count, current, glyph, depth } = entry;
    link.href = href;
    link.ariaCurrent = current ? "true" : null;
    if (depth && isIndented) link.style.setProperty("--depth", depth);
    return [glyph && icon(glyph), el("bdi", {}, name), count > 0 && el("span", { class: "count" }, number(count))];
  });
}
