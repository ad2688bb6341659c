/** @import { Match } from "./match.js" */
/** @import { Player } from "./player.js" */
import { byId, setText } from "./dom.js";
import { Log } from "./log.js";
import { Seats } from "./seats.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { showOptions } from "./toolbar.js";
import { clockText, say } from "./words.js";

/**
 * Fills an element that is hidden while it has nothing to say.
 * @param {string} id
 * @param {string} text
 */
function announce(id, text) {
  const node = byId(id, HTMLElement);
  setText(node, text);
  node.hidden = !text;
}

/** Keeps the whole page in step with the player. */
export class Screen {
  /** @type {{edition: number, seats: Seats, log: Log} | undefined} */
  #panels;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.stage = new Stage(() => player.changed());
    this.timeline = new Timeline(player);
  }

  render() {
    const { match, problem, playing, seated, index } = this.player;
    const loaded = match !== undefined && match.last >= 0;
    const { classList } = document.body;
    classList.toggle("loaded", loaded);
    classList.toggle("still", !playing && seated === undefined);
    classList.toggle("seated", seated !== undefined);
    let message = loaded ? "" : problem?.words() ?? say("loading");
    if (loaded) {
      if (!match.game) message = say("noDrawing", match.header.game);
      try {
        this.#show(match);
      } catch {
        message = say("damaged", index);
      }
    } else {
      this.stage.clear();
      showOptions(this.player, []);
      for (const id of ["verdict", "subtitle"]) announce(id, "");
    }
    announce("message", message);
    announce("notice", (loaded && problem?.words()) || "");
  }

  /** @param {Match} match */
  #show(match) {
    const { player } = this;
    const { scene, header, result } = match;
    const moment = player.moment(match, devicePixelRatio / this.stage.scale(scene));
    if (this.#panels?.edition !== player.edition) this.#panels = this.#build(match, moment.names);
    const period = scene.period ? `${scene.period(moment)} · ` : "";
    setText(byId("clock", HTMLElement), `${clockText(moment.index / header.frameRate)} / ${clockText(match.last / header.frameRate)}`);
    setText(byId("frame", HTMLElement), period + say("frame", moment.index, match.last));
    byId("play", HTMLElement).ariaPressed = String(player.playing);
    byId("live", HTMLElement).hidden = player.source !== "live";
    byId("link", HTMLElement).hidden = !player.linkable;
    const speed = byId("speed", HTMLSelectElement);
    if (speed.value !== String(player.speed)) speed.value = String(player.speed);
    const winners = result && !result.aborted && moment.index === match.last ? match.winners().map((seat) => moment.names[seat]) : [];
    announce("verdict", winners.length ? say(winners.length > 1 ? "tie" : "wins", winners.join(", ")) : "");
    this.timeline.update(match);
    this.#panels.seats.update(moment);
    this.#panels.log.update(moment);
    this.stage.draw(scene, moment);
  }

  /**
   * @param {Match} match
   * @param {string[]} names
   */
  #build(match, names) {
    const { player } = this;
    const { scene, header } = match;
    const title = match.game?.title() ?? header.game;
    document.title = `${title} · ${match.teams.map((seat) => names[seat]).join(", ")}`;
    setText(byId("title", HTMLElement), title);
    // JSON.parse rounds a larger seed, and a wrong one would mislead.
    announce("subtitle", Number.isSafeInteger(header.seed) ? say("seed", Number(header.seed)) : "");
    byId("stage", HTMLElement).style.setProperty("--aspect", String(scene.width / scene.height));
    showOptions(player, scene.options?.(names) ?? []);
    return { edition: player.edition, seats: new Seats(match, () => player.changed()), log: new Log(match, player) };
  }
}
