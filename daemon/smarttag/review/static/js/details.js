// The parts of the panel beside a large photo: its tags, its guesses with their reasons, and where it comes from.

import { button, el, iconButton } from "./dom.js";
import { link } from "./route.js";
import { thumbnail } from "./thumbnails.js";
import { OPEN, OWN, REJECTED, give } from "./verdicts.js";
import { distance, duration, moment, percent, sameTag, sentence, tagName } from "./words.js";

const MOST_EXAMPLES = 3;

export function drawFacts(photo) {
  const { folder, taken, place, camera, problem } = photo;
  const when = taken && moment(taken) + (photo.taken_is_mtime ? " (the file's time)" : "");
  const where = place && `${place.latitude.toFixed(4)}, ${place.longitude.toFixed(4)}`;
  return [
    el("a", { href: link({ view: "photos", folder: folder.key }), "data-key": "folder" }, el("bdi", {}, folder.path)),
    [when, camera, where].map((fact) => fact && el("span", {}, fact)),
    problem && el("span", { class: "warning" }, sentence(problem)),
  ];
}

export function drawTags(photo) {
  return photo.tags.map((tag) => chip(tag, "cross", "Remove", () => give(OPEN, tag, [photo.id], "Removed")));
}

/** `reviewed` is the tag that A and R act on, if any. It comes first. */
export function drawGuesses(photo, reviewed, openExample) {
  const isReviewed = ({ tag }) => sameTag(tag, reviewed);
  const draw = (guess) => drawGuess(photo, guess, isReviewed(guess), openExample);
  const all = [...photo.guesses, ...photo.near_misses];
  const others = (guesses) => guesses.filter((guess) => !isReviewed(guess)).map(draw);
  const takeBack = (tag) => () => give(OPEN, tag, [photo.id], "Took back the rejection of");
  const rejected = photo.rejected.map((tag) => chip(tag, "undo", "Take back the rejection of", takeBack(tag)));
  return [
    section("Under review", all.filter(isReviewed).map(draw)),
    section("Rejected", rejected.length ? [el("ul", { class: "chips rejected" }, rejected)] : []),
    section("Guesses", all.length ? others(photo.guesses) : [el("p", { class: "faint" }, "None for this photo.")]),
    section("Near misses", others(photo.near_misses)),
  ];
}

function section(title, parts) {
  return parts.length > 0 && el("section", { "aria-label": title }, el("h3", {}, title), parts);
}

function chip(tag, glyph, deed, action) {
  const control = iconButton(`${deed} ${tagName(tag)}`, glyph, action);
  return el("li", { class: "chip" }, el("bdi", {}, tagName(tag)), control);
}

function drawGuess(photo, guess, isReviewed, openExample) {
  const name = tagName(guess.tag);
  const judge = (verdict, verb, glyph) => {
    const action = () => give(verdict, guess.tag, [photo.id], `${verb}ed`);
    return iconButton(`${verb} ${name}`, glyph, action, { class: verdict, key: isReviewed && verb[0] });
  };
  const headline = [el("bdi", {}, name), el("span", { class: "count" }, percent(guess.confidence))];
  const isUnwritten = photo.guesses.includes(guess) && !guess.written;
  return el(
    "div",
    { class: "guess", role: "group", "aria-label": name },
    el("div", { class: "row" }, headline, judge(OWN, "Accept", "check"), judge(REJECTED, "Reject", "cross")),
    el("div", { class: "examples" }, guess.examples.slice(0, MOST_EXAMPLES).map(drawExample(guess, openExample))),
    el("p", { class: "faint" }, [...reasons(guess), isUnwritten && "Not in the sidecar."].filter(Boolean).join(" ")),
  );
}

function drawExample(guess, openExample) {
  return (card) => {
    const properties = { class: "picture", title: card.name, "data-key": `${guess.tag} ${card.id}` };
    return button(thumbnail(card, `Example ${card.name}`), () => openExample(card.id), properties);
  };
}

function reasons({ examples, seconds_apart: seconds, metres_apart: metres }) {
  const gaps = [seconds != null && duration(seconds), metres != null && distance(metres)].filter(Boolean);
  return [
    examples.length && `Looks like ${examples.length === 1 ? "this photo" : "these photos"} of yours.`,
    gaps.length && `Taken ${gaps.join(" and ")} from a photo with this tag.`,
  ];
}
