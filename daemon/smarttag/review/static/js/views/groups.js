// Groups of similar photos that have no tag. Naming one tags the photos shown, and smarttag guesses the rest.

import { get } from "../api.js";
import { button, el, fill, notice, redraw } from "../dom.js";
import { link } from "../route.js";
import { onVerdict } from "../verdicts.js";
import { sentence } from "../words.js";
import { isWorking } from "../work.js";
import { beginning } from "./beginning.js";
import { Group } from "./group.js";

const PURPOSE = "These photos look alike and have no tag. Leave out any that do not belong, and give the rest a name.";

export class GroupsView {
  #folder;
  #groups = [];
  #asked = 0;
  #isSettled = false;
  #areEarly = false;
  #list = el("div", { class: "groups", onfocusin: () => this.#keep() });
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

  /** Groups that were found early in a pass give way to better ones at its end, unless the user has begun on them. */
  async refresh() {
    const areOutdated = this.#areEarly && !isWorking();
    if (this.#isSettled && (areOutdated || !this.#groups.length)) await this.#load();
  }

  #search() {
    this.#groups = [];
    fill(this.#list);
    redraw(this.#empty, "searching", () => notice("photo", "Comparing photos…", "This takes a few seconds."));
    return this.#load();
  }

  async #load() {
    const [asked, folder] = [++this.#asked, this.#folder];
    [this.#isSettled, this.#areEarly] = [false, isWorking()];
    const start = await beginning(folder);
    const { possible, groups = [], message } = start ? {} : await get("groups", { folder }).catch((error) => error);
    if (asked !== this.#asked) return;
    this.#isSettled = true;
    this.#groups = groups.map((group, index) => new Group(group, index, () => this.#focusAfter(index)));
    fill(this.#list, this.#groups.map((group) => group.element));
    const state = [groups.length, possible, message, isWorking()];
    redraw(this.#empty, ...(start ?? [state, () => !groups.length && noGroups(possible, message)]));
  }

  #keep() {
    this.#asked += 1;
    this.#areEarly = false;
  }

  #focusAfter(index) {
    (this.#groups.slice(index + 1).find((group) => !group.tag) ?? this).focus();
  }
}

function noGroups(possible, failure) {
  if (failure) return notice("photo", "Could not compare the photos", `${sentence(failure)}.`);
  if (!possible) return notice("photo", "No groups", "Grouping needs a describer of whole photos, like dinov2.");
  if (isWorking()) return notice("photo", "No groups yet", "They appear here as smarttag looks at your photos.");
  const browse = el("a", { class: "button", href: link({ view: "photos" }) }, "Browse photos");
  return notice("check", "No groups", "No three photos without a tag or guess look alike.", browse);
}
