/** @import { GameEvent, Moment } from "./types.js" */
/** @import { Match } from "./match.js" */
/** @import { Player } from "./player.js" */
import { signed } from "../games/paint.js";
import { byId, element } from "./dom.js";
import { countUpTo } from "./match.js";
import { badge } from "./seats.js";
import { clockText } from "./words.js";

const LINES = 24;
const LOOK_BACK = 2000;
const REDRAW_MILLIS = 200;

/**
 * The latest events, newest first. A seat's minor events of one type, less than two seconds apart, make one line.
 * @param {Match} match
 * @param {number} count
 */
function latest(match, count) {
  /** @type {(GameEvent & {since: number})[]} */
  const lines = [];
  for (const event of match.events.slice(Math.max(0, count - LOOK_BACK), count).reverse()) {
    const run = match.weight(event) === "minor" && lines.find(({ type, seat, since }) =>
      type === event.type && seat === event.seat && since - event.frame < 2 * match.header.frameRate);
    if (run) Object.assign(run, { since: event.frame, points: (run.points ?? 0) + (event.points ?? 0) });
    else if (lines.length < LINES) lines.push({ ...event, since: event.frame });
  }
  return lines;
}

/** The list that says why each score changed. A click on a line goes to its frame. */
export class Log {
  #list = byId("events", HTMLElement);
  #shown = -1;
  #shownAt = 0;

  /**
   * @param {Match} match
   * @param {Player} player
   */
  constructor(match, player) {
    this.match = match;
    this.player = player;
  }

  /** @param {Moment<any>} moment */
  update(moment) {
    const count = countUpTo(this.match.events, moment.index);
    if (count === this.#shown) return;
    if (this.player.playing && performance.now() < this.#shownAt + REDRAW_MILLIS) return this.player.changed();
    this.#shown = count;
    this.#shownAt = performance.now();
    this.#list.replaceChildren(...latest(this.match, count).map((event) => element("li", "", this.#line(event, moment))));
  }

  /**
   * @param {GameEvent} event
   * @param {Moment<any>} moment
   */
  #line(event, moment) {
    const { scene, header: { frameRate, teamSeats } } = this.match;
    const then = { ...moment, index: event.frame, state: moment.stateAt(event.frame) };
    const nameOf = (/** @type {number} */ seat) => seat in moment.names ? scene.seat(seat, then).role ?? moment.names[seat] : "";
    const deed = event.type === "fault" ? event.detail : scene.describe(event, nameOf(event.other) + (teamSeats > 1 ? ` (${event.other})` : ""));
    const line = element("button", "",
      element("time", "", clockText(event.frame / frameRate)),
      event.seat >= 0 ? badge(String(event.seat), teamSeats > 1 ? event.seat % teamSeats : event.seat) : "",
      element("span", "what", element("bdi", "", nameOf(event.seat)), ` ${deed}`),
      element("b", "", event.points ? signed(event.points) : ""));
    line.onclick = () => this.player.seated === undefined && this.player.stopAt(event.frame);
    return line;
  }
}
