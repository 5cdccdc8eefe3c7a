// What the tabs share: the game as it stands, the map, and a queue that does one thing at a time.

import { button, byId, cover, make, plain, refill, tell, words } from "./dom.js";
import { Board } from "./map.js";
import { link, Refusal, remembering } from "./server.js";

/** @import {Account, Desk, View, Words} from "./types.js" */

const DEAD_LINK = 401;

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) {
    tell(plain("Something went wrong on this page. Your saved orders are safe, so reload it."));
    throw error;
  }
  if (error.status === DEAD_LINK) cover([make("h2", {}, "Sealed Orders"), words(error.words)]);
  else tell(error.words);
}

export class Table {
  /** @type {View[]} */
  views = [];
  /** @type {View | undefined} */
  view;
  #queue = Promise.resolve();
  #remembered = remembering(40);

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.board = new Board((place) => this.whenConnected(async () => this.view?.touch?.(place)));
  }

  get step() {
    return this.desk.steps[this.desk.steps.length - 1];
  }

  /** So that a quick second touch is read against what the first one opened. */
  inTurn = (/** @type {() => Promise<void>} */ task) => {
    this.#queue = this.#queue.then(task).catch(report).catch(console.error);
    return this.#queue;
  };

  /** A touch is dropped, and not saved up, while its effect could not be seen or once its turn has gone. */
  whenConnected = (/** @type {() => Promise<void>} */ task) => {
    const step = this.step;
    if (!link.lost) this.inTurn(async () => (step === this.step ? task() : undefined));
  };

  /** What a step shows can change only as the game moves on or ends, when fog lifts. */
  #ofStep(/** @type {string} */ what, /** @type {object} */ body) {
    return this.#remembered(what, { ...body, now: [this.step, this.desk.label] });
  }

  /**
   * @param {number} step
   * @returns {Promise<Account>}
   */
  account(step) {
    return this.#ofStep("account", { step });
  }

  /**
   * @param {number} step
   * @returns {Promise<Blob>}
   */
  film(step) {
    return this.#ofStep("film", { step });
  }

  /**
   * @param {number} step
   * @param {string[] | null} placing the orders that it shows, if it is for giving orders on
   */
  showPicture(step, placing = null) {
    this.board.show(this.#ofStep("picture", { step, for_orders: Boolean(placing), placing })).catch(report);
  }

  /** @param {string[]} pieces the places to look at, if the game names none */
  async lookOver(pieces) {
    const { action } = await this.account(this.desk.showing);
    if (action.length) this.board.frame(action);
    else this.board.lookAt(pieces);
  }

  /** @param {View} view */
  async open(view) {
    this.view = view;
    this.board.clear();
    this.fill([], []);
    byId("panel").classList.remove("tall");
    byId("scroller").scrollTop = 0;
    this.drawFrame();
    await view.open();
  }

  /**
   * @param {Node[]} content
   * @param {Node[]} actions
   * @param {Words} warnings which stay in sight, beside the actions
   */
  fill(content, actions, warnings = []) {
    refill(byId("content"), content);
    byId("warnings").replaceChildren(words(warnings));
    // A box that is taken out of the page and put back closes a phone's keyboard.
    const shown = [...byId("actions").children];
    if (shown.length !== actions.length || shown.some((each, index) => each !== actions[index])) {
      refill(byId("actions"), actions);
    }
  }

  /**
   * @param {string} label
   * @param {Words} score
   */
  head(label, score) {
    byId("label").textContent = label;
    byId("score").replaceChildren(words(score));
  }

  drawFrame() {
    const { desk } = this;
    this.head(desk.label, desk.score);
    byId("seat").textContent = desk.seat;
    document.title = `${desk.awaited ? "● " : ""}${desk.label} · ${words(desk.title).textContent} · Sealed Orders`;
    const tabs = this.views
      .filter((view) => view.offered(desk))
      .map((view) => {
        const choose = () => {
          tell([]);
          this.inTurn(() => this.open(view));
        };
        return button(view.name, choose, { ariaCurrent: String(view === this.view) });
      });
    refill(byId("tabs"), tabs);
  }
}
