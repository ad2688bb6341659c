/** @import { Controls } from "./types.js" */
import { byId, element } from "./dom.js";

/** A person's keys, and buttons on the screen that do the same for a finger. */
export class Pad {
  /** @type {Set<string>} */
  held = new Set();
  /** @type {string[]} */
  pressed = [];
  touched = false;
  #removed = new AbortController();
  #touch = () => {};
  /** @type {Promise<void>} */
  firstTouch = new Promise((resolve) => { this.#touch = resolve; });

  /**
   * @param {Controls} controls
   * @param {AbortSignal} leave
   */
  constructor(controls, leave) {
    const { signal } = this.#removed;
    const buttons = controls.buttons();
    const find = (/** @type {KeyboardEvent} */ event) => buttons.find(({ codes }) => codes.includes(event.code));
    this.drive = controls.driver();
    this.box = byId("pad", HTMLElement);
    this.box.hidden = false;
    this.box.replaceChildren(...buttons.map(({ id, cap, label }) => {
      const button = element("button", "", element("kbd", "", cap), ` ${label}`);
      button.onpointerdown = () => this.#press(id);
      button.onpointerup = button.onpointerleave = () => this.held.delete(id);
      return button;
    }));
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const button = find(event);
      if (button) event.preventDefault();
      if (!event.repeat) this.#press(button?.id);
    }, { signal });
    addEventListener("keyup", (event) => this.held.delete(find(event)?.id ?? ""), { signal });
    addEventListener("blur", () => this.held.clear(), { signal });
    leave.addEventListener("abort", () => this.remove());
    focus(); // an embedded page gets no keys until it has the focus
  }

  /** @param {string | undefined} id */
  #press(id) {
    this.touched = true;
    this.#touch();
    if (!id) return;
    this.held.add(id);
    this.pressed.push(id);
  }

  /** A tap that began and ended between two inputs counts as held for one. */
  commands() {
    const pressed = this.pressed.splice(0);
    return this.drive(new Set([...this.held, ...pressed]), pressed);
  }

  remove() {
    if (!this.#removed.signal.aborted) this.box.hidden = true;
    this.#removed.abort();
  }
}
