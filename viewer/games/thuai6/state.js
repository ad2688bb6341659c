// Rebuilds each frame from the replay's changes, and works out what each player knew.

export const CELL = 1000;
export const TRICKER = 4;
export const PLAYERS = 5;
export const [WALL, GRASS, CLASSROOM, GATE, HIDDEN_GATE, WINDOW, DOOR3, DOOR5, DOOR6, CHEST] = "6789ABCDEF";

/**
 * @typedef {object} Character
 * @property {number} id
 * @property {string} class
 * @property {string} state
 * @property {number} x
 * @property {number} y
 * @property {number} [facing]
 * @property {number} [score]
 * @property {number} [hp]
 * @property {number} [addiction]
 * @property {string[]} [props]
 * @property {string[]} [buffs]
 * @property {number[]} [skillReady]
 */
/** @typedef {{name: string, maxHp: number, maxAddiction: number, viewRange: number, skills?: {name: string}[]}} ClassInfo */
/** @typedef {{guid: number, type: string, x: number, y: number, facing?: number}} Thing */
/** @typedef {{cellX: number, cellY: number, progress?: number, open?: boolean}} Site */
/** @typedef {{cellX: number, cellY: number, place: string}} Fixture a cell that can have a Site */

/**
 * One frame. It shares with the frame before all that has not changed.
 * @typedef {object} State
 * @property {{index: number, seats: number[], classes: ClassInfo[]}} half
 * @property {number} time
 * @property {{finished?: number, graduated?: number, quit?: number}} info
 * @property {Character[]} characters
 * @property {Thing[]} things
 * @property {(Site | undefined)[]} sites by the index of their Fixture
 * @property {(Site | undefined)[][]} known the sites as each player last saw them
 * @property {number[][] | undefined} blasts
 */

/** @param {Character} character */
export function isOut({ state }) {
  return state === "Quit" || state === "Graduated";
}

/**
 * @param {State} state
 * @param {Character} character
 */
export function classOf({ half }, character) {
  return /** @type {ClassInfo} */ (half.classes.find(({ name }) => name === character.class));
}

/**
 * @param {State} state
 * @param {number} id
 */
export function characterOf({ characters }, id) {
  return characters.find((character) => character.id === id);
}

/**
 * Replaces the entries that have a key, and adds the others.
 * @template T
 * @param {T[]} list
 * @param {T[] | undefined} changes
 * @param {keyof T} key
 */
function merged(list, changes, key) {
  if (!changes) return list;
  const result = [...list];
  for (const change of changes) {
    const place = result.findIndex((entry) => entry[key] === change[key]);
    result[place < 0 ? result.length : place] = change;
  }
  return result;
}

export class School {
  /** @param {string[]} map */
  constructor(map) {
    this.map = map;
    /** @type {Fixture[]} */
    this.fixtures = map.flatMap((row, cellX) => [...row].flatMap((place, cellY) =>
      (place >= CLASSROOM && place !== WINDOW ? [{ cellX, cellY, place }] : [])));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  placeAt(x, y) {
    return this.map[Math.floor(x / CELL)]?.[Math.floor(y / CELL)] ?? WALL;
  }

  /**
   * The rules' line of sight, as Map.Sees has it in the logic.
   * @param {number} range
   * @param {{x: number, y: number}} from
   * @param {number} toX
   * @param {number} toY
   */
  sees(range, { x, y }, toX, toY) {
    const dx = toX - x;
    const dy = toY - y;
    if (dx * dx + dy * dy >= range * range) return false;
    const inGrass = this.placeAt(toX, toY) === GRASS;
    if (inGrass && this.placeAt(x, y) !== GRASS) return false;
    const steps = Math.floor(Math.max(Math.abs(dx), Math.abs(dy)) / 100);
    for (let i = 1; i <= steps; i++) {
      const place = this.placeAt(x + (dx * i) / steps, y + (dy * i) / steps);
      if (place === WALL || (inGrass && place !== GRASS)) return false;
    }
    return true;
  }

  /**
   * @param {any} frame
   * @param {State | undefined} previous
   * @returns {State}
   */
  read(frame, previous) {
    const before = frame.half ? { half: frame.half, info: {}, characters: [], things: [], sites: [], known: [] } : previous;
    if (!before) throw new TypeError("no half");
    /** @type {State} */
    const state = {
      half: before.half,
      time: frame.time ?? 0,
      info: frame.info ?? before.info,
      characters: merged(before.characters, frame.characters, "id"),
      things: merged(before.things, frame.things, "guid"),
      sites: frame.sites ? [...before.sites] : before.sites,
      known: before.known,
      blasts: frame.blasts,
    };
    if (frame.gone) state.things = state.things.filter(({ guid }) => !frame.gone.includes(guid));
    if (frame.moves) {
      state.characters = state.characters.map((character) => {
        const move = frame.moves.find((/** @type {number[]} */ entry) => entry[0] === character.id);
        return move ? { ...character, x: move[1], y: move[2], facing: move[3] } : character;
      });
    }
    for (const site of frame.sites ?? []) {
      state.sites[this.fixtures.findIndex(({ cellX, cellY }) => cellX === site.cellX && cellY === site.cellY)] = site;
    }
    if (!frame.half) this.#look(state);
    return state;
  }

  /** @param {State} state */
  #look(state) {
    for (const player of state.characters) {
      if (player.id >= PLAYERS) continue;
      const { viewRange } = classOf(state, player);
      const before = state.known[player.id] ?? [];
      let known = before;
      state.sites.forEach((site, i) => {
        if (!site || site === known[i] || !this.sees(viewRange, player, (site.cellX + 0.5) * CELL, (site.cellY + 0.5) * CELL)) return;
        if (known === before) known = [...before];
        known[i] = site;
      });
      if (known !== before) state.known = Object.assign([...state.known], { [player.id]: known });
    }
  }

  /**
   * Leaves out of a frame all that a player was not told.
   * @param {State} state
   * @param {Character} viewer
   * @returns {State}
   */
  seenBy(state, viewer) {
    const { viewRange } = classOf(state, viewer);
    const inSight = (/** @type {Character | Thing} */ { x, y }) => this.sees(viewRange, viewer, x, y);
    const shown = (/** @type {Character} */ other) => {
      if ((other.id === TRICKER) === (viewer.id === TRICKER)) return true;
      if (other.id === TRICKER) return inSight(other) && !other.buffs?.includes("Invisible");
      return inSight(other) || viewer.buffs?.includes("Clairaudience");
    };
    return { ...state, characters: state.characters.filter(shown), things: state.things.filter(inSight), sites: state.known[viewer.id] ?? [] };
  }
}
