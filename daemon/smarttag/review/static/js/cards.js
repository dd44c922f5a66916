// The names and tags of the photos that are on screen, fetched a batch at a time.

import { MAX_PHOTOS, get } from "./api.js";

const MOST_KEPT = 5000;

export class Cards {
  #cards = new Map();
  #current = new Set();
  #isAsking = false;
  #onArrival;

  constructor(onArrival) {
    this.#onArrival = onArrival;
  }

  get(id) {
    return this.#cards.get(id);
  }

  /** Old cards are still shown until their successors arrive. */
  expire() {
    this.#current = new Set();
  }

  /** Only one request is under way, so photos that were scrolled past meanwhile are never asked for. */
  async want(ids) {
    const missing = ids.filter((id) => !this.#current.has(id)).slice(0, MAX_PHOTOS);
    if (this.#isAsking || !missing.length) return;
    if (this.#cards.size > MOST_KEPT) this.#keepOnly(ids);
    for (const id of missing) this.#current.add(id);
    this.#isAsking = true;
    try {
      for (const card of await get("cards", { ids: missing.join() })) this.#cards.set(card.id, card);
    } catch (error) {
      for (const id of missing) this.#current.delete(id);
      throw error;
    } finally {
      this.#isAsking = false;
    }
    this.#onArrival();
  }

  #keepOnly(ids) {
    this.#cards = new Map(ids.filter((id) => this.#cards.has(id)).map((id) => [id, this.#cards.get(id)]));
    this.#current = new Set(ids.filter((id) => this.#current.has(id)));
  }
}
