// How the view of guesses draws its heading, its buttons, its tiles and its empty states.

import { button, el, icon, notice } from "../dom.js";
import { link } from "../route.js";
import { OPEN, OWN, REJECTED } from "../verdicts.js";
import { counted, number, percent, sameTag, tagName } from "../words.js";

export function drawHeading({ tag, near, open, otherCount }) {
  const tab = (label, isNear) =>
    el(
      "a",
      { href: link({ tag, near: isNear }), "aria-current": near === isNear && "true", "data-key": label },
      label,
      el("span", { class: "count" }, number(near === isNear ? open : otherCount)),
    );
  return [
    el("h1", {}, el("bdi", {}, tagName(tag))),
    el("span", { class: "faint" }, near ? "Not sure enough to guess. Likeliest first." : "Least sure first."),
    el("nav", { class: "segments", "aria-label": "Lists" }, tab("Guesses", false), tab("Near misses", true)),
  ];
}

/** Each button does what its key does, by calling `press`. */
export function drawActions({ open, checked, selected, next }, press) {
  const action = (label, key, properties) => {
    const name = key.slice(0, -1) + key.at(-1).toLowerCase();
    return button(label, () => press(name), { key, "data-key": key, ...properties });
  };
  const some = selected ? ` ${number(selected)} selected` : "";
  if (!open && !checked) return [];
  return [
    action(`Accept${some}`, "A", { glyph: "check", class: OWN }),
    action(`Reject${some}`, "R", { glyph: "cross", class: REJECTED }),
    el("span", { class: "gap" }),
    checked > 0 && action("Clear checked", "C", { class: "quiet" }),
    open > 0 && action(checked ? "Reject the rest" : "Reject all", "Shift+R"),
    open > 0 && action(`Accept ${checked ? "the other" : "all"} ${number(open)}`, "Shift+A", { class: "main" }),
    !open && (next ? action("Next tag", "J", { class: "main" }) : el("span", { class: "done" }, "All checked")),
  ];
}

export function describeOffer(offers, id, card, { tag, near }) {
  const isAmong = (tags) => tags?.some((other) => sameTag(other, tag));
  const isOwnByNow = offers.stateOf(id) === "lapsed" && isAmong(card?.tags);
  const [state, confidence] = [isOwnByNow ? OWN : offers.stateOf(id), offers.confidenceOf(id)];
  const lapsed = !near ? "No longer guessed" : isAmong(card?.guesses) ? "Now guessed" : "No longer near";
  const text = { [OPEN]: percent(confidence) || "Guessed", [OWN]: "Accepted", [REJECTED]: "Rejected", lapsed }[state];
  return { look: state, text, confidence, label: `${card?.name ?? "Photo"}, ${text}` };
}

/** Its two marks are for the mouse. The keyboard and screen readers have the toolbar's buttons. */
export function drawCaption({ look, text, confidence }, judge) {
  const mark = (verdict, title, glyph) => {
    const onclick = (event) => {
      event.stopPropagation();
      judge(verdict);
    };
    return el("span", { class: `mark ${verdict}`, title, onclick }, icon(glyph));
  };
  const meter = look === OPEN && confidence != null && el("span", { class: "meter" });
  if (meter) meter.style.setProperty("--share", confidence);
  return [
    el("span", { class: "state" }, text),
    meter || el("span", { class: "gap" }),
    mark(OWN, "Accept", "check"),
    mark(REJECTED, "Reject", "cross"),
  ];
}

export function drawNothing({ tag, near, otherCount, next }) {
  const other = `See ${counted(otherCount, near ? "guess" : "near miss")}`;
  return notice(
    "check",
    near ? "No near misses" : "No guesses to check",
    near ? "No other photo comes close to this tag." : "New ones appear here as smarttag learns and as photos arrive.",
    otherCount > 0 && el("a", { class: "button", href: link({ tag, near: !near }) }, other),
    next && el("a", { class: "button main", href: link({ tag: next }) }, "Next tag"),
  );
}

export function noTagsYet() {
  const text = "smarttag learns from your tags. Name a group of similar photos, or tag a few, and it guesses the rest.";
  const actions = () => [
    el("a", { class: "button main", href: link({ view: "groups" }) }, "Name a group"),
    el("a", { class: "button", href: link({ view: "photos" }) }, "Browse photos"),
  ];
  return [text, () => notice("tag", "No tags yet", text, actions())];
}
