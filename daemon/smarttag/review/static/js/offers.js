// One tag's guesses or near misses, as a list that learning can change without moving a photo under the user's hand.

import { OPEN } from "./verdicts.js";

export class Offers {
  ids = [];
  #confidences = new Map();
  #offered = new Set();
  #verdicts = new Map();

  /**
   * The first `seen` photos keep their places, even if they are no longer offered. The rest follow the server.
   * If the answer `isComplete`, it overrules verdicts that were taken back elsewhere.
   */
  update(offers, seen, isComplete) {
    this.#offered = new Set(offers.map(([id]) => id));
    for (const [id, confidence] of offers) {
      this.#confidences.set(id, confidence);
      if (isComplete) this.#verdicts.delete(id);
    }
    const kept = this.ids.filter((id, index) => index < seen || this.#verdicts.has(id));
    this.ids = [...new Set(kept.concat([...this.#offered]))];
  }

  /** A photo whose verdict is undone counts as offered, although its guess returns only after learning. */
  record(verdict, photos) {
    for (const id of photos.filter((id) => this.#confidences.has(id))) {
      if (verdict) this.#verdicts.set(id, verdict);
      else this.#verdicts.delete(id);
    }
  }

  /** A verdict, or "lapsed" for a photo that has none and is no longer offered. */
  stateOf(id) {
    return this.#verdicts.get(id) ?? (this.#offered.has(id) ? OPEN : "lapsed");
  }

  confidenceOf(id) {
    return this.#confidences.get(id);
  }

  get open() {
    return this.ids.filter((id) => this.stateOf(id) === OPEN);
  }

  /** The index of the next open photo after `index`, or else of the first one. -1 if none is left. */
  nextOpen(index) {
    const after = this.ids.findIndex((id, at) => at > index && this.stateOf(id) === OPEN);
    return after < 0 ? this.ids.findIndex((id) => this.stateOf(id) === OPEN) : after;
  }
}
