/** @import { Moment, Scene } from "./types.js" */
import { Surface, byId } from "./dom.js";

/** The canvas on which a scene is drawn, as large as fits and centred. */
export class Stage {
  #backdrop = document.createElement("canvas");
  /** @type {Scene<any> | undefined} whose backdrop is kept */
  #painted;

  /** @param {() => void} changed */
  constructor(changed) {
    this.surface = new Surface(byId("field", HTMLCanvasElement), () => {
      this.#painted = undefined;
      changed();
    });
  }

  /** @param {Scene<any>} scene */
  scale(scene) {
    return Math.min(this.surface.width / scene.width, this.surface.height / scene.height);
  }

  clear() {
    this.surface.context.reset();
  }

  /**
   * @param {Scene<any>} scene
   * @param {Moment<any>} moment
   */
  draw(scene, moment) {
    const { context: pen, width, height } = this.surface;
    if (!width || !height) return;
    const scale = this.scale(scene);
    const fit = new DOMMatrix([scale, 0, 0, scale, (width - scene.width * scale) / 2, (height - scene.height * scale) / 2]);
    if (this.#painted !== scene) {
      Object.assign(this.#backdrop, { width, height });
      const back = /** @type {CanvasRenderingContext2D} */ (this.#backdrop.getContext("2d", { alpha: false }));
      back.fillStyle = "#070a16";
      back.fillRect(0, 0, width, height);
      back.setTransform(fit);
      scene.backdrop?.(back);
      this.#painted = scene;
    }
    pen.reset();
    pen.drawImage(this.#backdrop, 0, 0);
    pen.setTransform(fit);
    scene.draw(pen, moment);
  }
}
