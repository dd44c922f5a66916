// Checking guesses, one tag at a time.

import { get } from "../api.js";
import { el, redraw } from "../dom.js";
import { Grid } from "../grid.js";
import { Offers } from "../offers.js";
import { currentRoute, go, link } from "../route.js";
import { Sidebar } from "../sidebar.js";
import { OPEN, OWN, REJECTED, give, onVerdict, watchForVerdicts } from "../verdicts.js";
import { openViewer } from "../viewer.js";
import { sameTag, tagName } from "../words.js";
import { beginning } from "./beginning.js";
import { describeOffer, drawActions, drawCaption, drawHeading, drawNothing, noTagsYet } from "./guess-parts.js";

const DEEDS = { [OWN]: "Accepted", [REJECTED]: "Rejected" };

export class GuessesView {
  #route;
  #tags = [];
  #offers = new Offers();
  #otherCount = 0;
  #asked = 0;
  #heading = el("div", { class: "row heading" });
  #actions = el("div", { class: "row actions" });
  #empty = el("div", { class: "empty" });
  #sidebar = new Sidebar("Tags", "Find a tag", () => this.focus());
  #grid;

  constructor(signal) {
    const owner = {
      describe: (id, card) => describeOffer(this.#offers, id, card, this.#route),
      caption: (id, described) => drawCaption(described, (verdict) => this.#judgeByMouse(verdict, id)),
      open: (index) => this.#open(index),
      onSelect: () => this.#drawToolbar(),
    };
    this.#grid = new Grid(owner, signal);
    const pane = el("div", { class: "pane" }, this.#heading, this.#actions, this.#grid.element, this.#empty);
    this.element = el("div", { class: "split" }, this.#sidebar.element, pane);
    onVerdict((...verdict) => this.#hear(...verdict), signal);
  }

  /** The old tag's photos go at once, or a quick key would judge them under the new tag. */
  enter(route) {
    this.#route = route;
    this.#offers = new Offers();
    this.#grid.reset();
    this.#grid.draw();
    return this.refresh();
  }

  focus() {
    this.#grid.focus();
  }

  keys() {
    const { tag, near } = this.#route;
    return {
      ...this.#grid.keys(),
      a: () => this.#judge(OWN),
      r: () => this.#judge(REJECTED),
      "Shift+a": () => this.#judgeAll(OWN),
      "Shift+r": () => this.#judgeAll(REJECTED),
      j: () => this.#turnTo(this.#neighbour(1)),
      k: () => this.#turnTo(this.#neighbour(-1)),
      n: () => go({ tag, near: !near }),
      c: () => this.enter(this.#route),
      "/": () => this.#sidebar.find(),
    };
  }

  async refresh() {
    const [asked, isComplete, { folder }] = [++this.#asked, watchForVerdicts(), this.#route];
    const tags = await get("tags", { folder });
    const tag = this.#route.tag || (tags.find((entry) => entry.guesses) ?? tags[0])?.tag;
    const offers = tag ? await get("offers", { folder, tag }) : { guesses: [], near_misses: [] };
    const start = offers.guesses.length ? null : await beginning(folder);
    if (asked !== this.#asked || !this.element.isConnected) return;
    this.#tags = tags;
    this.#drawSidebar(tag);
    this.element.classList.toggle("bare", Boolean(start || !tag));
    if (start || !tag) return this.#showInstead(start ?? noTagsYet());
    if (!this.#route.tag) this.#settleOn(tag);
    this.#show(offers, isComplete());
  }

  /** The first tag with guesses stays the current one when its last guess is checked. */
  #settleOn(tag) {
    this.#route = { ...this.#route, tag };
    if (currentRoute().view === "guesses") history.replaceState(null, "", link(this.#route));
  }

  #showInstead([state, draw]) {
    this.#grid.show([], "");
    redraw(this.#empty, state, draw);
  }

  #show({ guesses, near_misses: nearMisses }, isComplete) {
    const { tag, near } = this.#route;
    const wasEmpty = !this.#offers.ids.length;
    this.#offers.update(near ? nearMisses : guesses, this.#grid.seen, isComplete);
    this.#otherCount = (near ? guesses : nearMisses).length;
    const isEmpty = !this.#offers.ids.length;
    const state = { ...this.#route, otherCount: this.#otherCount, next: this.#neighbour(1) };
    redraw(this.#empty, isEmpty && state, () => isEmpty && drawNothing(state));
    this.#grid.show(this.#offers.ids, `${near ? "Near misses" : "Guesses"} of ${tagName(tag)}`);
    this.#drawToolbar();
    if (wasEmpty && document.activeElement === document.body) this.focus();
  }

  #drawSidebar(current = "") {
    const entry = ({ tag, guesses }) => ({
      name: tagName(tag),
      href: link({ tag }),
      count: guesses,
      current: sameTag(tag, current),
    });
    this.#sidebar.show([
      { title: "To check", entries: this.#tags.filter(({ guesses }) => guesses).map(entry) },
      { title: "No guesses", entries: this.#tags.filter(({ guesses }) => !guesses).map(entry) },
    ]);
  }

  #drawToolbar() {
    const open = this.#offers.open.length;
    const heading = { ...this.#route, open, otherCount: this.#otherCount };
    const checked = this.#offers.ids.length - open;
    const actions = { open, checked, selected: this.#grid.selection.chosen.size, next: this.#neighbour(1) };
    redraw(this.#heading, heading, () => drawHeading(heading), this.#grid.element);
    redraw(this.#actions, actions, () => drawActions(actions, (key) => this.keys()[key]()), this.#grid.element);
  }

  /** The next or previous tag that has guesses, going round. */
  #neighbour(direction) {
    const tags = direction > 0 ? this.#tags : this.#tags.toReversed();
    const at = tags.findIndex(({ tag }) => sameTag(tag, this.#route.tag));
    return [...tags.slice(at + 1), ...tags.slice(0, Math.max(at, 0))].find(({ guesses }) => guesses)?.tag;
  }

  #turnTo(tag) {
    if (tag) go({ tag });
  }

  #judge(verdict) {
    this.#give(verdict, this.#grid.selection.targets);
    const next = this.#offers.nextOpen(this.#grid.selection.cursor);
    this.#grid.choose([]);
    if (next >= 0) this.#grid.moveTo(next);
  }

  #judgeAll(verdict) {
    this.#give(verdict, this.#offers.open);
    this.#grid.choose([]);
  }

  #judgeByMouse(verdict, id) {
    if (this.#offers.stateOf(id) === verdict) give(OPEN, this.#route.tag, [id], "Reopened");
    else this.#give(verdict, [id]);
  }

  #give(verdict, photos) {
    give(verdict, this.#route.tag, photos.filter((id) => this.#offers.stateOf(id) !== verdict), DEEDS[verdict]);
  }

  #hear(verdict, tag, photos) {
    if (!sameTag(tag, this.#route.tag)) return;
    this.#offers.record(verdict, photos);
    const reopened = verdict === OPEN && photos.length === 1 ? this.#offers.ids.indexOf(photos[0]) : -1;
    if (reopened >= 0) this.#grid.moveTo(reopened);
    else this.#grid.draw();
    this.#drawToolbar();
  }

  #open(index) {
    const onClose = (id) => this.#grid.moveTo(this.#offers.ids.indexOf(id));
    openViewer(this.#offers.ids, index, { reviewed: this.#route.tag, onClose });
  }
}
