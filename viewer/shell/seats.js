/** @import { Moment } from "./types.js" */
/** @import { Match } from "./match.js" */
import { colourOf } from "../games/paint.js";
import { byId, element, setText } from "./dom.js";
import { Timing } from "./timing.js";
import { teamBadge } from "./timeline.js";
import { say } from "./words.js";

/**
 * @param {string} text
 * @param {number} colour
 */
export function badge(text, colour) {
  const made = element("span", "badge", text);
  made.style.setProperty("--seat", colourOf(colour));
  return made;
}

/** @param {HTMLElement} mark */
function heading(mark) {
  const [name, score] = [element("span", "name"), element("span", "score")];
  return { name, score, box: element("div", "heading", mark, name, score) };
}

/**
 * A fault shows from the first frame, because it is what a bot's author came to find.
 * @param {Match} match
 * @param {number} seat
 * @param {number} index
 */
function ending(match, seat, index) {
  const fault = match.faults.get(seat);
  const [state = "OK", reason] = [match.result?.endStates[seat], match.result?.reasons[seat]];
  if (state === "OK" && !fault) return match.result && index === match.last ? state : "";
  const text = state === "OK" ? String(fault?.detail) : [state, reason].filter(Boolean).join(": ");
  return fault ? say("faultAt", fault.frame, text) : text;
}

class Card {
  /**
   * @param {Match} match
   * @param {number} seat
   * @param {() => void} changed
   */
  constructor(match, seat, changed) {
    const { teamSeats } = match.header;
    const colour = teamSeats > 1 ? seat % teamSeats : seat;
    this.match = match;
    this.seat = seat;
    this.heading = heading(badge(String(seat), colour));
    this.level = element("div");
    this.meter = element("div", "meter", this.level);
    this.status = element("p", "status");
    this.ending = element("p", "ending");
    this.timing = new Timing(match, seat, colourOf(colour), changed);
    this.box = element("section", "seat", this.heading.box, this.meter, this.status, ...this.timing.rows, this.ending);
    this.box.style.setProperty("--seat", colourOf(colour));
  }

  /**
   * @param {Moment<any>} moment
   * @param {number} score
   */
  update(moment, score) {
    const view = this.match.scene.seat(this.seat, moment);
    const name = view.role ?? moment.names[this.seat];
    const end = ending(this.match, this.seat, moment.index);
    setText(this.heading.name, moment.seated === this.seat ? say("you", name) : name);
    setText(this.heading.score, String(view.score ?? score));
    setText(this.status, view.status);
    setText(this.ending, end);
    if (this.status.title !== view.status) this.status.title = view.status;
    this.ending.classList.toggle("ok", end === "OK");
    this.box.classList.toggle("resting", Boolean(view.resting));
    this.meter.hidden = view.meter === undefined;
    this.level.style.scale = `${view.meter ?? 0} 1`;
    if (!view.resting) this.timing.update(moment);
  }
}

/** The cards beside the field: one for each seat, under a heading for each team. */
export class Seats {
  /**
   * @param {Match} match
   * @param {() => void} changed
   */
  constructor(match, changed) {
    const { teamSeats, names } = match.header;
    this.match = match;
    this.cards = names.map((_, seat) => new Card(match, seat, changed));
    this.teams = teamSeats > 1 ? match.teams.map((seat, team) => ({ seat, ...heading(badge(teamBadge(match, seat), team)) })) : [];
    const boxes = this.cards.map(({ box }) => box);
    const groups = this.teams.map(({ seat, box }) => element("section", "team", box, ...boxes.slice(seat, seat + teamSeats)));
    byId("seats", HTMLElement).replaceChildren(...(teamSeats > 1 ? groups : boxes));
  }

  /** @param {Moment<any>} moment */
  update(moment) {
    const scores = this.match.scoresAt(moment.index);
    for (const card of this.cards) card.update(moment, scores[card.seat]);
    for (const { seat, name, score } of this.teams) {
      setText(name, [...new Set(moment.names.slice(seat, seat + this.match.header.teamSeats))].join(", "));
      setText(score, String(scores[seat]));
    }
  }
}
