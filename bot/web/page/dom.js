// Making elements. Text only ever goes in as text.

/** @import {Words} from "./types.js" */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/** @param {[string, string]} run */
function styled([style, text]) {
  if (style === "time") {
    const moment = new Date(1000 * Number(text));
    return moment.toLocaleString([], {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
  }
  return style === "strong" || style === "em" || style === "code" ? make(style, {}, text) : text;
}

/** @param {Words} blocks */
export function words(blocks) {
  const lines = blocks.map(([kind, runs]) => make("p", { className: kind }, ...runs.map(styled)));
  return make("div", { className: "words" }, ...lines);
}

/**
 * @param {string} text
 * @returns {Words}
 */
export const plain = (text) => [["text", [["", text]]]];

/**
 * @param {string} title
 * @param {Words} blocks
 */
export const folded = (title, blocks) => make("details", {}, make("summary", {}, title), words(blocks));

/**
 * Replace an element's children, keeping the keyboard's place.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...children);
  if (focused instanceof HTMLElement) {
    const same = [...parent.querySelectorAll("button")].find(
      (each) => each.textContent === focused.textContent,
    );
    (focused.isConnected ? focused : (same ?? byId("scroller"))).focus({ preventScroll: true });
  }
}

/**
 * Say what became of the last thing that was done.
 * @param {Words} blocks
 * @param {Node[]} buttons
 */
export function tell(blocks, buttons = []) {
  const row = buttons.length ? [make("div", { className: "row" }, ...buttons)] : [];
  byId("told").replaceChildren(...(blocks.length ? [words(blocks), ...row] : []));
  if (blocks.length) byId("scroller").scrollTop = 0;
}

/**
 * Cover the page until the returned dialog is closed.
 * @param {Node[]} children
 * @param {boolean} closable
 */
export function cover(children, closable = false) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  dialog.replaceChildren(make("form", { method: "dialog" }, ...children));
  dialog.oncancel = closable ? null : (event) => event.preventDefault();
  dialog.showModal();
  return dialog;
}
