// The tab for painting a scenario, and downloading its file.

import { button, make, plain, tell, words } from "./dom.js";
import { ask, blobOf } from "./server.js";

/** @import {Table} from "./table.js" */
/** @import {Desk, Words} from "./types.js" */

export class Paint {
  name = "Paint";
  offered = (/** @type {Desk} */ desk) => Object.keys(desk.brushes).length > 0;
  /** @type {{name: string, file: string, faults: Words, unfinished: string[], picture: string} | undefined} */
  #painted;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.key = `strokes ${table.desk.game}`;
    /** @type {[brush: string, place: string][]} */
    this.strokes = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
    this.brush = Object.keys(table.desk.brushes)[0];
    this.title = make("input", {
      ariaLabel: "The scenario's title",
      placeholder: "Its title",
      maxLength: 40,
    });
    this.actions = [
      this.title,
      button("Undo", () => table.whenConnected(() => this.#paint(this.strokes.slice(0, -1)))),
      button("Download", () => table.whenConnected(() => this.#download()), { className: "go" }),
    ];
  }

  open() {
    this.table.board.camera.zoom(0);
    return this.#paint(this.strokes);
  }

  /** @param {string | null} place */
  async touch(place) {
    if (!place) return;
    this.table.board.trace("held", [place]);
    await this.#paint([...this.strokes, [this.brush, place]]);
  }

  /** @param {[string, string][]} strokes */
  async #paint(strokes) {
    const painted = await ask("paint", { title: this.title.value, strokes });
    this.#painted = painted;
    this.strokes = strokes;
    sessionStorage.setItem(this.key, JSON.stringify(strokes));
    await this.table.board.show(blobOf(painted.picture));
    this.table.board.trace("held", painted.unfinished);
    tell([]);
    this.#draw();
  }

  #draw() {
    const brushes = Object.entries(this.table.desk.brushes).map(([brush, label]) => {
      const choose = () => {
        this.brush = brush;
        this.#draw();
      };
      return button(label, choose, { ariaPressed: String(brush === this.brush) });
    });
    const faults = this.#painted?.faults ?? [];
    this.table.fill(
      [
        make(
          "p",
          { className: "note" },
          "Paint a new scenario over this one. The game itself is not changed.",
        ),
        make("div", { className: "row" }, ...brushes),
        words(faults.length ? [] : plain("✅ It can be played.")),
      ],
      this.actions,
      faults.length ? [...plain("⚠️ It cannot be played yet."), ...faults] : [],
    );
  }

  async #download() {
    await this.#paint(this.strokes);
    if (!this.#painted) return;
    const href = URL.createObjectURL(new Blob([this.#painted.file]));
    make("a", { href, download: this.#painted.name }).click();
    tell(plain(`Saved as ${this.#painted.name}. An umpire adds it to a server with /scenario.`));
  }
}
