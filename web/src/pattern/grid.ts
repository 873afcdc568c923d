// Cells in rows: a strip that is folded like lines of text, or a map whose second axis runs up.
import { cellCount } from "./axes";
import { type Box, FONT, type Geometry, type Pen, roundStep, ticks } from "./chart";
import { type Palette, css } from "./palette";
import type { Table } from "./table";

const LARGEST_CELL = 40;
const STRIP_HEIGHT = 300;
const MAP_HEIGHT = 500;
const FOOT = 36;
const TOP = 20;
const SMALLEST_LINED = 6;
const SMALLEST_SIGNED = 9;

export const TAP_SIZE = 24;
// For a finger, a strip may be this much taller than for a pointer.
const TALLEST_TO_TAP = 2000;

export const isByTouch = () => matchMedia("(pointer: coarse), (max-width: 860px)").matches;

class Grid implements Geometry {
  readonly count: number;
  readonly up: number;
  readonly rows: number;
  readonly area: Box;
  readonly cellWidth: number;
  readonly cellHeight: number;

  constructor(
    table: Table,
    readonly columns: number,
    readonly isMap: boolean,
    left: number,
    room: number,
  ) {
    this.count = cellCount(table.frame);
    this.rows = Math.ceil(this.count / columns);
    this.up = isMap ? columns : -columns;
    // Whole pixels keep the cells equal.
    const fit = (size: number) => Math.min(LARGEST_CELL, size > 3 ? Math.floor(size) : size);
    const width = fit(room / columns);
    const height = Math.min(
      fit((isMap ? MAP_HEIGHT : STRIP_HEIGHT) / this.rows),
      isMap && this.rows * 4 < columns ? LARGEST_CELL : width,
    );
    const isTapped = !isMap && isByTouch() && this.rows * TAP_SIZE <= TALLEST_TO_TAP;
    this.cellHeight = isTapped ? Math.max(height, TAP_SIZE) : height;
    this.cellWidth = isMap && columns * 4 >= this.rows ? Math.min(width, this.cellHeight) : width;
    this.area = {
      x: left,
      y: TOP,
      width: this.cellWidth * columns,
      height: this.cellHeight * this.rows,
    };
  }

  /** Of a row, counted from the top; and the other way round. */
  line(row: number): number {
    return this.isMap ? this.rows - 1 - row : row;
  }

  boxOf(cell: number): Box {
    return {
      x: this.area.x + (cell % this.columns) * this.cellWidth,
      y: this.area.y + this.line(Math.floor(cell / this.columns)) * this.cellHeight,
      width: this.cellWidth,
      height: this.cellHeight,
    };
  }

  cellAt(x: number, y: number): number | undefined {
    const column = Math.floor((x - this.area.x) / this.cellWidth);
    const row = this.line(Math.floor((y - this.area.y) / this.cellHeight));
    const cell = row * this.columns + column;
    return column >= 0 && column < this.columns && row >= 0 && cell < this.count ? cell : undefined;
  }
}

/** A pixel for each cell, stretched: a million rectangles would take seconds. */
function paintPixels({ context }: Pen, grid: Grid, table: Table, palette: Palette): void {
  const image = new ImageData(grid.columns, grid.rows);
  table.cells.forEach((cell, i) => {
    const at = 4 * (grid.line(Math.floor(i / grid.columns)) * grid.columns + (i % grid.columns));
    image.data.set(palette.colourOf(cell), at);
    image.data[at + 3] = 255;
  });
  const sheet = new OffscreenCanvas(grid.columns, grid.rows);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  const { x, y, width, height } = grid.area;
  context.imageSmoothingEnabled = Math.min(grid.cellWidth, grid.cellHeight) < 1;
  context.drawImage(sheet, x, y, width, height);
}

/** Rare losses in cells of a pixel would be hard to see. */
function enlargeLosses({ context }: Pen, grid: Grid, table: Table, palette: Palette): void {
  const losses: number[] = [];
  table.cells.forEach((cell, i) => palette.isLoss(cell) && losses.push(i));
  if (losses.length * 50 > grid.count) return;
  context.fillStyle = css(palette.colours.loss);
  for (const cell of losses) {
    const { x, y, width, height } = grid.boxOf(cell);
    context.fillRect(x - 0.5, y - 0.5, width + 1, height + 1);
  }
}

function paintDetails({ context }: Pen, grid: Grid, table: Table, palette: Palette): void {
  const { x, y, width, height } = grid.area;
  const { cellWidth, cellHeight } = grid;
  for (let i = 1; cellWidth >= SMALLEST_LINED && i < grid.columns; i++)
    context.clearRect(x + i * cellWidth - 1, y, 1, height);
  for (let i = 1; cellHeight >= SMALLEST_LINED && i < grid.rows; i++)
    context.clearRect(x, y + i * cellHeight - 1, width, 1);
  if (Math.min(cellWidth, cellHeight) < SMALLEST_SIGNED) return;
  const size = Math.min(14, cellHeight - 1, cellWidth * 0.8);
  context.font = `600 ${size}px ${FONT}`;
  context.textAlign = "center";
  table.cells.forEach((cell, i) => {
    const [box, sign] = [grid.boxOf(i), palette.signOf(cell)];
    if (sign.length * size * 0.45 > cellWidth) return;
    context.fillStyle = palette.inkOf(cell);
    context.fillText(sign, box.x + (cellWidth - 1) / 2, box.y + cellHeight / 2, cellWidth - 2);
  });
}

export function drawGrid(pen: Pen, table: Table, palette: Palette, fold: number): Geometry {
  const { context } = pen;
  const [across = { from: 0n, count: 1 }, up] = table.frame.ranges;
  const [acrossName = "", upName] = table.frame.axes.map(({ name }) => name);
  const widest = ({ from, count }: typeof across) =>
    7.5 * Math.max(`${from}`.length, `${from + BigInt(count)}`.length);
  const left = Math.ceil(widest(up ?? across)) + 10;
  const grid = new Grid(table, up ? across.count : fold, !!up, left, pen.width - left - 14);
  const { area, cellWidth, cellHeight } = grid;
  pen.begin(pen.width, TOP + area.height + (up ? FOOT : 4));

  context.fillText(up ? `↑ ${upName ?? ""}` : acrossName, 0, 8);
  context.textAlign = "right";
  const labelRow = (row: number, value: bigint) =>
    context.fillText(`${value}`, left - 6, area.y + (grid.line(row) + 0.5) * cellHeight);
  const labelColumn = (column: number, text: string, y: number) => {
    context.textAlign = "center";
    context.fillText(text, area.x + (column + 0.5) * cellWidth, y);
  };
  if (up) {
    const bottom = area.y + area.height;
    for (const row of ticks(up.from, up.count, 22 / cellHeight))
      labelRow(row, up.from + BigInt(row));
    context.fillText(`${acrossName} →`, area.x + area.width, bottom + 27);
    for (const column of ticks(across.from, across.count, (widest(across) + 12) / cellWidth))
      labelColumn(column, `${across.from + BigInt(column)}`, bottom + 10);
  } else {
    for (let row = 0; row < grid.rows; row += roundStep(14 / cellHeight))
      labelRow(row, across.from + BigInt(row * fold));
    for (const column of ticks(0n, fold, 34 / cellWidth)) {
      if (area.x + column * cellWidth > 7.5 * acrossName.length)
        labelColumn(column, `+${column}`, 8);
    }
  }

  paintPixels(pen, grid, table, palette);
  if (Math.min(cellWidth, cellHeight) < 2) enlargeLosses(pen, grid, table, palette);
  paintDetails(pen, grid, table, palette);
  return grid;
}
