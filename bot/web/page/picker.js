// A game's menu, as lit places on the map and rows of buttons.

import { button, byId, make, words } from "./dom.js";

/** @import {Board} from "./map.js" */
/** @import {Drafted, Menu, Option} from "./types.js" */

const MOST_PLACE_BUTTONS = 5;

/** @param {Menu | null} menu */
const optionsOf = (menu) => Object.values(menu?.groups ?? {}).flat();

export class Picker {
  /** @type {Menu | null} */
  first = null;
  /** @type {Menu | null} */
  menu = null;

  /**
   * @param {Board} board
   * @param {(task: () => Promise<void>) => void} inTurn
   * @param {(path: string[], opens: boolean) => Promise<void>} follow
   */
  constructor(board, inTurn, follow) {
    this.board = board;
    this.inTurn = inTurn;
    this.follow = follow;
  }

  get path() {
    return this.menu?.path ?? [];
  }

  get pieces() {
    return optionsOf(this.first).flatMap((option) => option.at ?? []);
  }

  /** @param {Drafted} drafted */
  take({ first, menu }) {
    this.first = first;
    this.menu = menu?.path.length ? menu : first;
  }

  /**
   * The open menu has first claim on a place. Failing that, a touch picks something else up, or lets go.
   * @param {string | null} place
   * @returns {[Menu, Option] | null}
   */
  #at(place) {
    for (const menu of [this.menu, this.first]) {
      const option = optionsOf(menu).find(({ at }) => place && at?.includes(place));
      if (menu && option) return [menu, option];
    }
    return null;
  }

  /** @param {string | null} place */
  async touch(place) {
    const found = this.#at(place);
    if (found && !(found[0] === this.first && this.path[0] === found[1].token)) await this.#choose(...found);
    else if (this.menu) await this.follow([], true);
  }

  /**
   * @param {Menu} menu
   * @param {Option} option
   */
  async #choose(menu, option) {
    if (option.at) this.board.trace("held", option.at);
    await this.follow([...menu.path, option.token], Boolean(option.opens));
    const lit = optionsOf(this.menu).flatMap(({ at, shade }) => (shade && at) || []);
    if (option.opens) this.board.lookAt(this.menu?.held.length ? this.menu.held : lit);
    byId("scroller").scrollTop = 0;
  }

  /** Lights the map, and gives the prompt and then the rows. */
  draw() {
    const { menu, board } = this;
    board.light(optionsOf(menu));
    board.trace("held", menu?.held ?? []);
    board.describe = (place) => {
      const option = this.#at(place)?.[1];
      return option
        ? [option.label, option.about, option.shade === "near" && "in reach"].filter(Boolean).join(", ")
        : "";
    };
    if (!menu) return [];
    const prompt = make("div", { className: "row tight" }, words(menu.prompt));
    if (menu.path.length) prompt.append(button("Back", () => this.inTurn(() => this.follow([], true))));
    const places = optionsOf(menu).filter((option) => option.at);
    const listed = places.length > MOST_PLACE_BUTTONS ? places : [];
    const rows = Object.entries(menu.groups).map(([title, options]) => {
      const shown = options.filter((option) => !(listed.length && option.at));
      return shown.length ? [this.#row(menu, title, shown)] : [];
    });
    return [prompt, ...rows.flat(), ...(listed.length ? [this.#list(menu, listed)] : [])];
  }

  /**
   * @param {Menu} menu
   * @param {string} title
   * @param {Option[]} options
   */
  #row(menu, title, options) {
    const buttons = options.map((option) => {
      const element = button(option.label, () => this.inTurn(() => this.#choose(menu, option)));
      if (option.chosen) element.ariaPressed = "true";
      if (option.about) element.append(make("small", {}, option.about));
      return element;
    });
    const row = make("div", { className: "row" }, ...buttons);
    if (Object.keys(menu.groups).length === 1) return row;
    return make(
      "div",
      { className: "choices", role: "group", ariaLabel: title },
      make("span", {}, title),
      row,
    );
  }

  /**
   * For whoever cannot point.
   * @param {Menu} menu
   * @param {Option[]} options
   */
  #list(menu, options) {
    const entry = (/** @type {Option} */ { label, about }) =>
      make("option", {}, about ? `${label}: ${about}` : label);
    const list = make("select", { ariaLabel: "A place, from a list" }, entry(options[0]));
    // Laying out hundreds of entries would slow every touch, so they wait until the list is used.
    list.onfocus = list.onpointerdown = () => list.append(...options.slice(list.length).map(entry));
    const choose = () => {
      const option = options[list.selectedIndex];
      this.inTurn(() => this.#choose(menu, option));
    };
    return make("div", { className: "row tight" }, list, button("Choose", choose));
  }
}
