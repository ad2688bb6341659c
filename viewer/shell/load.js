/** @import { Player } from "./player.js" */
import { Match } from "./match.js";
import { Splitter } from "./split.js";
import { Problem } from "./words.js";

const HEADER_KEYS = ["format", "game", "frameRate", "teamSeats", "names", "rules", "map"];
const GZIP_FIRST_BYTE = 0x1f;
const SLICE_BYTES = 1 << 16;
const MAX_BYTES = 1 << 30;
const MAX_PIECE = 1 << 25;

/** Returns a function to await in a long loop, which lets the page draw every few milliseconds. */
export function pacer() {
  let due = 0;
  return async () => {
    if (performance.now() < due) return;
    await new Promise((resume) => setTimeout(resume));
    due = performance.now() + 20;
  };
}

/**
 * Says what an error in reading a match means to the user.
 * @param {unknown} error
 * @param {Match | undefined} match
 * @param {boolean} ours whether the data has shown itself to be a replay
 */
export function explain(error, match, ours) {
  if (error instanceof Problem) return error;
  return match ? new Problem("damaged", match.states.length) : new Problem(ours ? "badHeader" : "foreign");
}

/**
 * Yields a stream's bytes, unzipped if need be. A stream that breaks just ends.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
async function* chunksOf(stream) {
  let reader = stream.getReader();
  try {
    let { value } = await reader.read();
    if (value?.[0] === GZIP_FIRST_BYTE) {
      const { readable, writable } = new DecompressionStream("gzip");
      pump(value, reader, writable.getWriter()).catch(() => {});
      reader = readable.getReader();
      ({ value } = await reader.read());
    }
    for (; value; { value } = await reader.read()) yield value;
  } catch {
    // The caller sees that the replay is not whole.
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * @param {Uint8Array<ArrayBuffer> | undefined} value
 * @param {ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>} reader
 * @param {WritableStreamDefaultWriter<BufferSource>} writer
 */
async function pump(value, reader, writer) {
  try {
    for (; value; { value } = await reader.read()) {
      for (let at = 0; at < value.length; at += SLICE_BYTES) await writer.write(value.subarray(at, at + SLICE_BYTES));
    }
    // Closing a cut archive throws away what is still unread, and a write waits until nothing is.
    await writer.write(new Uint8Array());
  } finally {
    await writer.close();
  }
}

/**
 * Reads a replay into the player, which shows each frame as soon as it is there.
 * @param {Player} player
 * @param {Blob | string} source a file or its address
 * @returns {Promise<number>} how many frames can be shown
 */
export async function loadReplay(player, source) {
  const signal = player.begin("file");
  player.linkable = typeof source === "string";
  const response = await (typeof source === "string" ? fetch(source, { signal }).catch(() => Response.error()) : new Response(source));
  if (signal.aborted) return 0;
  if (!response.ok || !response.body) {
    player.end(new Problem("unreadable", response.statusText || "network error"));
    return 0;
  }

  /** @type {any} */
  const members = Object.create(null);
  /** @type {Match | undefined} */
  let match;
  /** @type {any[]} frames that come before the end of the header, as with sorted keys */
  const early = [];
  const open = () => {
    player.show(match = new Match(members));
    for (const frame of early.splice(0)) match.add(frame);
    return match;
  };
  const splitter = new Splitter(
    (member) => Object.assign(members, member),
    (frame) => {
      if (!match && HEADER_KEYS.every((key) => key in members)) open();
      if (match) match.add(frame);
      else early.push(frame);
    },
  );

  const decoder = new TextDecoder();
  const breathe = pacer();
  let size = 0;
  try {
    for await (const chunk of chunksOf(response.body)) {
      for (let at = 0; at < chunk.length && !splitter.closed; at += SLICE_BYTES) {
        if (signal.aborted) return 0;
        splitter.push(decoder.decode(chunk.subarray(at, at + SLICE_BYTES), { stream: true }));
        player.grew();
        await breathe();
      }
      size += chunk.length;
      if (splitter.closed) break;
      if (size > MAX_BYTES || splitter.pending.length > MAX_PIECE) throw new Problem("tooLong", match?.states.length ?? 0);
    }
    if (signal.aborted) return 0;
    match ??= open();
    if (!members.result || match.last < 0) throw new Problem("cut", match.states.length);
    match.finish(members.result);
    player.end();
  } catch (error) {
    player.end(explain(error, match, "format" in members));
  }
  return match?.states.length ?? 0;
}
