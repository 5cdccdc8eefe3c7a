// Drawing a draft's arrows and discs.

import { apart } from "./camera.js";

/** @import {Mark, Point} from "./types.js" */

const WIDTH = 11;
const HEAD = 34;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} along
 * @param {number} aside
 * @returns {Point}
 */
function toward(from, to, along, aside = 0) {
  const [x, y] = [(to[0] - from[0]) / apart(from, to), (to[1] - from[1]) / apart(from, to)];
  return [from[0] + x * along - y * aside, from[1] + y * along + x * aside];
}

/**
 * @param {Point[]} points
 * @param {string} colour
 * @param {boolean} dotted
 */
function arrow(points, colour, dotted) {
  const [before, end] = points.slice(-2);
  const clearance = Math.min(apart(before, end) / 5, 40); // so that it hides no piece
  const tip = toward(end, before, clearance);
  const line = [
    toward(points[0], points[1], clearance),
    ...points.slice(1, -1),
    toward(tip, before, HEAD / 2),
  ].join(" ");
  const head = [tip, toward(tip, before, HEAD, HEAD / 2), toward(tip, before, HEAD, -HEAD / 2)].join(" ");
  const stroke = { points: line, fill: "none", "stroke-dasharray": dotted ? "1 24" : "none" };
  return [
    shape("polyline", { ...stroke, stroke: "white", "stroke-width": WIDTH + 8 }),
    shape("polygon", { points: head, fill: colour, stroke: "white", "stroke-width": 4 }),
    shape("polyline", { ...stroke, stroke: colour, "stroke-width": WIDTH }),
  ];
}

/**
 * @param {Point} centre
 * @param {string} colour
 * @param {string} text
 */
function disc([x, y], colour, text) {
  const letter = shape("text", { x, y, fill: colour, "font-size": 28 });
  letter.textContent = text;
  return [shape("circle", { cx: x, cy: y, r: 21, fill: "white", stroke: colour, "stroke-width": 5 }), letter];
}

/**
 * @param {Mark} mark
 * @param {Point[]} points the centres of its places
 */
export function drawn(mark, points) {
  const colour = `rgb(${mark.colour.join(" ")})`;
  if (mark.kind === "disc") return points.flatMap((point) => disc(point, colour, mark.text));
  return arrow(points, colour, mark.kind === "later");
}
