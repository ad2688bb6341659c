// The map and its fixtures. A cell is SIDE wide; the game's x runs down the screen and its y across.

/** @import { Pen } from "../paint.js" */
/** @import { Fixture, Site } from "./state.js" */
import { INK, bar, label, oval, ring } from "../paint.js";
import { CHEST, CLASSROOM, DOOR3, DOOR5, DOOR6, GATE, GRASS, HIDDEN_GATE, WALL, WINDOW } from "./state.js";

export const SIDE = 20;
export const KEY_COLOUR = "#ffd166";
const FULL_PROGRESS = 10_000_000;
const FULL_GATE_PROGRESS = 18_000;
const DOOR_NUMBERS = { [DOOR3]: "3", [DOOR5]: "5", [DOOR6]: "6" };
const DONE = "#7bf1a8";

/**
 * Returns the cells that pass a test as one path, with each run in a row as one rectangle.
 * @param {string[]} map
 * @param {(place: string, row: number, column: number) => boolean} wanted
 */
export function cells(map, wanted) {
  const path = new Path2D();
  map.forEach((places, row) => {
    for (let start = 0, column = 0; column <= places.length; column++) {
      if (column < places.length && wanted(places[column], row, column)) continue;
      if (column > start) path.rect(start * SIDE, row * SIDE, (column - start) * SIDE, SIDE);
      start = column + 1;
    }
  });
  return path;
}

/**
 * Returns a function that paints all that never changes.
 * @param {string[]} map
 */
export function terrainPainter(map) {
  const [walls, grass] = [WALL, GRASS].map((kind) => cells(map, (place) => place === kind));
  const [tufts, panes, grid] = [new Path2D(), new Path2D(), new Path2D()];
  const size = map.length * SIDE;
  map.forEach((places, row) => {
    grid.addPath(new Path2D(`M0 ${row * SIDE}h${size}M${row * SIDE} 0v${size}`));
    [...places].forEach((place, column) => {
      const corner = `M${column * SIDE} ${row * SIDE}`;
      if (place === GRASS) tufts.addPath(new Path2D(`${corner}m4 9l2-5 2 5m3 8l2-5 2 5`));
      if (place === WINDOW) panes.addPath(new Path2D(corner + (places[column - 1] === WALL ? "m0 6h20v8h-20z" : "m6 0h8v20h-8z")));
    });
  });
  return (/** @type {Pen} */ pen) => {
    const paint = (/** @type {Path2D} */ path, /** @type {string} */ colour) => {
      pen.fillStyle = colour;
      pen.fill(path);
    };
    pen.fillStyle = "#1d2644";
    pen.fillRect(0, 0, size, size);
    pen.lineWidth = 1;
    pen.strokeStyle = "#ffffff0a";
    pen.stroke(grid);
    paint(grass, "#1f5a44");
    pen.strokeStyle = "#46a578";
    pen.stroke(tufts);
    pen.translate(0, 3);
    paint(walls, "#0e1428");
    pen.translate(0, -3);
    paint(walls, "#535f8c");
    paint(panes, "#8fdcff55");
    pen.strokeStyle = "#8fdcff";
    pen.stroke(panes);
  };
}

/**
 * @param {Pen} pen
 * @param {number} inset
 * @param {string} colour
 * @param {boolean} hollow
 */
function tile(pen, inset, colour, hollow = false) {
  pen.beginPath();
  pen.roundRect(inset - SIDE / 2, inset - SIDE / 2, SIDE - 2 * inset, SIDE - 2 * inset, 3);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  if (hollow) pen.stroke();
  else pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Fixture} fixture
 * @param {Site | undefined} site unknown if the viewer has never seen it
 */
export function drawFixture(pen, { cellX, cellY, place }, site) {
  const share = (site?.progress ?? 0) / (place === GATE ? FULL_GATE_PROGRESS : FULL_PROGRESS);
  const working = share > 0 && share < 1;
  pen.save();
  pen.translate((cellY + 0.5) * SIDE, (cellX + 0.5) * SIDE);
  if (place === CLASSROOM) {
    oval(pen, 0, 0, 14, 14, share >= 1 ? DONE : INK);
    ring(pen, 0, 0, 13, 3.5, "#ffffff30");
    ring(pen, 0, 0, 13, 3.5, DONE, share);
    if (working) label(pen, String(Math.floor(share * 100)), 0, 1, 13);
    else if (share >= 1) label(pen, "✓", 0, 1, 18, INK);
    else {
      pen.fillStyle = "#f3ecd9";
      pen.fill(new Path2D("M-.8-4Q-4-6.5-8-5V5Q-4 3.5-.8 6zM.8-4Q4-6.5 8-5V5Q4 3.5 .8 6z"));
    }
  } else if (place === GATE || (place === HIDDEN_GATE && site)) {
    tile(pen, -2, site?.open ? DONE : place === GATE ? "#c9a0ff" : "#8a93b8");
    pen.fillStyle = pen.strokeStyle = INK;
    pen.lineWidth = 2;
    pen.stroke(new Path2D(site?.open ? "M-7 9V-1a7 7 0 0 1 14 0V9" : "M-7 9V-1a7 7 0 0 1 14 0V9M-2.3 9V-7M2.3 9V-7"));
  } else if (place === HIDDEN_GATE) {
    pen.setLineDash([2, 3]);
    tile(pen, 3, "#8a93b870", true);
  } else if (place === CHEST) {
    tile(pen, 1.5, share >= 1 ? "#8a6a48" : "#c98a3d", share >= 1);
    pen.fillStyle = share >= 1 ? "#8a6a48" : "#4d2f0e";
    pen.fill(new Path2D("M-8.5-3h17v2h-6v4h-5v-4h-6z"));
  } else {
    const locked = site !== undefined && !site.open;
    tile(pen, locked ? 0 : 1.5, locked ? KEY_COLOUR : `${KEY_COLOUR}90`, !locked);
    label(pen, DOOR_NUMBERS[place], 0, 1, 12, locked ? INK : KEY_COLOUR);
  }
  if (working && place !== CLASSROOM) bar(pen, 0, -SIDE * 0.85, SIDE * 1.3, 4, share, DONE);
  pen.restore();
}
