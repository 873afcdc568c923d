// The cells of a picture. Where no one has chosen the ranges, they are as large as comes quickly.
import { ApiError, type Watch, ask } from "../api";
import type { Int } from "../exact";
import type { Game } from "../game";
import { type Axis, type Frame, cellCount, tableQuestion, usualStart } from "./axes";

/** Null where the inputs break a `require` line. */
export type Cell = Int | null;
export type Measure = "outcome" | "score" | "grundy";

export interface Table {
  frame: Frame;
  measure: Measure;
  /** The first cells of the frame, as far as they are known. */
  cells: Cell[];
  reliesOn: string[];
}

const STRIP = 120;
const GRUNDY_STRIP = 240;
const MAP_SIDE = 64;
const GROWN_SIDE = 24;
const FIRST_SIDE = 4;
// A picture reaches to the present position, unless that is further than this.
const LONGEST_REACH = [2000n, 200n];
const GLANCE_SECONDS = 1.5;
const GROWTH_SECONDS = 0.4;

function emptyTable(game: Game, frame: Frame): Table {
  const measure = game.grundy ? "grundy" : game.about.scoring ? "score" : "outcome";
  return { frame, measure, cells: [], reliesOn: [] };
}

/** `show` sees the table whenever it has grown. Returns the seconds that the server took. */
async function fillCells(game: Game, table: Table, watch: Watch, show: () => void, limit?: number) {
  const { seconds, relies_on } = await ask(
    "table",
    { ...tableQuestion(game, table.frame), seconds: limit },
    {
      signal: watch.signal,
      hear: (news) => {
        watch.hear?.(news);
        if (!news.cells) return;
        for (const cell of news.cells) table.cells.push(cell);
        if (table.cells.length < cellCount(table.frame)) show();
      },
    },
  );
  table.reliesOn = relies_on;
  return seconds;
}

function isLimit(error: unknown): boolean {
  return error instanceof ApiError && error.fault.kind === "limit";
}

function frameOf(axes: Axis[], side: (axis: Axis) => number): Frame {
  return { axes, ranges: axes.map((axis) => ({ from: usualStart(axis), count: side(axis) })) };
}

/** Rows of one game share their work. Others are games of their own, which may be far harder. */
function sharesWork(game: Game, axes: Axis[]): boolean {
  const isWholeSum = game.about.splits && (!game.about.grundy || game.misere);
  return (
    !isWholeSum && axes.every(({ input, index }) => input.role === "state" && index === undefined)
  );
}

/** The frame to begin with. It depends on the present position only where that is far out. */
export function usualFrame(game: Game, axes: Axis[]): Frame {
  const isStrip = axes.length === 1;
  if (!isStrip && !sharesWork(game, axes)) return frameOf(axes, () => FIRST_SIDE);
  const usual = !isStrip ? MAP_SIDE : game.grundy ? GRUNDY_STRIP : STRIP;
  return frameOf(axes, ({ value = 0n }) =>
    value > usual && value <= (LONGEST_REACH[axes.length - 1] ?? 0n)
      ? Math.ceil(Number(value + 1n) / usual) * usual
      : usual,
  );
}

export async function fillChosen(
  game: Game,
  frame: Frame,
  watch: Watch,
  show: (table: Table) => void,
) {
  const table = emptyTable(game, frame);
  await fillCells(game, table, watch, () => show(table));
  show(table);
}

/** Each larger map replaces the last, until one is slow or fails, as at an index out of range. */
async function grow(game: Game, first: Table, watch: Watch): Promise<Table> {
  let table = first;
  for (let side = FIRST_SIDE; side < GROWN_SIDE;) {
    side = Math.min(GROWN_SIDE, Math.ceil(side * 1.5));
    const count = side;
    const larger = emptyTable(
      game,
      frameOf(first.frame.axes, () => count),
    );
    try {
      const seconds = await fillCells(game, larger, watch, () => undefined, GROWTH_SECONDS);
      table = larger;
      if (seconds > GROWTH_SECONDS / 2) break;
    } catch (error) {
      watch.signal.throwIfAborted();
      if (!(error instanceof ApiError)) throw error;
      break;
    }
  }
  return table;
}

export async function fillUsual(
  game: Game,
  frame: Frame,
  watch: Watch,
  show: (table: Table) => void,
) {
  const table = emptyTable(game, frame);
  const [range] = frame.ranges;
  try {
    await fillCells(game, table, watch, () => show(table), GLANCE_SECONDS);
  } catch (error) {
    if (!isLimit(error)) throw error;
    if (range && frame.axes.length === 1 && table.cells.length > 0)
      table.frame = { ...frame, ranges: [{ ...range, count: table.cells.length }] };
    show(table);
    return;
  }
  show(table);
  if (range?.count === FIRST_SIDE) show(await grow(game, table, watch));
}

/** The least period that the second half of the cells shows at least three times, if any. */
export function seenPeriod(cells: Cell[], longest: number): number | undefined {
  const half = Math.floor(cells.length / 2);
  if (half < 8) return undefined;
  for (let period = 1; period <= Math.min(longest, half / 3); period++) {
    if (cells.every((cell, i) => i < half + period || cell === cells[i - period])) return period;
  }
  return undefined;
}
