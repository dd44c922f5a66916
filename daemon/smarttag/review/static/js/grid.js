// A grid of thumbnails of any length, worked by mouse or keyboard. To a screen reader it is a list box.

import { Cards } from "./cards.js";
import { el, icon, redraw } from "./dom.js";
import { Rows } from "./rows.js";
import { Selection } from "./selection.js";
import { thumbnail } from "./thumbnails.js";

export class Grid {
  selection = new Selection();
  #cards = new Cards(() => this.draw());
  #tiles = new Map();
  #canvas = el("div", { class: "canvas", role: "none" });
  #rows;
  #owner;

  /**
   * The owner gives `describe(id, card)`, which is plain data with a `label` and a `look`; `caption(id, described)`,
   * which draws it; `open(index)`; and `onSelect()`.
   */
  constructor(owner, signal) {
    this.#owner = owner;
    this.element = el(
      "div",
      { class: "grid", role: "listbox", "aria-multiselectable": "true", tabindex: 0, onscroll: () => this.draw() },
      this.#canvas,
    );
    this.#rows = new Rows(this.element, this.#canvas);
    const observer = new ResizeObserver(() => this.#layOut());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** How many photos from the start are on screen, or before the cursor or a selected one. */
  get seen() {
    const { ids, cursor, chosen } = this.selection;
    return Math.max(this.#rows.range(0)[1], cursor + 1, chosen.size && ids.findLastIndex((id) => chosen.has(id)) + 1);
  }

  show(ids, label) {
    this.element.ariaLabel = label;
    this.element.hidden = !ids.length;
    this.selection.replace(ids);
    this.#cards.expire();
    this.#layOut();
  }

  reset() {
    this.selection = new Selection();
    this.element.scrollTop = 0;
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  moveTo(index) {
    this.#change(() => this.selection.moveTo(index));
  }

  choose(ids) {
    this.#change(() => this.selection.choose(ids), false);
  }

  /** These work wherever the focus is, unless it is on a control that needs the key itself. */
  keys() {
    const { selection } = this;
    const keys = {
      " ": () => this.#change(() => selection.toggle(selection.cursor)),
      Enter: () => selection.ids.length && this.#owner.open(selection.cursor),
      "Ctrl+a": () => this.choose(selection.ids),
      Escape: () => this.choose([]),
    };
    const [row, page] = [this.#rows.columns, this.#rows.perPage];
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row, PageUp: -page, PageDown: page };
    for (const [key, step] of Object.entries({ ...steps, Home: -Infinity, End: Infinity })) {
      keys[key] = () => this.moveTo(selection.cursor + step);
      keys[`Shift+${key}`] = () => this.#change(() => selection.extendTo(selection.cursor + step));
    }
    return keys;
  }

  draw() {
    const { ids, current, cursor, chosen } = this.selection;
    const [first, end] = this.#rows.range();
    const shown = new Map(ids.slice(first, end).map((id, offset) => [id, first + offset]));
    if (ids.length) shown.set(current, cursor); // A screen reader needs it even when it is scrolled away.
    for (const [id, tile] of this.#tiles) if (!shown.has(id) && this.#tiles.delete(id)) tile.remove();
    for (const [id, index] of shown) this.#update(this.#tiles.get(id) ?? this.#add(id), id, index);
    this.element.classList.toggle("selecting", chosen.size > 0);
    this.element.setAttribute("aria-activedescendant", ids.length ? `photo-${current}` : "");
    this.#cards.want([...shown.keys()]);
  }

  #layOut() {
    if (!this.element.hidden) this.#rows.layOut(this.selection.ids.length);
    this.draw();
  }

  #change(change, reveal = true) {
    change();
    this.draw();
    this.focus();
    if (reveal) this.#tiles.get(this.selection.current)?.scrollIntoView({ block: "nearest" });
    this.#owner.onSelect();
  }

  #add(id) {
    const tile = el(
      "div",
      { id: `photo-${id}`, role: "option", onclick: (event) => this.#click(event, id) },
      el("div", { class: "picture" }),
      el("div", { class: "caption", "aria-hidden": "true" }),
      el("span", { class: "tick" }, icon("check")),
    );
    this.#tiles.set(id, tile);
    this.#canvas.append(tile);
    return tile;
  }

  #update(tile, id, index) {
    const { ids, cursor, chosen } = this.selection;
    const [picture, caption] = tile.children;
    const card = this.#cards.get(id);
    const described = this.#owner.describe(id, card);
    this.#rows.place(tile, index);
    tile.className = `tile ${described.look ?? ""} ${index === cursor ? "cursor" : ""}`;
    tile.ariaLabel = picture.title = described.label;
    tile.ariaSelected = chosen.has(id);
    [tile.ariaPosInSet, tile.ariaSetSize] = [index + 1, ids.length];
    redraw(caption, described, () => this.#owner.caption(id, described));
    if (card) redraw(picture, card.version, () => thumbnail(card));
  }

  #click({ target, shiftKey, ctrlKey, metaKey }, id) {
    const { selection } = this;
    const index = selection.ids.indexOf(id);
    const selects = ctrlKey || metaKey || selection.chosen.size || target.closest(".tick");
    if (shiftKey) this.#change(() => selection.extendTo(index), false);
    else if (selects) this.#change(() => selection.toggle(index), false);
    else {
      this.#change(() => selection.moveTo(index), false);
      if (target.closest(".picture")) this.#owner.open(index);
    }
  }
}
