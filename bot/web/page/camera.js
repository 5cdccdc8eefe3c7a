// Panning and zooming the map, by finger, mouse or wheel.

/** @import {Point} from "./types.js" */

const SLIP = 8; // pixels that a touch may wander and still be a touch
const MOST_SCALE = 1.6;
const BELOW = 48; // pixels by which the map can be dragged clear of the buttons at its foot

export class Camera {
  x = 0;
  y = 0;
  scale = 0;
  width = 1;
  height = 1;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #travelled = 0;

  /**
   * @param {HTMLElement} frame
   * @param {(x: number, y: number, scale: number) => void} moved
   * @param {(point: Point) => void} touched is given a point of the picture
   */
  constructor(frame, moved, touched) {
    this.frame = frame;
    this.moved = moved;
    frame.onpointerdown = (event) => {
      if (event.button) return;
      frame.setPointerCapture(event.pointerId);
      this.#travelled = this.#fingers.size ? Infinity : 0;
      this.#fingers.set(event.pointerId, this.#within(event));
    };
    frame.onpointermove = (event) => this.#drag(event);
    frame.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    frame.onpointerup = (event) => {
      const [x, y] = this.#within(event);
      if (this.#fingers.delete(event.pointerId) && this.#travelled < SLIP) {
        touched([(x - this.x) / this.scale, (y - this.y) / this.scale]);
      }
    };
    frame.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.#within(event));
    };
    new ResizeObserver(() => this.#settle()).observe(frame);
  }

  get #leastScale() {
    return Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height);
  }

  /** @returns {Point} */
  get #middle() {
    return [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #within(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = this.#within(event);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.#fingers.set(event.pointerId, to);
    this.#travelled += apart(from, to);
    if (other) {
      this.zoom(apart(to, other) / (apart(from, other) || 1), other);
    } else if (this.#travelled >= SLIP) {
      this.x += to[0] - from[0];
      this.y += to[1] - from[1];
      this.#settle();
    }
  }

  /**
   * @param {number} factor
   * @param {Point} about the point of the screen that stays still
   */
  zoom(factor, [x, y] = this.#middle) {
    const scale = Math.max(this.#leastScale, Math.min(this.scale * factor, MOST_SCALE));
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = scale;
    this.#settle();
  }

  /**
   * @param {Point} point of the picture, to put in the middle
   * @param {number} scale
   */
  centre([x, y], scale = this.scale) {
    this.scale = Math.max(scale, this.#leastScale);
    this.x = this.#middle[0] - x * this.scale;
    this.y = this.#middle[1] - y * this.scale;
    this.#settle();
  }

  /**
   * Start again with all of a picture of this size in view.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    this.centre([width / 2, height / 2], 0);
  }

  /**
   * @param {Point[]} points of the picture, to have all in view
   * @param {number} mostScale
   */
  fit(points, mostScale) {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = (this.frame.clientWidth - BELOW) / (right - left);
    const down = (this.frame.clientHeight - 2 * BELOW) / (bottom - top);
    const scale = Math.max(Math.min(across, down, mostScale), this.#leastScale);
    this.centre([(left + right) / 2, (top + bottom + BELOW / scale) / 2], scale);
  }

  /** @param {Point} point of the picture */
  sees([x, y]) {
    const [across, down] = [this.x + x * this.scale, this.y + y * this.scale];
    return (
      across > 0 && down > 0 && across < this.frame.clientWidth && down < this.frame.clientHeight - BELOW
    );
  }

  #settle() {
    this.scale = Math.max(this.scale, this.#leastScale);
    const spareAcross = this.frame.clientWidth - this.width * this.scale;
    const spareDown = this.frame.clientHeight - this.height * this.scale - BELOW;
    this.x = spareAcross > 0 ? spareAcross / 2 : Math.min(0, Math.max(this.x, spareAcross));
    this.y = spareDown > 0 ? spareDown / 2 : Math.min(0, Math.max(this.y, spareDown));
    this.moved(this.x, this.y, this.scale);
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
