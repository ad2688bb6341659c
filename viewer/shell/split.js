import { Problem } from "./words.js";

const [QUOTE, COMMA, OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  [...'",[\\]{}'].map((sign) => sign.charCodeAt(0));

/**
 * Cuts a replay's text into its top-level members and its frames as the text arrives, whatever its layout. It only
 * matches brackets; JSON.parse reads each piece.
 */
export class Splitter {
  depth = 0;
  inString = false;
  escaped = false;
  inHistory = false;
  /** The start of the piece that the last chunk left unfinished. */
  pending = "";
  closed = false;

  /**
   * @param {(member: object) => void} onMember gets an object with one key
   * @param {(frame: any) => void} onFrame
   */
  constructor(onMember, onFrame) {
    this.onMember = onMember;
    this.onFrame = onFrame;
  }

  /** @param {string} chunk */
  push(chunk) {
    if (this.depth === 0 && !/^\s*(\{|$)/.test(chunk)) throw new Problem("foreign");
    let { depth, inString } = this;
    let start = 0;
    const take = (/** @type {number} */ end) => {
      const piece = this.pending + chunk.slice(start, end);
      this.pending = "";
      start = end;
      return piece;
    };
    let i = Number(this.escaped);
    for (; i < chunk.length && !this.closed; i++) {
      const code = chunk.charCodeAt(i);
      if (inString) {
        if (code === BACKSLASH) i++;
        else if (code === QUOTE) inString = false;
      } else if (code === QUOTE) {
        inString = true;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        depth++;
        if (depth === 1) {
          take(i + 1);
        } else if (depth === 2) {
          this.pending = take(i);
          this.inHistory = code === OPEN_LIST && /^\s*"history"\s*:\s*$/.test(this.pending);
        } else if (depth === 3 && this.inHistory) {
          take(i);
        }
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        depth--;
        if (depth === 0) {
          this.member(take(i));
          this.closed = true;
        } else if (depth === 2 && this.inHistory) {
          this.onFrame(JSON.parse(take(i + 1)));
        } else if (depth === 1 && this.inHistory) {
          take(i + 1);
          this.inHistory = false;
        }
      } else if (code === COMMA && depth === 1) {
        this.member(take(i));
        start++;
      }
    }
    this.escaped = i > chunk.length;
    this.pending += chunk.slice(start);
    this.depth = depth;
    this.inString = inString;
  }

  /** @param {string} text */
  member(text) {
    this.onMember(JSON.parse(`{${text}}`));
  }
}
