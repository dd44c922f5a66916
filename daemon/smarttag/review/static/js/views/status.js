// What smarttag knows and is doing, with the buttons that start and hold its work.

import { get } from "../api.js";
import { button, el, redraw } from "../dom.js";
import { pulse } from "../pulse.js";
import { counted, moment, number, sentence } from "../words.js";
import { activity, guessIn, isWorking, pause, resume, retrain } from "../work.js";

const NO_DAEMON = "Not running, so this page does the learning. “smarttag setup” starts the service.";

export class StatusView {
  #now = el("div", { class: "now" });
  #buttons = el("div", { class: "row" });
  #library = el("div");

  constructor() {
    const work = el("section", { class: "card", "aria-label": "Work" }, this.#now, this.#buttons);
    const heading = el("div", { class: "row heading" }, el("h1", {}, "Status"));
    this.element = el("div", { class: "sheet narrow", tabindex: -1 }, heading, work, this.#library);
  }

  enter() {
    this.onPulse();
    return this.refresh();
  }

  focus() {
    this.element.focus();
  }

  keys() {
    return {};
  }

  onPulse() {
    redraw(this.#now, pulse, drawNow);
    redraw(this.#buttons, pulse.paused, drawButtons);
  }

  async refresh() {
    const status = await get("status");
    redraw(this.#library, [status, pulse.daemon], () => [drawFigures(status), drawFacts(status), drawProblems(status)]);
  }
}

function drawNow() {
  const { progress, failure, warnings } = pulse;
  return [
    el("h2", {}, activity()),
    isWorking() && el("progress", { "aria-label": "Progress", value: progress?.done, max: progress?.total }),
    [failure, ...warnings].map((warning) => warning && el("p", { class: "warning" }, sentence(warning))),
  ];
}

function drawButtons() {
  return [
    button(pulse.paused ? "Resume" : "Pause", pulse.paused ? resume : pause, { "data-key": "hold" }),
    button("Guess now", () => guessIn(), { title: "Look for new photos in every folder", "data-key": "guess" }),
    button("Retrain", retrain, { title: "Learn every tag afresh, and guess again", "data-key": "retrain" }),
  ];
}

function drawFigures({ photos, tagged, tags, guesses }) {
  const figures = { Photos: photos, "Tagged by you": tagged, Tags: tags, "Guesses to check": guesses };
  const draw = ([name, count]) => el("div", { class: "card" }, el("dt", {}, name), el("dd", {}, number(count)));
  return el("dl", { class: "figures" }, Object.entries(figures).map(draw));
}

function drawFacts({ folders, offline, queue, last_training: trained }) {
  const waiting = Object.entries(queue).flatMap(([step, count]) => (count ? `${number(count)} to ${step}` : []));
  const facts = {
    Folders: folders.length ? folders : ["None yet"],
    Unplugged: offline,
    Waiting: [waiting.join(", ") || "Nothing"],
    "Last learned": [trained ? moment(trained) : "Never"],
    Service: [pulse.daemon ? sentence(pulse.daemon) : NO_DAEMON],
  };
  const draw = ([name, lines]) => lines.length > 0 && fact(name, lines);
  return el("dl", { class: "card table" }, Object.entries(facts).map(draw));
}

function drawProblems({ problems, problem_count: count }) {
  const draw = ({ path, cause, pending }) => fact(pending ? "Not written" : "Skipped", [`${path}: ${cause}`]);
  const more = count > problems.length && el("p", { class: "faint" }, "“smarttag status” lists them all.");
  const title = el("h2", {}, `${counted(count, "photo")} with a problem`);
  return count > 0 && el("section", { class: "card" }, title, el("dl", { class: "table" }, problems.map(draw)), more);
}

function fact(name, lines) {
  return [el("dt", {}, name), el("dd", {}, lines.map((line) => el("div", {}, line)))];
}
