// The spectator's and the human player's sides of Saiblo's WebSocket messages.

/** @import { Controls } from "./types.js" */
/** @import { Player } from "./player.js" */
import { explain, pacer } from "./load.js";
import { Match } from "./match.js";
import { Pad } from "./pad.js";
import { Problem } from "./words.js";

/**
 * Opens the socket that a token names. Only the page's own server is ever reached without TLS.
 * @param {string} token
 * @param {AbortSignal} signal
 */
function connect(token, signal) {
  const address = atob(token);
  const plain = location.protocol === "http:" && address.startsWith(`${location.host}/`);
  const socket = new WebSocket(`${plain ? "ws" : "wss"}://${address}`);
  signal.addEventListener("abort", () => socket.close());
  return socket;
}

/**
 * Shows a running match from its start.
 * @param {Player} player
 * @param {string} token
 * @param {(match: Match, signal: AbortSignal) => void} [opened]
 */
export function spectate(player, token, opened) {
  const signal = player.begin("live");
  const socket = connect(token, signal);
  const breathe = pacer();
  /** @type {Match | undefined} */
  let match;
  player.playing = true;

  /** @param {string} data */
  async function receive(data) {
    const { request, content } = JSON.parse(data);
    if (request !== "history" && request !== "watch") return;
    for (const text of [content].flat()) {
      if (signal.aborted) return;
      const message = JSON.parse(text);
      if (!match) {
        player.show(match = new Match(message));
        opened?.(match, signal);
      } else if (message.result) {
        match.finish(message.result);
        player.end();
      } else {
        match.add(message);
      }
      player.changed();
      await breathe();
    }
  }

  let queue = Promise.resolve();
  const enqueue = (/** @type {() => Promise<void> | void} */ step) => {
    queue = queue.then(() => (signal.aborted || !player.source ? undefined : step())).catch((error) => {
      player.end(explain(error, match, false));
      socket.close();
    });
  };
  socket.onmessage = ({ data }) => enqueue(() => receive(data));
  socket.onclose = () => enqueue(() => player.end(new Problem("disconnected")));
}

/**
 * Takes a seat, and answers each input at once with what the person has pressed since the last.
 * @param {string} token
 * @param {Pad} pad
 * @param {AbortSignal} signal
 * @param {(input: string) => void} [heard]
 */
function takeSeat(token, pad, signal, heard) {
  const socket = connect(token, signal);
  socket.onopen = () => socket.send(JSON.stringify({ request: "connect", token }));
  socket.onmessage = ({ data }) => {
    const { request, content } = JSON.parse(data);
    if (request !== "action") return;
    socket.send(JSON.stringify({ request: "action", token, content: JSON.stringify(pad.commands()) }));
    heard?.(content);
  };
  socket.addEventListener("close", () => pad.remove());
  return socket;
}

/**
 * Plays on a platform, and draws the match from the seat's own inputs.
 * @param {Player} player
 * @param {string} token
 * @param {Controls | undefined} controls
 */
export function playOnPlatform(player, token, controls) {
  const signal = player.begin("live");
  if (!controls) return player.end(new Problem("noControls"));
  /** @type {Match | undefined} */
  let match;
  const socket = takeSeat(token, new Pad(controls, signal), signal, (input) => {
    try {
      const { commandType, data } = JSON.parse(input);
      if (commandType === "startGame") {
        const { header, seat } = controls.begin(data);
        player.show(match = new Match(header));
        player.seated = seat;
      }
      for (const view of [data].flat()) match?.add({ ...controls.frame(view), frame: match.states.length });
      player.changed();
    } catch (error) {
      player.report(explain(error, match, false));
    }
  });
  socket.onclose = () => signal.aborted || player.end(new Problem("disconnected"));
}

/**
 * Plays on the page's own server, which also shows the seat what spectators see: the names, events and result.
 * @param {Player} player
 * @param {string} watchPath
 * @param {string} seatPath
 * @param {Controls | undefined} controls
 */
export async function playHere(player, watchPath, seatPath, controls) {
  if (!controls) return player.end(new Problem("noControls"));
  const leave = new AbortController();
  const pad = new Pad(controls, leave.signal);
  for (let seconds = 3; seconds > 0 && !pad.touched; seconds--) {
    player.report(new Problem("ready", seconds));
    await Promise.race([pad.firstTouch, new Promise((resume) => setTimeout(resume, 1000))]);
  }
  spectate(player, btoa(location.host + watchPath), (_, signal) => {
    signal.addEventListener("abort", () => leave.abort());
    player.seated = Number(seatPath.split("/").at(-1));
  });
  const socket = takeSeat(btoa(location.host + seatPath), pad, leave.signal);
  socket.onerror = () => player.report(new Problem("badToken"));
}
