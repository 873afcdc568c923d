// The cells of a picture. Where no one has chosen the ranges, they are as large as comes quickly.
import { ApiError, type Watch, ask, faultOf } from "../api";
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

  /** The page gave up on the rest. */
  isCut?: boolean;
}

const STRIP = 120;
const GRUNDY_STRIP = 240;
const MAP_SIDE = 64;
const FIRST_SIDE = 4;
const GROWN_SIDES = [5, 6, 8, 12, 16, 24];
// A picture reaches to the present position, unless that is further than this.
const LONGEST_REACH = [2000n, 200n];
const GLANCE_SECONDS = 1.5;
const GROWTH_SECONDS = 0.4;

function emptyTable(game: Game, frame: Frame): Table {
  const measure = game.grundy ? "grundy" : game.about.scoring ? "score" : "outcome";
  return { frame, measure, cells: [] };
}

/** `show` sees the table whenever it has grown.  */
async function fillCells(game: Game, table: Table, watch: Watch, show: () => void, limit?: number) {
  await ask(
    "table",
    { ...tableQuestion(game, table.frame), seconds: limit },
    {
      signal: watch.signal,
      hear: (news) => {
        watch.hear?.(news);
        if (news.fetching) table.cells.length = 0;
        if (!news.cells) return;
        for (const cell of news.cells) table.cells.push(cell);
        if (table.cells.length < cellCount(table.frame)) show();
      },
    },
  );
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

/** Undefined if it is slow or fails, as at an index out of range. */
async function quickTable(game: Game, frame: Frame, watch: Watch): Promise<Table | undefined> {
  const table = emptyTable(game, frame);
  try {
    await fillCells(game, table, watch, () => undefined, GROWTH_SECONDS);
    return table;
  } catch (error) {
    watch.signal.throwIfAborted();
    if (!(error instanceof ApiError)) throw error;
    return undefined;
  }
}

/** The last of ever larger maps that come quickly. */
async function grow(game: Game, first: Table, watch: Watch): Promise<Table> {
  let table = first;
  for (const count of GROWN_SIDES.filter((side) => side * side > first.cells.length)) {
    const ranges = first.frame.ranges.map(({ from }) => ({ from, count }));
    const larger = await quickTable(game, { ...first.frame, ranges }, watch);
    if (!larger) break;
    table = larger;
  }
  return table;
}

/** As much of the frame as comes in a moment. A strip is cut to that. */
async function glance(game: Game, frame: Frame, watch: Watch, show: (table: Table) => void) {
  const table = emptyTable(game, frame);
  try {
    await fillCells(game, table, watch, () => show(table), GLANCE_SECONDS);
  } catch (error) {
    if (faultOf(error).kind !== "limit") throw error;
    table.isCut = true;
    const [range, other] = frame.ranges;
    if (range && !other && table.cells.length > 0)
      table.frame = { ...frame, ranges: [{ ...range, count: table.cells.length }] };
  }
  return table;
}

/** If the rules refuse small numbers, or fail on them, the picture begins at the present position. */
async function firstTable(game: Game, frame: Frame, watch: Watch, show: (table: Table) => void) {
  const table = await glance(game, frame, watch, show).catch((error: unknown) => {
    if (faultOf(error).kind !== "input") throw error;
  });
  if (table && (table.cells.length === 0 || table.cells.some((cell) => cell !== null)))
    return table;
  const ranges = frame.ranges.map(({ from, count }, i) => ({
    from: frame.axes[i]?.value ?? from,
    count,
  }));
  return glance(game, { ...frame, ranges }, watch, show);
}

/** A map that has to grow begins at the size of the `earlier` one, so that an edit does not shrink it. */
export async function fillUsual(
  game: Game,
  frame: Frame,
  watch: Watch,
  show: (table: Table) => void,
  earlier?: Frame,
) {
  const grows = frame.ranges[0]?.count === FIRST_SIDE;
  const namesOf = ({ axes }: Frame) => axes.map(({ name }) => name).join();
  const isAlike =
    earlier &&
    namesOf(earlier) === namesOf(frame) &&
    earlier.ranges.every(
      ({ from, count }, i) => from === frame.ranges[i]?.from && GROWN_SIDES.includes(count),
    );
  const same =
    grows && isAlike
      ? await quickTable(game, { ...frame, ranges: earlier.ranges }, watch)
      : undefined;
  const table = same ?? (await firstTable(game, frame, watch, show));
  show(table);
  const grown = grows && !table.isCut ? await grow(game, table, watch) : table;
  if (grown !== table) show(grown);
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
