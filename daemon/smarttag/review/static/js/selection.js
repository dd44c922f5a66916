// The cursor and the selected photos of a list. Both follow their photos when the list changes.

export class Selection {
  ids = [];
  cursor = 0;
  chosen = new Set();
  #anchor = null;
  #beforeRange = [];

  get current() {
    return this.ids[this.cursor];
  }

  /** What a command acts on: the selection, or else the photo under the cursor. */
  get targets() {
    return this.chosen.size ? [...this.chosen] : this.ids.slice(this.cursor, this.cursor + 1);
  }

  replace(ids) {
    const found = ids.indexOf(this.current);
    if (this.chosen.size) this.chosen = new Set(ids.filter((id) => this.chosen.has(id)));
    this.ids = ids;
    this.cursor = this.#clamped(found < 0 ? this.cursor : found);
    if (this.#anchor !== null) this.#anchor = this.#clamped(this.#anchor);
  }

  moveTo(index) {
    this.cursor = this.#clamped(index);
    this.#anchor = null;
  }

  /** Selects from where the range began to `index`, on top of what was selected before it. */
  extendTo(index) {
    if (this.#anchor === null) [this.#anchor, this.#beforeRange] = [this.cursor, [...this.chosen]];
    this.cursor = this.#clamped(index);
    const range = this.ids.slice(Math.min(this.#anchor, this.cursor), Math.max(this.#anchor, this.cursor) + 1);
    this.chosen = new Set(this.#beforeRange.concat(range));
  }

  toggle(index) {
    this.moveTo(index);
    if (this.ids.length && !this.chosen.delete(this.current)) this.chosen.add(this.current);
  }

  choose(ids) {
    this.chosen = new Set(ids);
    this.#anchor = null;
  }

  #clamped(index) {
    return Math.max(0, Math.min(index, this.ids.length - 1));
  }
}
