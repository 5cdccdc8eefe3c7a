// The tab for the reader's briefing and the rules.

import { byId, folded } from "./dom.js";
import { ask } from "./server.js";

/** @import {Table} from "./table.js" */
/** @import {Words} from "./types.js" */

export class Rules {
  name = "Rules";
  offered = () => true;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  async open() {
    byId("panel").classList.add("tall");
    this.table.showPicture(this.table.desk.showing);
    /** @type {Record<string, Words>} */
    const pages = await ask("guide");
    const sections = Object.entries(pages).map(([title, page]) => folded(title, page));
    sections[0].open = true;
    this.table.fill(sections, []);
  }
}
