// Finding whose page this is: from a link, or on one's own machine by asking.

import { button, byId, cover, make, words } from "./dom.js";
import { ask, link, Refusal } from "./server.js";

/**
 * @typedef {object} Local
 * @property {{name: string, secret: string, awaited: boolean}[]} seats
 * @property {{key: string, title: string, sides: Record<string, string>, settings: Record<string, Record<string, string>>}[]} games
 * @property {Record<string, string>} opponents
 */

/** @returns {Promise<boolean>} whether two people share this screen */
export async function takeSeat() {
  if (location.hash) {
    sessionStorage.setItem("secret", location.hash.slice(1).replace(/[^\w-]/g, ""));
    history.replaceState(null, "", location.pathname); // so that it is not copied or shared with the address
  }
  addEventListener("hashchange", () => location.reload());
  link.secret = sessionStorage.getItem("secret") ?? "";
  if (link.secret) return false;
  /** @type {Local} */
  const local = await ask("seats");
  Object.assign(byId("new-game"), { hidden: false, onclick: () => offerNewGame(local) });
  const shared = local.seats.length > 1;
  link.secret = shared ? await whoIsThere(local) : local.seats[0].secret;
  return shared;
}

/**
 * @param {Local} local
 * @returns {Promise<string>}
 */
function whoIsThere({ seats }) {
  return new Promise((chosen) => {
    const buttons = seats.map(({ name, secret, awaited }) =>
      button(awaited ? `${name}, to move` : name, () => chosen(secret), {
        type: "submit",
        className: awaited ? "go" : "",
      }),
    );
    cover([
      make("h2", {}, "Who has the screen?"),
      make("p", {}, "The other player should look away."),
      ...buttons,
    ]);
  });
}

/**
 * @param {HTMLSelectElement} list
 * @param {Record<string, string>} labels by value
 */
function stock(list, labels) {
  list.replaceChildren(...Object.entries(labels).map(([value, label]) => make("option", { value }, label)));
}

/** @param {Local} local */
function offerNewGame({ games, opponents }) {
  const lists = {
    Game: make("select"),
    Side: make("select"),
    Opponent: make("select"),
  };
  stock(lists.Game, Object.fromEntries(games.map(({ key, title }) => [key, title])));
  stock(lists.Opponent, opponents);
  lists.Opponent.value = "recruit";
  const options = make("div", { className: "options" });
  const fit = () => {
    const { settings, sides } = games[lists.Game.selectedIndex];
    const fields = Object.entries(settings).map(([name, choices]) => {
      const list = make("select", { name });
      stock(list, { "": "Standard", ...choices });
      return make("label", {}, name[0].toUpperCase() + name.slice(1), list);
    });
    options.replaceChildren(...fields);
    stock(lists.Side, sides);
  };
  lists.Game.onchange = fit;
  fit();
  const note = make("div", { className: "note", role: "status" }, "This ends the game that you are playing.");
  const start = async () => {
    const chosen = [...options.querySelectorAll("select")].filter(({ value }) => value);
    const settings = Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
    try {
      await ask("seats", {
        start: { game: lists.Game.value, settings, side: lists.Side.value, opponent: lists.Opponent.value },
      });
      location.reload();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      note.replaceChildren(words(error.words));
    }
  };
  const [game, ...rest] = Object.entries(lists).map(([label, list]) => make("label", {}, label, list));
  const buttons = [button("Start", start, { className: "go" }), make("button", {}, "Cancel")];
  cover([make("h2", {}, "New game"), game, options, ...rest, note, ...buttons], true);
}
