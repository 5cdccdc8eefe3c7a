// The map: its picture, what is lit on it, and which place a touch or a key means.

import { apart, Camera } from "./camera.js";
import { button, byId, refill } from "./dom.js";
import { drawn } from "./marks.js";

/** @import {Mark, Overlay, Point, Region, Survey} from "./types.js" */

const SHADES = ["near", "far", "fight"];
const FINGER = 30; // pixels across that a place should be, when the map opens
const LEGIBLE = 0.42; // the least scale at which the picture's lettering can be read
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Point} point
 * @param {Point[]} outline
 */
function inside([x, y], outline) {
  const crossings = outline.filter(([x0, y0], index) => {
    const [x1, y1] = outline[(index + 1) % outline.length];
    return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
  });
  return crossings.length % 2 === 1;
}

export class Board {
  /** @type {Map<string, Region>} */
  regions = new Map();
  /** @type {Region | undefined} */
  #cursor;
  #overlay = "";
  /** @type {Blob | Promise<Blob> | undefined} */
  #wanted;
  /** What a screen reader is told is at a place. */
  describe = (/** @type {string} */ _place) => "";

  /** @param {(place: string | null) => void} touched */
  constructor(touched) {
    this.touched = touched;
    this.camera = new Camera(
      byId("map"),
      (x, y, scale) => byId("world").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`),
      (point) =>
        touched([...this.regions.values()].find(({ outline }) => inside(point, outline))?.key ?? null),
    );
    this.projector = new Camera(
      byId("cinema"),
      (x, y, scale) => {
        byId("film").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      },
      () => {},
    );
    byId("map").onkeydown = (event) => this.#key(event);
    byId("map").onblur = () => this.trace("cursor", []);
    const inUse = () => (byId("cinema").hidden ? this.camera : this.projector);
    byId("zoom-in").onclick = () => inUse().zoom(1.5);
    byId("zoom-out").onclick = () => inUse().zoom(1 / 1.5);
  }

  /** @param {Survey | null} survey */
  setUp(survey) {
    if (!survey) return;
    this.regions = new Map(survey.regions.map((region) => [region.key, region]));
    this.camera.resize(survey.width, survey.height);
  }

  /** @param {Blob} reel to show in place of the map, until `stopFilm` */
  playFilm(reel) {
    const film = /** @type {HTMLImageElement} */ (byId("film"));
    URL.revokeObjectURL(film.src);
    film.src = URL.createObjectURL(reel);
    byId("cinema").hidden = false;
    film.onload = () => this.projector.resize(film.naturalWidth, film.naturalHeight);
  }

  stopFilm() {
    byId("cinema").hidden = true;
  }

  /** @param {Blob | Promise<Blob>} picture the last to be asked for is shown, whichever comes last */
  async show(picture) {
    if (picture === this.#wanted) return;
    this.#wanted = picture;
    const image = new Image();
    image.src = URL.createObjectURL(await picture);
    await image.decode();
    const shown = byId("picture");
    URL.revokeObjectURL(picture === this.#wanted ? (shown.getAttribute("href") ?? "") : image.src);
    if (picture !== this.#wanted) return;
    shown.setAttribute("href", image.src);
    if (!this.regions.size) this.camera.resize(image.width, image.height);
  }

  /** @param {string[]} places */
  #centres(places) {
    return places.flatMap((place) => this.regions.get(place) ?? []).map((region) => region.centre);
  }

  /** The least at which a place is large enough to touch and to read. */
  get #closeScale() {
    const across = [...this.regions.values()][0].outline.map(([x]) => x);
    return Math.max(FINGER / (Math.max(...across) - Math.min(...across)), LEGIBLE);
  }

  /** @param {string[]} places to have all in view, however small that makes them */
  frame(places) {
    const points = this.#centres(places);
    if (points.length) this.camera.fit(points, this.#closeScale);
  }

  /** @param {string[]} places to bring into view, large enough to touch, unless some are so already */
  lookAt(places) {
    const points = this.#centres(places);
    if (!points.length) return;
    const scale = this.#closeScale;
    if (this.camera.scale >= 0.8 * scale && points.some((point) => this.camera.sees(point))) return;
    const spread = (/** @type {Point} */ point) =>
      points.reduce((sum, other) => sum + apart(point, other), 0);
    const middle = points.reduce((best, point) => (spread(point) < spread(best) ? point : best));
    this.camera.centre(middle, Math.max(scale, this.camera.scale));
  }

  /** @param {string[]} places to bring into view at the present scale, unless some are so already */
  glanceAt(places) {
    const points = this.#centres(places);
    if (points.length && !points.some((point) => this.camera.sees(point))) this.camera.centre(points[0]);
  }

  /**
   * @param {string} layer
   * @param {string[]} places
   */
  trace(layer, places) {
    const outlines = places
      .flatMap((place) => this.regions.get(place) ?? [])
      .map(({ outline }) => `M${outline.join(" ")}Z`);
    byId(layer).setAttribute("d", outlines.join(""));
  }

  /** @param {{at?: string[], shade?: string}[]} options */
  light(options) {
    for (const shade of SHADES) {
      const places = options.flatMap((option) => (option.shade === shade && option.at) || []);
      this.trace(shade, places);
    }
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    byId("marks").replaceChildren(...marks.flatMap((mark) => drawn(mark, this.#centres(mark.places))));
  }

  /** @param {Overlay[]} overlays */
  offer(overlays) {
    this.trace("overlay", overlays.find(({ name }) => name === this.#overlay)?.places ?? []);
    const toggle = (/** @type {string} */ name) => {
      this.#overlay = name === this.#overlay ? "" : name;
      this.offer(overlays);
    };
    const buttons = overlays.map(({ name }) =>
      button(name, () => toggle(name), { ariaPressed: String(name === this.#overlay) }),
    );
    refill(byId("overlays"), buttons);
  }

  clear() {
    this.light([]);
    this.mark([]);
    this.offer([]);
    this.trace("held", []);
    this.describe = () => "";
    this.stopFilm();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#step(ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") this.touched(this.#cursor?.key ?? null);
    else if (event.key === "Escape") this.touched(null);
    else if (event.key === "+" || event.key === "=") this.camera.zoom(1.5);
    else if (event.key === "-") this.camera.zoom(1 / 1.5);
    else return;
    event.preventDefault();
  }

  /** @param {Point} way */
  #step([across, down]) {
    const regions = [...this.regions.values()];
    const from = this.#cursor?.centre;
    const cost = (/** @type {Region} */ { centre: [x, y] }) => {
      if (!from) return Infinity;
      const ahead = (x - from[0]) * across + (y - from[1]) * down;
      const aside = Math.abs((x - from[0]) * down + (y - from[1]) * across);
      return ahead > aside ? ahead + aside : Infinity;
    };
    const start = this.#cursor ?? regions.find(({ key }) => this.describe(key)) ?? regions[0];
    this.#cursor = regions.reduce((best, region) => (cost(region) < cost(best) ? region : best), start);
    if (!this.#cursor) return;
    if (!this.camera.sees(this.#cursor.centre)) this.camera.centre(this.#cursor.centre);
    this.trace("cursor", [this.#cursor.key]);
    byId("spoken").textContent = [...new Set([this.#cursor.name, this.describe(this.#cursor.key)])].join(
      ". ",
    );
  }
}
