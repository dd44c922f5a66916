// One photo, large, with its tags and guesses beside it.

import { get, post, previewAddress } from "./api.js";
import { drawFacts, drawGuesses, drawTags } from "./details.js";
import { button, el, fill, iconButton, notice, redraw } from "./dom.js";
import { hurry } from "./pulse.js";
import { TagField } from "./tag-field.js";
import { complain, tell } from "./toast.js";
import { OPEN, OWN, REJECTED, give, onVerdict } from "./verdicts.js";
import { number, sameTag, sentence } from "./words.js";

const GLANCE_MS = 80; // A photo that a held key only passes is not decoded large.
const frame = document.getElementById("frame");

export let viewer = null;

/** `reviewed` is the tag that A and R act on, if any. `onClose` gets the id of the photo that was last shown. */
export function openViewer(ids, index, { reviewed = "", onClose }) {
  viewer = new Viewer(ids, reviewed, onClose);
  viewer.moveTo(index);
}

class Viewer {
  #ids;
  #reviewed;
  #onClose;
  #index = 0;
  #examples = [];
  #photo = null;
  #asked = 0;
  #life = new AbortController();
  #stage = el("div", { class: "stage" });
  #controls = el("div", { class: "row controls" });
  #title = el("h2", { id: "viewer-title", "aria-live": "polite" });
  #facts = el("p", { class: "facts" });
  #tags = el("ul", { class: "chips", "aria-label": "Your tags" });
  #guesses = el("div");
  #field = new TagField("Add a tag", (tag) => give(OWN, tag, [this.#id], "Added"), () => this.#dialog.focus());
  #guessButton = button("Guess now", () => this.#guess(), { key: "G" });
  #dialog;

  constructor(ids, reviewed, onClose) {
    [this.#ids, this.#reviewed, this.#onClose] = [ids, reviewed, onClose];
    const tags = el("section", {}, el("h3", {}, "Your tags"), this.#tags, this.#field.element);
    const heading = el("div", { class: "row" }, this.#title, this.#guessButton);
    const panel = el("div", { class: "panel" }, heading, this.#facts, tags, this.#guesses);
    const side = el("div", { class: "side" }, this.#controls, panel);
    const properties = { class: "viewer", tabindex: -1, "aria-labelledby": "viewer-title" };
    this.#dialog = el("dialog", properties, this.#stage, side);
    // A modal dialog would silence the toast too.
    frame.inert = true;
    frame.after(this.#dialog);
    this.#dialog.show();
    this.#dialog.focus();
    onVerdict((...verdict) => this.#hear(...verdict), this.#life.signal);
  }

  get #id() {
    return this.#examples.at(-1) ?? this.#ids[this.#index];
  }

  keys() {
    const reviewing = { a: () => this.#judge(OWN, "Accepted"), r: () => this.#judge(REJECTED, "Rejected") };
    return {
      ArrowLeft: () => this.moveTo(this.#index - 1),
      ArrowRight: () => this.moveTo(this.#index + 1),
      Escape: () => (this.#examples.length ? this.#back() : this.close()),
      t: () => this.#field.input.focus(),
      g: () => this.#guess(),
      ...(this.#reviewed && !this.#examples.length && reviewing),
    };
  }

  moveTo(index) {
    [this.#index, this.#examples] = [Math.max(0, Math.min(index, this.#ids.length - 1)), []];
    this.refresh();
  }

  close() {
    viewer = null;
    this.#life.abort();
    this.#dialog.remove();
    frame.inert = false;
    this.#onClose(this.#ids[this.#index]);
  }

  async refresh() {
    const asked = ++this.#asked;
    redraw(this.#controls, [this.#index, this.#examples], () => this.#drawControls(), this.#dialog);
    const photo = await get(`photos/${this.#id}`).catch((error) => ({ error: error.message }));
    if (asked !== this.#asked) return;
    this.#photo = photo.error ? null : photo;
    this.#dialog.classList.toggle("lost", !this.#photo);
    if (this.#photo) this.#draw(photo);
    else redraw(this.#stage, photo, () => notice("photo", "Cannot show this photo", `${sentence(photo.error)}.`));
  }

  #draw(photo) {
    const reviewed = this.#examples.length ? "" : this.#reviewed;
    const openExample = (id) => (this.#examples.push(id), this.refresh());
    redraw(this.#title, photo.name, () => el("bdi", {}, photo.name));
    redraw(this.#stage, [photo.id, photo.version], () => this.#drawPicture(photo));
    redraw(this.#facts, photo, () => drawFacts(photo), this.#dialog);
    redraw(this.#tags, [photo.id, photo.tags], () => drawTags(photo), this.#dialog);
    redraw(this.#guesses, [photo, reviewed], () => drawGuesses(photo, reviewed, openExample), this.#dialog);
  }

  /** The thumbnail, which the browser mostly has, stands in until the large one is decoded. */
  #drawPicture(photo) {
    const standIn = el("img", { src: previewAddress(photo, "small"), alt: "" });
    const failure = () => notice("photo", "Cannot show this photo", "Its file is missing or cannot be decoded.");
    const large = el("img", {
      "aria-label": photo.name,
      onload: () => large.decode().then(() => standIn.remove(), () => {}),
      onerror: () => large.isConnected && fill(this.#stage, failure()),
    });
    setTimeout(() => large.isConnected && (large.src = previewAddress(photo, "large")), GLANCE_MS);
    return [standIn, large];
  }

  #drawControls() {
    const control = (label, glyph, action, disabled) => iconButton(label, glyph, action, { disabled, class: "quiet" });
    const close = control("Close", "cross", () => this.close());
    if (this.#examples.length) return [button("Back", () => this.#back(), { glyph: "left", class: "quiet" }), close];
    return [
      control("Previous photo", "left", () => this.moveTo(this.#index - 1), this.#index === 0),
      control("Next photo", "right", () => this.moveTo(this.#index + 1), this.#index === this.#ids.length - 1),
      el("span", { class: "count" }, `${number(this.#index + 1)} of ${number(this.#ids.length)}`),
      close,
    ];
  }

  #back() {
    this.#examples.pop();
    this.refresh();
  }

  /** Undoing a verdict leads back to its photo. */
  #hear(verdict, tag, photos) {
    const index = photos.length === 1 && !this.#examples.length ? this.#ids.indexOf(photos[0]) : -1;
    if (verdict === OPEN && sameTag(tag, this.#reviewed) && index >= 0) this.moveTo(index);
  }

  #judge(verdict, deed) {
    give(verdict, this.#reviewed, [this.#id], deed);
    if (this.#index + 1 < this.#ids.length) this.moveTo(this.#index + 1);
    else this.close();
  }

  async #guess() {
    if (!this.#photo || this.#guessButton.ariaDisabled) return;
    const { id, name } = this.#photo;
    this.#guessButton.ariaDisabled = true;
    tell(`Guessing for ${name}…`);
    const { problems } = await post(`photos/${id}/guess`).finally(() => (this.#guessButton.ariaDisabled = null));
    if (problems.length) complain(problems[0].cause);
    else tell(`The guesses for ${name} are up to date`);
    hurry();
  }
}
