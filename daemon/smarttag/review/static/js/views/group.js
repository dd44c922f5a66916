// One group of similar photos: which of them are left out, and the field that names the rest.

import { button, el, fill, icon } from "../dom.js";
import { rove } from "../keys.js";
import { link } from "../route.js";
import { TagField } from "../tag-field.js";
import { thumbnail } from "../thumbnails.js";
import { OWN, give } from "../verdicts.js";
import { counted, number, tagName } from "../words.js";

export class Group {
  tag = "";
  #photos;
  #named = [];
  #foot = el("div", { class: "row" });
  #form;
  #field;
  #summary = el("span", { class: "faint gap" });
  #size;

  constructor({ size, photos }, index, onNamed) {
    this.#size = size;
    this.#photos = photos.map((card, at) => ({ id: card.id, toggle: this.#toggle(card, at) }));
    const leave = () => this.element.closest(".sheet").focus();
    this.#field = new TagField("Name this group", (tag) => this.#name(tag, onNamed), leave);
    const submit = button("Tag", () => this.#field.submit(), { class: "main" });
    this.#form = [this.#field.element, submit, this.#summary];
    const members = el("div", { class: "members" }, this.#photos.map(({ toggle }) => toggle));
    rove(members, ["ArrowLeft", "ArrowRight"]);
    this.element = el("section", { class: "group", "aria-label": `Group ${index + 1}` }, members, this.#foot);
    this.#draw();
  }

  focus() {
    this.#field.input.focus();
  }

  /** An undone or failed naming opens the group again. */
  hear(verdict, tag, photos) {
    if (verdict === OWN || tag !== this.tag) return;
    this.#named = this.#named.filter((id) => !photos.includes(id));
    if (!this.#named.length) this.tag = "";
    this.#draw();
  }

  get #included() {
    return this.#photos.filter(({ toggle }) => toggle.ariaPressed === "true").map(({ id }) => id);
  }

  #toggle(card, at) {
    const flip = () => {
      toggle.ariaPressed = toggle.ariaPressed !== "true";
      this.#summarise();
    };
    const look = { class: "picture", title: card.name, "aria-pressed": "true", tabindex: at ? -1 : 0 };
    const toggle = button([thumbnail(card, card.name), el("span", { class: "tick" }, icon("check"))], flip, look);
    return toggle;
  }

  #name(tag, onNamed) {
    this.#named = this.#included;
    if (!this.#named.length) return;
    this.tag = tag;
    give(OWN, tag, this.#named, "Added");
    this.#draw();
    onNamed();
  }

  #summarise() {
    const more = this.#size - this.#photos.length;
    const rest = more > 0 ? `; ${number(more)} more like them are left to guessing` : "";
    this.#summary.textContent = counted(this.#included.length, "photo") + rest;
  }

  #draw() {
    const { tag } = this;
    const done = `${counted(this.#named.length, "photo")} tagged “${tagName(tag)}”`;
    const onward = el("a", { class: "button", href: link({ view: "guesses", tag }) }, "Check its guesses");
    fill(this.#foot, tag ? [el("span", { class: "done gap" }, icon("check"), done), onward] : this.#form);
    for (const { toggle } of this.#photos) toggle.disabled = Boolean(tag);
    this.#summarise();
  }
}
