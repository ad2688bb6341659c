// The buttons, the keyboard shortcuts and a game's own options.

/** @import { Option } from "./types.js" */
/** @import { Player } from "./player.js" */
import { byId, element } from "./dom.js";
import { loadReplay } from "./load.js";
import { SPEEDS } from "./player.js";
import { languageTag, say, switchLanguage } from "./words.js";

/**
 * An action's id is that of its words, and of its button where it has one.
 * @param {Player} player
 * @returns {{id: string, button?: string, keys: string[], cap: string, run: () => void}[]}
 */
function actionsOf(player) {
  const leap = (/** @type {number} */ seconds) => player.seek(player.index + seconds * (player.match?.header.frameRate ?? 0));
  return [
    { id: "play", button: "play", keys: [" ", "k"], cap: "Space", run: () => player.toggle() },
    { id: "back", button: "back", keys: ["ArrowLeft", ","], cap: "←", run: () => player.stopAt(player.index - 1) },
    { id: "forward", button: "forward", keys: ["ArrowRight", "."], cap: "→", run: () => player.stopAt(player.index + 1) },
    { id: "leapBack", keys: ["j"], cap: "J", run: () => leap(-5) },
    { id: "leapOn", keys: ["l"], cap: "L", run: () => leap(5) },
    { id: "previousEvent", button: "previous-event", keys: ["["], cap: "[", run: () => player.toEvent(-1) },
    { id: "nextEvent", button: "next-event", keys: ["]"], cap: "]", run: () => player.toEvent(1) },
    { id: "faster", keys: ["ArrowUp", "+", "="], cap: "↑", run: () => player.setSpeed(player.speed * 2) },
    { id: "slower", keys: ["ArrowDown", "-"], cap: "↓", run: () => player.setSpeed(player.speed / 2) },
    { id: "first", keys: ["Home"], cap: "Home", run: () => player.seek(0) },
    { id: "last", button: "live", keys: ["End"], cap: "End", run: () => player.toEnd() },
    { id: "copyLink", button: "link", keys: ["c"], cap: "C", run: () => copyLink(player) },
    { id: "fullscreen", button: "fullscreen", keys: ["f"], cap: "F", run: toggleFullscreen },
    { id: "help", button: "help", keys: ["?"], cap: "?", run: () => byId("keys", HTMLDialogElement).showModal() },
  ];
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/** @param {Player} player */
async function copyLink(player) {
  if (!player.linkable) return;
  const button = byId("link", HTMLElement);
  player.stopAt(player.index);
  const chosen = Object.entries(player.options).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams([["frame", String(player.index)], ...chosen])}`);
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = say("copied");
  } catch {
    button.textContent = say("linkInAddress");
  }
  setTimeout(() => { button.textContent = say("link"); }, 2000);
}

/** @param {Player} player */
function translate(player) {
  document.documentElement.lang = languageTag();
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.getAttribute("data-text") ?? "");
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.getAttribute("data-label") ?? "");
    if (node instanceof HTMLButtonElement) node.title = node.ariaLabel;
  }
  byId("key-list", HTMLElement).replaceChildren(...actionsOf(player).flatMap(({ id, cap }) =>
    [element("dt", "", element("kbd", "", cap)), element("dd", "", say(id))]));
}

/** @param {Player} player */
function acceptFiles(player) {
  const chooser = byId("file", HTMLInputElement);
  const open = (/** @type {File | undefined} */ file) => {
    if (!file) return;
    player.givenNames = [];
    player.playing = true;
    loadReplay(player, file);
  };
  byId("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") open(event.dataTransfer?.files[0]);
    });
  }
}

/** @param {Player} player */
export function wireToolbar(player) {
  const actions = actionsOf(player);
  for (const { button, run } of actions) {
    if (button) byId(button, HTMLElement).onclick = run;
  }
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const busy = player.seated !== undefined || !player.match || byId("keys", HTMLDialogElement).open;
    // Someone who tabs to a control expects its own keys to work there.
    const own = target instanceof HTMLSelectElement || (key === " " && target instanceof Element && target.matches("button, [type=checkbox]"));
    const action = actions.find(({ keys }) => keys.includes(key.length === 1 ? key.toLowerCase() : key));
    if (!action || busy || own || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action.run();
  });
  // A control that was used with the mouse gives the keys back.
  addEventListener("click", ({ detail }) => {
    const used = document.activeElement;
    if (detail > 0 && (used instanceof HTMLButtonElement || used instanceof HTMLInputElement)) used.blur();
  });

  const speed = byId("speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((value) => new window.Option(`${value}×`, String(value))));
  speed.onchange = () => {
    player.setSpeed(Number(speed.value));
    speed.blur();
  };
  byId("language", HTMLElement).onclick = () => {
    switchLanguage();
    translate(player);
    player.rebuild();
  };
  acceptFiles(player);
  translate(player);
}

/**
 * @param {Player} player
 * @param {Option[]} options
 */
export function showOptions(player, options) {
  byId("options", HTMLElement).replaceChildren(...options.map(({ id, label, choices }) => {
    const input = choices ? element("select") : Object.assign(element("input"), { type: "checkbox" });
    input.name = id;
    if (input instanceof HTMLSelectElement) {
      input.append(...(choices ?? []).map(([value, text]) => new window.Option(text, value)));
      input.value = player.options[id] ?? "";
    } else {
      input.checked = Boolean(player.options[id]);
    }
    input.onchange = () => {
      player.options[id] = input instanceof HTMLSelectElement ? input.value : input.checked ? "on" : "";
      if (choices) input.blur();
      player.changed();
    };
    return element("label", "", ...(choices ? [label, input] : [input, label]));
  }));
}
