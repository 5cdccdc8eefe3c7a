// Opening the page, and keeping it up to date. It knows no game's rules.

import { tell } from "./dom.js";
import { Orders } from "./orders.js";
import { Paint } from "./paint.js";
import { Rules } from "./rules.js";
import { Sandbox } from "./sandbox.js";
import { takeSeat } from "./seats.js";
import { ask, pause, Refusal } from "./server.js";
import { report, Table } from "./table.js";
import { Turns } from "./turns.js";

/** @import {Desk} from "./types.js" */

const AFTER_A_FAULT = 2000;

async function start() {
  const shared = await takeSeat();
  const [desk, survey] = await Promise.all([ask("desk"), ask("survey")]);
  const table = new Table(desk);
  const orders = new Orders(table, arrived, shared);
  const turns = new Turns(table, () => table.open(orders));
  table.views = [orders, turns, new Sandbox(table), new Rules(table), new Paint(table)];
  table.board.setUp(survey);

  /** @param {Desk} latest */
  async function arrived(latest) {
    const key = `seen ${latest.game} ${latest.seat}`;
    const seen = latest.steps.indexOf(Number(localStorage.getItem(key)));
    table.desk = latest;
    localStorage.setItem(key, String(table.step));
    table.drawFrame();
    if (seen >= 0 && seen < latest.steps.length - 1 && table.view !== turns) {
      await turns.announce(seen + 1);
    } else if (table.view?.offered(latest)) {
      await table.view.update?.();
    } else {
      await table.open(orders);
    }
  }

  async function refresh() {
    const step = table.step;
    /** @type {Desk} */
    const latest = await ask("desk", { path: orders.picker.path });
    if (latest.stamp === table.desk.stamp) return;
    if (latest.steps.at(-1) !== step) {
      latest.drafted.menu = null;
      tell([]);
    }
    await arrived(latest);
  }

  await table.inTurn(() => arrived(desk));
  table.inTurn(() => orders.sendUnsent());
  for (;;) {
    const { stamp } = table.desk;
    try {
      // After a lost connection it asks with no stamp, which is answered at once and so shows that the bot is back.
      const { changed } = await ask("wait", { stamp }, { stamp: "" });
      if (changed) await table.inTurn(async () => (table.desk.stamp === stamp ? refresh() : undefined));
      if (changed && table.desk.stamp === stamp) await pause(AFTER_A_FAULT);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) throw error;
      await pause(AFTER_A_FAULT);
    }
  }
}

start().catch(report);
