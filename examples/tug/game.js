/** @import { Game, Scene } from "../../viewer/shell/types.js" */
import { bar, colourOf, label, oval } from "../../viewer/games/paint.js";
import { translator } from "../../viewer/shell/words.js";

const say = translator({
  title: ["Tug of War", "拔河"],
  breath: ["breath {0}", "体力 {0}"],
  point: ["pulled {0} over the line", "把 {0} 拉过了线"],
});

/** @type {Game} */
export const tug = {
  title: () => say("title"),
  /** @returns {Scene<{knot: number, breath: number[]}>} */
  open: ({ rules }) => ({
    width: 800,
    height: 300,
    read: ({ knot, breath }) => ({ knot, breath }),
    draw(pen, { state, names }) {
      const knot = 400 + (150 * state.knot) / rules.goal;
      bar(pen, knot, 147, 400, 6, 1, "#d9b382");
      oval(pen, knot, 150, 10, 10, "#ff6b57");
      [knot - 200, knot + 200].forEach((x, seat) => {
        oval(pen, x, 150, 30, 30, colourOf(seat));
        label(pen, names[seat], x, 100, 20);
      });
    },
    seat: (seat, { state }) => ({ status: say("breath", state.breath[seat]), meter: state.breath[seat] / 40 }),
    describe: ({ type }, other) => say(type, other),
  }),
};
