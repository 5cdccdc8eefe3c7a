// The tab for giving orders. A spectator gets it too, with nothing to press.

import { button, folded, make, tell, words } from "./dom.js";
import { Picker } from "./picker.js";
import { ask, link } from "./server.js";

/** @import {Table} from "./table.js" */
/** @import {Desk, Outcome} from "./types.js" */

/**
 * A box that sends with Enter, and its button.
 * @param {(text: string) => void} send
 */
export function orderBox(send) {
  const box = make("textarea", {
    rows: 1,
    ariaLabel: "Typed orders",
    enterKeyHint: "send",
    autocapitalize: "off",
  });
  const submit = () => box.value.trim() && send(box.value);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  };
  return { box, send: button("Send", submit) };
}

export class Orders {
  get name() {
    return this.table.desk.spectating ? "Game" : "Orders";
  }
  offered = () => true;
  sending = "";
  /** @type {string[]} The orders that the buttons under a question would give. */
  offers = [];

  /**
   * @param {Table} table
   * @param {(desk: Desk) => Promise<void>} arrived
   * @param {boolean} shared whether two people are at this screen
   */
  constructor(table, arrived, shared) {
    this.table = table;
    this.arrived = arrived;
    this.shared = shared;
    this.key = `${table.desk.game} ${table.desk.seat}`;
    this.picker = new Picker(table.board, table.whenConnected, (path, opens) => this.#follow(path, opens));
    const { box, send } = orderBox((text) => this.#press("type", text));
    this.box = box;
    box.placeholder = "Or type";
    box.value = sessionStorage.getItem(`typed ${this.key}`) ?? "";
    box.oninput = () => this.#keepTyped();
    this.buttons = {
      erase: button("✕", () => this.#erase(), { ariaLabel: "Empty the box" }),
      send,
      undo: button("Undo", () => this.#press("undo")),
      suggest: button("Suggest", () => this.#press("suggest")),
      ready: button("Ready", () => this.#press("ready"), { className: "go" }),
      unready: button("Not ready", () => this.#press("unready")),
      pass: button("Pass screen", () => location.reload(), { className: "go" }),
    };
  }

  #erase() {
    this.box.value = "";
    this.#keepTyped();
  }

  #keepTyped() {
    sessionStorage.setItem(`typed ${this.key}`, this.box.value);
    const { can } = this.table.desk.drafted;
    const typing = Boolean(this.box.value.trim());
    for (const [name, element] of Object.entries(this.buttons))
      element.hidden = typing || !can.includes(name);
    this.buttons.send.hidden = this.buttons.erase.hidden = !typing;
    this.buttons.suggest.hidden ||= can.includes("undo");
    this.buttons.pass.hidden = !this.shared || this.table.desk.awaited;
  }

  async open() {
    await this.update();
    await this.table.lookOver(this.picker.pieces);
  }

  async update() {
    this.picker.take(this.table.desk.drafted);
    await this.#draw();
  }

  /** @param {string | null} place */
  touch(place) {
    return this.picker.touch(place);
  }

  async #draw() {
    const { table } = this;
    const { drafted, status, showing } = table.desk;
    table.showPicture(showing, drafted.first ? drafted.placing : null);
    table.board.mark(drafted.marks);
    const account = await table.account(showing);
    table.board.offer(account.overlays);
    const [prompt, ...rows] = this.picker.draw();
    const choosing = table.desk.awaited || this.picker.path.length > 0;
    const menu = prompt ? [prompt, words(drafted.forecast), ...rows] : [];
    const news = prompt ? [] : [words(account.story)];
    const top = choosing
      ? [...menu, words(drafted.orders), words(status)]
      : [words(status), ...news, words(drafted.orders), ...menu];
    if (table.desk.steps.length === 1 && !this.picker.path.length) top.unshift(words(table.desk.goal));
    if (drafted.example) {
      top.push(
        make("p", { className: "note" }, "You can type orders, such as ", make("code", {}, drafted.example)),
      );
    }
    this.#keepTyped();
    const actions = drafted.can.includes("type") ? [this.box, ...Object.values(this.buttons)] : [];
    table.fill([...top, folded("The board in words", account.board)], actions, drafted.warnings);
  }

  /**
   * @param {string[]} path
   * @param {boolean} opens
   */
  async #follow(path, opens) {
    if (!opens) return this.#act({ kind: "pick", path });
    this.picker.menu = path.length ? await ask("menu", { path }) : this.picker.first;
    tell([]);
    return this.#draw();
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #press(kind, text = "") {
    if (kind === "type" && text === this.sending) return; // a second Enter, before the first is answered
    if (kind === "type" && !link.lost) this.sending = text;
    this.table.whenConnected(() => this.#act({ kind, text, path: this.picker.path }));
    this.table.inTurn(async () => {
      this.sending = "";
    });
  }

  /** @param {{kind: string, path: string[], text?: string}} what */
  async #act(what) {
    const first = { ...what, step: this.table.step };
    const again = { ...first, draft_stamp: this.table.desk.draft_stamp };
    sessionStorage.setItem(`unsent ${this.key}`, JSON.stringify(again));
    await this.#send(first, again);
  }

  /** For an order that was on its way when the page was reloaded. */
  async sendUnsent() {
    const unsent = JSON.parse(sessionStorage.getItem(`unsent ${this.key}`) ?? "null");
    if (unsent) await this.#send(unsent, unsent);
  }

  /**
   * @param {{text?: string}} first
   * @param {object} again
   */
  async #send(first, again) {
    /** @type {{outcome: Outcome, desk: Desk}} */
    const { outcome, desk } = await ask("act", first, again).finally(() =>
      sessionStorage.removeItem(`unsent ${this.key}`),
    );
    const wasAnOption = this.offers.includes(first.text ?? "");
    if (outcome.taken && (this.box.value === first.text || wasAnOption)) this.box.value = "";
    this.offers = outcome.options.map(({ text }) => text);
    const answers = outcome.options.map(({ label, text }) => button(label, () => this.#press("type", text)));
    tell(outcome.told, answers);
    const known = new Set(this.table.desk.drafted.marks.flatMap(({ places }) => places));
    await this.arrived(desk);
    const marked = desk.drafted.marks.flatMap(({ places }) => places);
    if (first.text) this.table.board.glanceAt(marked.filter((place) => !known.has(place)).reverse());
  }
}
