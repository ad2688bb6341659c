// The planet, its rocks and the sky around it.

/** @import { Pen } from "../paint.js" */
import { oval, scatter } from "../paint.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point[][]} Shape a list of convex pieces */
/** @typedef {{width: number, height: number, borders?: Shape[], blocks?: Shape[]}} Terrain */

/**
 * Joins pieces into one path. All are wound the same way, so that they fill with no seam.
 * @param {Point[][]} pieces
 */
export function outline(pieces) {
  const path = new Path2D();
  for (const piece of pieces) {
    const area = piece.reduce((sum, { x, y }, i) => sum + x * piece[(i + 1) % piece.length].y - y * piece[(i + 1) % piece.length].x, 0);
    (area < 0 ? [...piece].reverse() : piece).forEach(({ x, y }, i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
  }
  return path;
}

/**
 * Paints the ground, with the border cut out of it, on a canvas of its own.
 * @param {Terrain} map
 * @param {number} scale
 */
function ground(map, scale) {
  const { width, height } = map;
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.scale(canvas.width / width, canvas.height / height);
  const light = pen.createRadialGradient(width * 0.48, height * 0.36, 0, width * 0.52, height * 0.5, Math.max(width, height) * 0.42);
  light.addColorStop(0, "#3a4a86");
  light.addColorStop(1, "#1c2450");
  pen.fillStyle = light;
  pen.fillRect(0, 0, width, height);
  const random = scatter(7);
  for (let i = 0; i < 70; i++) {
    const [x, y, radius] = [random() * width, random() * height, 5 + random() ** 3 * 46];
    oval(pen, x, y + radius / 8, radius, radius * 0.82, "#ffffff07");
    oval(pen, x, y, radius, radius * 0.8, "#0b102018");
  }
  pen.globalCompositeOperation = "destination-out";
  const border = outline((map.borders ?? []).flat());
  pen.fillStyle = "#000";
  pen.fill(border);
  pen.lineJoin = "round";
  pen.lineWidth = 2;
  pen.stroke(border); // a hairline between pieces would glow
  return pen;
}

/**
 * Finds the part of the map that the border leaves free, which is all that is worth showing.
 * @param {Terrain} map
 */
export function freeArea(map) {
  const scale = 160 / Math.max(map.width, map.height);
  const pen = ground(map, scale);
  const { data, width, height } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] < 200) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  if (right <= left) return { x: 0, y: 0, width: map.width, height: map.height };
  return { x: left / scale, y: top / scale, width: (right - left) / scale, height: (bottom - top) / scale };
}

/** @param {Pen} pen */
function paintSky(pen) {
  const { width, height } = pen.canvas;
  const random = scatter(1);
  pen.save();
  pen.resetTransform();
  for (const [x, y, colour] of /** @type {const} */ ([[0.05, 0.1, "#5b2a8650"], [0.98, 0.9, "#14657a48"]])) {
    const cloud = pen.createRadialGradient(x * width, y * height, 0, x * width, y * height, width * 0.45);
    cloud.addColorStop(0, colour);
    cloud.addColorStop(1, "#070a1600");
    pen.fillStyle = cloud;
    pen.fillRect(0, 0, width, height);
  }
  for (let i = 0; i < 260; i++) {
    const radius = ((0.5 + random() ** 5 * 1.6) * Math.max(width, 900)) / 1100;
    oval(pen, random() * width, random() * height, radius, radius, `rgb(220 230 255 / ${0.25 + random() * 0.7})`);
  }
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Shape} rock
 * @param {() => number} random
 */
function paintRock(pen, rock, random) {
  const path = outline(rock);
  const [xs, ys] = [rock.flat().map(({ x }) => x), rock.flat().map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const light = pen.createLinearGradient(left, top, left + width, top + height);
  light.addColorStop(0, "#c0aca0");
  light.addColorStop(1, "#5f5260");
  pen.save();
  pen.translate(4, 6);
  pen.fillStyle = "#0b102060";
  pen.fill(path);
  pen.translate(-4, -6);
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = "#1a1526";
  pen.stroke(path);
  pen.fillStyle = light;
  pen.fill(path);
  pen.clip(path);
  for (let i = 0; i < Math.min(3 + width / 24, 16); i++) {
    const [x, y, radius] = [left + random() * width, top + random() * height, (0.04 + random() * 0.09) * Math.min(width, height) + 1];
    oval(pen, x + radius / 5, y + radius / 4, radius, radius * 0.85, "#ffffff22");
    oval(pen, x, y, radius, radius * 0.85, "#2a203848");
  }
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Terrain} map
 */
export function paintField(pen, map) {
  const scale = Math.min(pen.getTransform().a, 4096 / Math.max(map.width, map.height));
  const { canvas } = ground(map, scale);
  paintSky(pen);
  pen.save();
  pen.shadowColor = "#6fb7ff";
  for (const blur of [36, 5]) {
    pen.shadowBlur = blur * scale;
    pen.drawImage(canvas, 0, 0, map.width, map.height);
  }
  pen.restore();
  const random = scatter(3);
  for (const rock of map.blocks ?? []) paintRock(pen, rock, random);
}
