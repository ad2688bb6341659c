/** @import { Game } from "../shell/types.js" */
import { rabbit } from "./rabbit/game.js";
import { thuai6 } from "./thuai6/game.js";

/** @type {Map<string, Game>} by the name in a replay's header */
export const games = new Map([
  ["rabbit", rabbit],
  ["thuai6", thuai6],
]);
