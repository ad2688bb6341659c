// The things that move. Each is drawn around the origin.

/** @import { Pen } from "../paint.js" */
import { INK, TURN, oval } from "../paint.js";

export const GOLD = "#ffd54a";

/**
 * A rabbit in its bumper car, seen from above and heading along x. It fills a square of 60.
 * @param {Pen} pen
 * @param {string} colour
 * @param {{thrust: number, dazed: boolean, time: number}} look
 */
export function drawRabbit(pen, colour, { thrust, dazed, time }) {
  for (const side of thrust ? [-15, 15] : []) {
    const length = 11 + 4 * Math.sin(time * 1.3 + side);
    oval(pen, -31 * thrust, side, length, 6, "#ff9a3ccc");
    oval(pen, -30 * thrust, side, length * 0.6, 3, "#fff3c4");
  }
  pen.beginPath();
  pen.roundRect(-29, -29, 58, 58, [8, 15, 15, 8]);
  pen.fillStyle = colour;
  pen.fill();
  pen.lineWidth = 2.5;
  pen.strokeStyle = INK;
  pen.stroke();
  pen.beginPath();
  pen.roundRect(-23, -23, 46, 46, 12);
  pen.fillStyle = "#0b102055";
  pen.fill();

  const sway = thrust ? Math.sin(time / 3) * 0.09 : 0;
  for (const side of [-1, 1]) {
    oval(pen, 25, side * 19, 2.5, 4, "#fffbe0", side * 0.6);
    oval(pen, -12, side * 9, 16, 6, "#fff", sway - side * 0.22);
    oval(pen, -13, side * 9.3, 11, 2.8, "#ffb3c7", sway - side * 0.22);
  }
  oval(pen, 9, 0, 15, 15.5, "#fff");
  for (const side of [-1, 1]) {
    oval(pen, 11, side * 6.5, dazed ? 0.9 : 2.7, dazed ? 3.6 : 2.3, INK);
    oval(pen, 16, side * 9.5, 2, 2.6, "#ffc9d6");
  }
  oval(pen, 18.5, 0, 1.9, 2.6, "#f0708f");
}

/**
 * An upright carrot that fills 34 by 44.
 * @param {Pen} pen
 * @param {string} colour
 */
export function drawCarrot(pen, colour) {
  for (const tilt of [-0.75, 0, 0.75]) oval(pen, tilt * 10, -14 + Math.abs(tilt) * 2, 3.6, 8.5, "#5ad17a", tilt);
  const root = new Path2D("M-11-4Q-11-11 0-11T11-4Q8 12 0 22Q-8 12-11-4z");
  pen.fillStyle = colour;
  pen.fill(root);
  pen.lineWidth = 1.5;
  pen.strokeStyle = "#7a4a00";
  pen.stroke(root);
  pen.stroke(new Path2D("M-9-1h7M3 5h5M-5 11h5"));
}

/**
 * @param {Pen} pen
 * @param {number} radius
 */
export function drawGlow(pen, radius) {
  const glow = pen.createRadialGradient(0, 0, radius / 3, 0, 0, radius);
  glow.addColorStop(0, `${GOLD}cc`);
  glow.addColorStop(1, `${GOLD}00`);
  oval(pen, 0, 0, radius, radius, glow);
}

/**
 * @param {Pen} pen
 * @param {number} age from 0 to 1
 * @param {string} colour
 */
export function drawBurst(pen, age, colour) {
  pen.beginPath();
  for (let angle = 0.3; angle < TURN; angle += TURN / 10) {
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    pen.moveTo(x * (12 + 62 * age), y * (12 + 62 * age));
    pen.lineTo(x * (34 + 42 * age), y * (34 + 42 * age));
  }
  pen.lineCap = "round";
  pen.lineWidth = 5 * (1 - age) + 0.1;
  pen.strokeStyle = colour;
  pen.stroke();
}
