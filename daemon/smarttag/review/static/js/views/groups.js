// Groups of similar photos that have no tag. Naming one tags the photos shown, and smarttag guesses the rest.

import { get } from "../api.js";
import { button, el, fill, icon, notice, redraw } from "../dom.js";
import { rove } from "../keys.js";
import { link } from "../route.js";
import { TagField } from "../tag-field.js";
import { thumbnail } from "../thumbnails.js";
import { OWN, give, onVerdict } from "../verdicts.js";
import { counted, number, tagName } from "../words.js";
import { isWorking } from "../work.js";
import { beginning } from "./beginning.js";

const PURPOSE = "These photos look alike and have no tag. Leave out any that do not belong, and give the rest a name.";

export class GroupsView {
  #folder;
  #groups = [];
  #asked = 0;
  #isSettled = false;
  #list = el("div", { class: "groups" });
  #empty = el("div", { class: "empty" });

  constructor(signal) {
    const again = button("Find groups again", () => this.#search());
    const purpose = el("span", { class: "faint gap" }, PURPOSE);
    const heading = el("div", { class: "row heading" }, el("h1", {}, "Groups"), purpose, again);
    this.element = el("div", { class: "sheet", tabindex: -1 }, heading, this.#list, this.#empty);
    onVerdict((...verdict) => this.#groups.forEach((group) => group.hear(...verdict)), signal);
  }

  enter({ folder }) {
    this.#folder = folder;
    return this.#search();
  }

  focus() {
    this.element.focus();
  }

  keys() {
    return { t: () => this.#groups.find((group) => !group.tag)?.focus() };
  }

  /** Groups on screen stay as they are, since the user may be in the middle of one. */
  async refresh() {
    if (this.#isSettled && !this.#groups.length) await this.#load();
  }

  #search() {
    this.#groups = [];
    fill(this.#list);
    redraw(this.#empty, "searching", () => notice("photo", "Comparing photos…", "This takes a few seconds."));
    return this.#load();
  }

  async #load() {
    const [asked, folder] = [++this.#asked, this.#folder];
    this.#isSettled = false;
    const start = await beginning(folder);
    const { possible, groups = [] } = start ? {} : await get("groups", { folder });
    if (asked !== this.#asked) return;
    this.#isSettled = true;
    this.#groups = groups.map((group, index) => new Group(group, index, () => this.#focusAfter(index)));
    fill(this.#list, this.#groups.map((group) => group.element));
    const state = [groups.length, possible, isWorking()];
    redraw(this.#empty, ...(start ?? [state, () => !groups.length && noGroups(possible)]));
  }

  #focusAfter(index) {
    (this.#groups.slice(index + 1).find((group) => !group.tag) ?? this).focus();
  }
}

class Group {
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

function noGroups(possible) {
  if (!possible) return notice("photo", "No groups", "Grouping needs a describer of whole photos, such as the default.");
  if (isWorking()) return notice("photo", "No groups yet", "They appear here as smarttag looks at your photos.");
  const browse = el("a", { class: "button", href: link({ view: "photos" }) }, "Browse photos");
  return notice("check", "No groups", "No three photos without a tag or guess look alike.", browse);
}
