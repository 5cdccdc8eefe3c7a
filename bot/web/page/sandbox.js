// The tab for guessing the enemy's orders, and playing the turn with practice dice.

import { button, make, tell, words } from "./dom.js";
import { orderBox } from "./orders.js";
import { Picker } from "./picker.js";
import { ask, blobOf } from "./server.js";

/** @import {Table} from "./table.js" */
/** @import {Desk, Drafted, Words} from "./types.js" */

export class Sandbox {
  name = "Sandbox";
  offered = (/** @type {Desk} */ desk) => desk.drafted.can.includes("practise");
  /** @type {string[]} */
  #guess = [];
  #step = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.picker = new Picker(table.board, table.whenConnected, (path) => this.#try({ path }));
    const press = (/** @type {() => object} */ trial) => () => table.whenConnected(() => this.#try(trial()));
    const { box } = orderBox((text) => {
      box.value = "";
      press(() => ({ guess: [...this.#guess, text] }))();
    });
    box.placeholder = "Or type their orders";
    const undo = button(
      "Undo",
      press(() => ({ guess: this.#guess.slice(0, -1) })),
    );
    const play = press(() => ({ play: true }));
    this.play = button("Play it", play, { className: "go wide" });
    this.guessing = [box, undo, button("Play it", play, { className: "go" })];
    this.played = [
      button(
        "Back",
        press(() => ({ draw: true })),
        { className: "wide" },
      ),
      button("Roll again", play, { className: "go" }),
    ];
  }

  async open() {
    if (this.#step !== this.table.step) this.#guess = [];
    this.#step = this.table.step;
    await this.#try({ draw: true });
    await this.table.lookOver(this.picker.pieces);
  }

  /** @param {string | null} place */
  touch(place) {
    return this.picker.touch(place);
  }

  /** @param {{path?: string[], guess?: string[], draw?: boolean, play?: boolean}} trial */
  async #try(trial) {
    const { table } = this;
    /** @type {{task: string, action: string[], guess: string[], drafted: Drafted, told: Words, picture: string}} */
    const tried = await ask("try", { guess: this.#guess, ...trial });
    this.#guess = tried.guess;
    if (tried.picture) await table.board.show(blobOf(tried.picture));
    tell(tried.told);
    if (trial.play) {
      this.picker.first = this.picker.menu = null;
      table.board.clear();
      table.board.frame(tried.action);
      table.fill(
        [make("p", { className: "note" }, "The real turn has its own dice. Nothing here is saved.")],
        this.played,
      );
      return;
    }
    this.picker.take(tried.drafted);
    table.board.mark(tried.drafted.marks);
    table.fill(
      [make("p", { className: "note" }, tried.task), ...this.picker.draw(), words(tried.drafted.orders)],
      tried.drafted.first ? this.guessing : [this.play],
    );
  }
}
