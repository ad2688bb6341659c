// Characters, props and bullets. Each is drawn around the origin.

/** @import { Pen } from "../paint.js" */
/** @import { Character, ClassInfo, Thing } from "./state.js" */
import { INK, TURN, bar, label, oval, ring } from "../paint.js";
import { KEY_COLOUR } from "./campus.js";
import { PLAYERS, TRICKER } from "./state.js";

/** A character's true radius. */
export const RADIUS = 8;
export const DANGER = "#ff6b57";

/** @type {Record<string, string>} */
const STATE_SIGNS = {
  Learning: "✎", Encouraging: "✚", Encouraged: "✚", Rousing: "↑", Roused: "↑", Addicted: "zZ", Stunned: "✦✦",
  Locking: "…", OpeningAChest: "…", OpeningAGate: "…", UsingSpecialSkill: "★", Climbing: "⇅", Attacking: "!",
};

/** @type {Record<string, string>} */
const PROP_SIGNS = {
  Key3: "3", Key5: "5", Key6: "6", AddSpeed: "»", AddLifeOrClairaudience: "♥", AddHpOrAp: "✚", ShieldOrSpear: "◆",
  RecoveryFromDizziness: "✦", CraftingBench: "▦",
};

/**
 * A student is round, a robot square and the tricker spiked, so that shape tells them apart.
 * @param {Pen} pen
 * @param {number} id
 */
function traceBody(pen, id) {
  pen.beginPath();
  if (id === TRICKER) {
    for (let i = 0; i < 16; i++) {
      const reach = RADIUS * (i % 2 ? 0.9 : 1.25);
      pen.lineTo(reach * Math.cos((i * TURN) / 16), reach * Math.sin((i * TURN) / 16));
    }
    pen.closePath();
  } else if (id >= PLAYERS) {
    pen.roundRect(-RADIUS * 0.85, -RADIUS * 0.85, RADIUS * 1.7, RADIUS * 1.7, 2);
  } else {
    pen.arc(0, 0, RADIUS, 0, TURN);
  }
}

/**
 * @param {Pen} pen
 * @param {Character} character
 * @param {ClassInfo} info
 * @param {number} seat
 * @param {string} colour
 */
export function drawCharacter(pen, { id, state, facing = 0, hp = 0, addiction = 0, buffs = [] }, info, seat, colour) {
  const down = state === "Addicted" || state === "Roused";
  pen.globalAlpha = buffs.includes("Invisible") ? 0.45 : 1;
  if (id === TRICKER) oval(pen, 0, 0, RADIUS * 1.75, RADIUS * 1.75, `${DANGER}70`);
  pen.save();
  pen.rotate(TURN / 4 - facing);
  pen.fillStyle = colour;
  if (!down) pen.fill(new Path2D("M6-5L13.5 0 6 5z"));
  traceBody(pen, id);
  pen.fillStyle = down ? "#8a93b8" : colour;
  pen.fill();
  pen.lineWidth = 1.2;
  pen.strokeStyle = down ? colour : INK;
  pen.stroke();
  pen.restore();
  label(pen, String(seat), 0, 0.7, 11, INK);
  if (buffs.some((buff) => buff !== "Invisible")) ring(pen, 0, 0, RADIUS + 3, 1.2, buffs.includes("Shield") ? "#8fdcff" : KEY_COLOUR);
  if (down) bar(pen, 0, RADIUS + 3, 18, 2.4, addiction / info.maxAddiction, DANGER);
  else if (id !== TRICKER) bar(pen, 0, RADIUS + 3, 18, 2.4, hp / info.maxHp, colour);
  if (STATE_SIGNS[state]) label(pen, STATE_SIGNS[state], RADIUS + 3, -RADIUS, 10);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 */
export function drawThing(pen, { type, facing = 0 }) {
  if (PROP_SIGNS[type]) {
    oval(pen, 0, 0, 7, 7, type.startsWith("Key") ? KEY_COLOUR : "#cfe3ff");
    label(pen, PROP_SIGNS[type], 0, 0.5, 10, INK);
  } else if (type === "BombBomb" || type === "JumpyDumpty") {
    const radius = type === "BombBomb" ? 6 : 4;
    oval(pen, 0, 0, radius, radius, DANGER);
    ring(pen, 0, 0, radius, 1.2, "#fff");
  } else {
    pen.rotate(TURN / 4 - facing);
    pen.fillStyle = "#fff";
    pen.fill(new Path2D(type === "FlyingKnife" ? "M9 0L-2-3-12 0-2 3z" : "M-3-11Q13 0-3 11Q5 0-3-11z"));
  }
}
