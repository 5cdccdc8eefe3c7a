// The tab for results: each as a film, and a slider through them all.

import { button, byId, folded, make, words } from "./dom.js";
import { report } from "./table.js";

/** @import {Table} from "./table.js" */
/** @import {Desk} from "./types.js" */

const SETTLING = 120; // milliseconds for which the slider must rest before its turn is fetched

export class Turns {
  name = "Turns";
  offered = (/** @type {Desk} */ desk) => desk.steps.length > 1;
  /** @type {number | null} The first result that the reader has not seen. */
  #unseen = null;
  #index = 0;
  #filming = false;
  #timer = 0;

  /**
   * @param {Table} table
   * @param {() => Promise<void>} finished
   */
  constructor(table, finished) {
    this.table = table;
    this.slider = make("input", { type: "range", min: "0", ariaLabel: "Turn" });
    this.slider.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(
        () => table.inTurn(() => this.#show(this.slider.valueAsNumber, false)),
        SETTLING,
      );
    };
    this.toggle = button("Film", () => table.inTurn(() => this.#show(this.#index, !this.#filming)));
    const onward = () => (this.#index < this.#last ? this.#show(this.#index + 1, !stillness()) : finished());
    this.next = button("Next", () => table.inTurn(onward), { className: "go" });
  }

  get #last() {
    return this.table.desk.steps.length - 1;
  }

  /** @param {number} index */
  async announce(index) {
    this.#unseen = index;
    await this.table.open(this);
  }

  async open() {
    const unseen = this.#unseen;
    this.#unseen = null;
    await this.#show(unseen ?? this.#last, unseen !== null && !stillness());
  }

  async update() {
    await this.#show(Math.min(this.#index, this.#last), this.#filming);
  }

  /**
   * @param {number} index
   * @param {boolean} filming
   */
  async #show(index, filming) {
    const { table } = this;
    const step = table.desk.steps[index];
    const account = await table.account(step);
    if (index !== this.#index || !filming) table.board.stopFilm();
    this.#index = index;
    this.#filming = filming;
    table.head(account.title, account.score);
    table.showPicture(step);
    table.board.frame(account.action);
    table.board.offer(account.overlays);
    Object.assign(this.slider, {
      max: String(this.#last),
      value: String(index),
      ariaValueText: account.title,
    });
    this.toggle.ariaPressed = String(filming);
    this.toggle.disabled = index === 0;
    this.next.textContent = index < this.#last ? "Next" : "Continue";
    const details = account.details.length ? [folded("Orders and dice", account.details)] : [];
    table.fill(
      [words(account.story), ...details, folded("The board in words", account.board)],
      [this.slider, this.toggle, this.next],
    );
    byId("spoken").textContent = `${account.title}. ${words(account.story).textContent}`;
    if (filming && byId("cinema").hidden) this.#play(index, step).catch(report);
  }

  /**
   * The board stays up until the film has come.
   * @param {number} index
   * @param {number} step
   */
  async #play(index, step) {
    const reel = await this.table.film(step);
    if (this.table.view !== this || index !== this.#index || !this.#filming) return;
    if (!reel.size) {
      Object.assign(this.toggle, { disabled: true, ariaPressed: "false" });
      return;
    }
    this.table.board.playFilm(reel);
  }
}

const stillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
