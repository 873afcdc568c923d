// A table as charts, with their legend and the slider that folds a strip.
import { type Child, button, fill, h } from "../dom";
import { counted } from "../exact";
import type { View } from "../sheet";

import { LONGEST_SIDE, cellCount, valuesAt } from "./axes";
import { Chart } from "./chart";
import { TAP_SIZE, drawGrid, isByTouch } from "./grid";
import { Palette, css } from "./palette";
import { drawPlot } from "./plot";
import { type Cell, type Table, seenPeriod } from "./table";

const USUAL_FOLD = 20;
const LONGEST_FOLD = 100;

// The room beside a strip, for the labels of its rows.
const MARGIN = 50;

function shortestFold({ frame }: Table): number {
  return Math.ceil(cellCount(frame) / LONGEST_SIDE);
}

function usualFold(count: number, width: number): number {
  const usual = Math.max(USUAL_FOLD, 10 * Math.round(Math.sqrt(count) / 7));
  const tappable = Math.max(5, 5 * Math.floor((width - MARGIN) / TAP_SIZE / 5));
  return isByTouch() && usual === USUAL_FOLD ? Math.min(usual, tappable) : usual;
}

function legend(table: Table, palette: Palette): Child {
  const key = (cell: Cell, words: string, sign = palette.signOf(cell)) => {
    const swatch = h("span", { class: "swatch" }, sign);
    swatch.style.background = css(palette.colourOf(cell));
    swatch.style.color = palette.inkOf(cell);
    return h("span", {}, swatch, words);
  };
  const { cells, measure } = table;
  const keys = {
    outcome: () => [key(-1, "loses"), key(1, "wins"), cells.includes(0) && key(0, "draws")],
    grundy: () => [key(0, "loses"), palette.most > 0 && key(1, "or more wins")],
    score: () => [
      palette.least < 0 && key(palette.least, "loses", "−"),
      cells.includes(0) && key(0, "draws"),
      palette.most > 0 && key(palette.most, "wins", "+"),
    ],
  };
  return [
    "The player to move:",
    keys[measure](),
    cells.includes(null) && key(null, "not allowed"),
    h("span", {}, h("span", { class: "swatch present" }), "this position"),
  ];
}

export class Picture {
  private readonly legend = h("div", { class: "row legend" });
  private readonly plot: Chart;
  private readonly grid: Chart;
  private readonly slider = h("input", { type: "range", "aria-label": "Fold" });
  private readonly foldWords = h("output");
  private readonly hint = h("span", { class: "quiet" });
  private readonly folding = h(
    "div",
    { class: "row" },
    h("label", { class: "fold" }, "Fold", this.slider, this.foldWords),
    this.hint,
  );
  private readonly notes = h("div");
  readonly element = h("div");
  private shown?: { table: Table; palette: Palette };
  private present?: number;
  private width = 0;

  constructor(
    private readonly view: () => View,
    private readonly viewChanged: () => void,
    open: (cell: number) => void,
    private readonly finish: () => void,
  ) {
    this.plot = new Chart((cell) => this.describe(cell), open);
    this.grid = new Chart((cell) => this.describe(cell), open);
    fill(this.element, this.legend, this.plot.element, this.folding, this.grid.element, this.notes);
    this.slider.oninput = () => this.foldAt(this.slider.valueAsNumber);
    window.addEventListener("theme", () => this.shown && this.show(this.shown.table));
    new ResizeObserver(() => {
      if (this.element.clientWidth !== this.width) requestAnimationFrame(() => this.draw());
    }).observe(this.element);
  }

  show(table: Table): void {
    const palette = new Palette(table);
    this.shown = { table, palette };
    const isStrip = table.frame.axes.length === 1;
    const missing = cellCount(table.frame) - table.cells.length;
    const period = isStrip && missing === 0 ? seenPeriod(table.cells, LONGEST_FOLD) : undefined;
    this.folding.hidden = !isStrip;
    this.plot.element.hidden = !isStrip || table.measure === "outcome";
    fill(this.legend, legend(table, palette));
    fill(
      this.hint,
      period === undefined || period === 1
        ? "A period shows as stripes."
        : [
            `It seems to repeat every ${period}. That is seen, not proved. `,
            this.foldButton(period, shortestFold(table)),
          ],
    );
    fill(
      this.notes,
      h(
        "p",
        { class: "quiet" },
        missing > 0 && `Blank, as not worked out: ${counted(missing, "cell")}. `,
        table.isCut && missing > 0 && [button("Work them out", this.finish), " "],
        "Point at a cell for its value, and click to open that position.",
      ),
    );
    this.draw();
  }

  markPresent(cell: number | undefined): void {
    this.present = cell;
    for (const chart of [this.plot, this.grid]) chart.markPresent(cell);
  }

  /** A long strip has too many rows at a short period, and a multiple shows the same stripes. */
  private foldButton(period: number, shortest: number): HTMLElement {
    const fold = Math.ceil(shortest / period) * period;
    const label = fold === period ? `${fold}` : `${fold}, a multiple of ${period}`;
    return button(`Fold at ${label}`, () => this.foldAt(fold));
  }

  private foldAt(fold: number): void {
    this.view().fold = fold;
    this.viewChanged();
    this.draw();
  }

  private draw(): void {
    this.width = this.element.clientWidth;
    if (!this.shown || this.width === 0) return;
    const { table, palette } = this.shown;
    const count = cellCount(table.frame);
    const shortest = shortestFold(table);
    const longest = Math.min(count, Math.max(LONGEST_FOLD, 2 * Math.ceil(Math.sqrt(count))));
    const fold = Math.max(
      shortest,
      Math.min(longest, this.view().fold ?? usualFold(count, this.width)),
    );
    Object.assign(this.slider, { min: shortest, max: longest, value: fold });
    this.foldWords.textContent = `${fold} in a row`;
    const over = table.frame.axes.map(({ name }) => name).join(" and ");
    this.grid.draw(`Picture over ${over}`, (pen) => drawGrid(pen, table, palette, fold));
    if (!this.plot.element.hidden)
      this.plot.draw(`Plot over ${over}`, (pen) => drawPlot(pen, table, palette));
    this.markPresent(this.present);
  }

  private describe(cell: number): string {
    if (!this.shown) return "";
    const { table, palette } = this.shown;
    const words = valuesAt(table.frame, cell).map(
      (value, i) => `${table.frame.axes[i]?.name ?? ""}=${value}`,
    );
    return `${words.join(" ")}: ${palette.wordsOf(table.cells[cell])}`;
  }
}
