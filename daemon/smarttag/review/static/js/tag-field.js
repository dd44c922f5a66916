// A field for typing a tag, which completes from the library's tags. Enter takes what is typed or chosen.

import { get } from "./api.js";
import { el, fill } from "./dom.js";
import { dispatch } from "./keys.js";
import { folded, lastLevel, number, tagName } from "./words.js";

const MOST_OFFERED = 8;
let fields = 0;

export class TagField {
  #known = [];
  #offered = [];
  #active = -1;
  #list;
  #onTag;

  /** `onLeave` is for Escape, once the list of completions is closed. */
  constructor(label, onTag, onLeave) {
    const id = `completions-${++fields}`;
    this.#onTag = onTag;
    this.#list = el("ul", { id, role: "listbox", "aria-label": "Known tags", hidden: true });
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    this.input = el("input", {
      role: "combobox",
      "aria-label": label,
      "aria-controls": id,
      "aria-autocomplete": "list",
      "aria-expanded": "false",
      placeholder: label,
      autocomplete: "off",
      spellcheck: "false",
      onfocus: () => this.#load(),
      onblur: () => this.#offer([]),
      oninput: () => this.#complete(),
      onkeydown: (event) => event.isComposing || dispatch(event, this.#keys(onLeave)),
    });
    this.element = el("div", { class: "tag-field" }, this.input, this.#list);
  }

  submit(tag = this.#offered[this.#active]?.tag ?? this.input.value) {
    if (!/[^\s|]/.test(tag)) return this.input.focus();
    this.input.value = "";
    this.#offer([]);
    this.#onTag(tag.trim().replaceAll(" › ", "|"));
  }

  #keys(onLeave) {
    const count = this.#offered.length;
    const step = (by) => this.#offer(this.#offered, ((this.#active + 1 + by + count + 1) % (count + 1)) - 1);
    return {
      ArrowDown: () => (count ? step(1) : this.#complete()),
      ArrowUp: () => step(-1),
      Enter: () => this.submit(),
      Escape: () => (count ? this.#offer([]) : onLeave()),
    };
  }

  async #load() {
    this.#known = (await get("tags")).sort((one, other) => other.examples - one.examples);
    if (document.activeElement === this.input && this.input.value && this.#active < 0) this.#complete();
  }

  /** Tags whose last level starts with what is typed come first, and among equals the most used. */
  #complete() {
    const typed = folded(this.input.value.trim());
    const rank = ({ tag }) => (folded(lastLevel(tag)).startsWith(typed) ? 0 : 1);
    const matches = this.#known.filter(({ tag }) => folded(tag).includes(typed));
    this.#offer(matches.sort((one, other) => rank(one) - rank(other)).slice(0, MOST_OFFERED));
  }

  #offer(entries, active = -1) {
    [this.#offered, this.#active] = [entries, active];
    fill(this.#list, entries.map((entry, index) => this.#option(entry, index)));
    this.#list.hidden = !entries.length;
    this.input.ariaExpanded = entries.length > 0;
    this.input.setAttribute("aria-activedescendant", this.#list.children[active]?.id ?? "");
  }

  #option({ tag, examples }, index) {
    const state = { id: `${this.#list.id}-${index}`, role: "option", "aria-selected": `${index === this.#active}` };
    const count = el("span", { class: "count" }, number(examples));
    return el("li", { ...state, onclick: () => this.submit(tag) }, el("bdi", {}, tagName(tag)), count);
  }
}
