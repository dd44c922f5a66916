// The list of tags or folders beside a grid, with a field that narrows it.

import { el, icon, redraw } from "./dom.js";
import { dispatch, rove } from "./keys.js";
import { folded, number } from "./words.js";

export class Sidebar {
  #sections = [];
  #list = el("div", { class: "entries" });
  #filter;
  #currentKey;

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
    const current = [...this.#list.querySelectorAll("[aria-current]")].at(-1);
    if (current?.dataset.key !== this.#currentKey) current?.scrollIntoView({ block: "nearest" });
    this.#currentKey = current?.dataset.key;
  }

  find() {
    this.#filter.focus();
    this.#filter.select();
  }

  #clear() {
    this.#filter.value = "";
    this.#draw();
  }

  #draw() {
    const typed = folded(this.#filter.value.trim());
    const fits = (entry) => (typed ? folded(entry.name).includes(typed) : !entry.tucked);
    const sections = this.#sections
      .map(({ title, entries }) => ({ title, entries: entries.filter(fits) }))
      .filter(({ entries }) => entries.length);
    const nothing = typed && el("p", { class: "faint" }, "Nothing matches.");
    const draw = () => (sections.length ? sections.map((section) => drawSection(section, !typed)) : nothing);
    redraw(this.#list, [sections, typed], draw);
    const stop = ["[tabindex='0']", "[aria-current]", "a"].map((kind) => this.#list.querySelector(kind)).find(Boolean);
    stop?.setAttribute("tabindex", 0);
  }
}

function drawSection({ title, entries }, isIndented) {
  const items = entries.map((entry) => el("li", {}, drawEntry(entry, title, isIndented)));
  return [el("h2", {}, title), el("ul", { "aria-label": title }, items)];
}

function drawEntry({ name, href, count, current, glyph, depth, hint }, title, isIndented) {
  const entry = el(
    "a",
    { href, tabindex: -1, title: hint ?? name, "aria-current": current && "true", "data-key": `${title} ${hint ?? name}` },
    glyph && icon(glyph),
    el("bdi", {}, name),
    count > 0 && el("span", { class: "count" }, number(count)),
  );
  if (depth && isIndented) entry.style.setProperty("--depth", depth);
  return entry;
}
