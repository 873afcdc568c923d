// Rows, boards, stacks and sets, as cells.
import type { Value } from "../api";
import { type Child, h, styled } from "../dom";
import { showValue } from "../words";
import {
  type Canvas,
  type Shape,
  type Side,
  type Touch,
  isSame,
  listOf,
  numbersOf,
  span,
} from "./shape";

const MOST_CELLS = 900;
const LONGEST_UNWRAPPED = 16;

/** How the cells of one variable look. */
export interface CellStyle {
  type: string;
  /** The value of an empty cell, if the game has one. */
  blank?: Value;
  /** Whether numbers or letters may stand for the players' pieces. */
  stones: boolean;
}

const textOf = (value: Value, look: CellStyle) =>
  typeof value === "string" ? value : showValue(value, look.type);
const isBlank = (value: Value, look: CellStyle) => value === look.blank || value === ".";

/** With no side, it shows what the rules call it. */
export function stone(side: Side | undefined, text = ""): HTMLElement {
  return h("span", { class: `stone ${side ?? ""}` }, text);
}

function token(text: string, side: Side | undefined, look: CellStyle): Child {
  if (look.stones && look.type === "int") return stone(side, side ? "" : text);
  return side ? h("span", { class: `letter ${side}` }, text) : text;
}

function drawCell(key: string, place: string, value: Value, look: CellStyle, canvas: Canvas) {
  const text = textOf(value, look);
  const label = `${place}: ${text}`;
  if (isBlank(value, look)) return canvas.piece(key, "cell", label);
  if (typeof value === "boolean") return canvas.piece(key, "cell filled", label);
  return canvas.piece(key, "cell", label, token(text, canvas.sideOfMark(text), look));
}

/** The cell with a key such as "3" or "1.2". */
export function cellAt(whole: Value, key: string): Value {
  return key.split(".").reduce((value, i) => listOf(value)[Number(i)] ?? null, whole);
}

/** What a move puts on a cell, or else what it names and takes, may be the mover's own piece. */
function ownership(look: CellStyle): Pick<Shape, "marks" | "token"> {
  const added = (before: Value | undefined, after: Value): Value[] =>
    Array.isArray(after) || listOf(after).length > 1
      ? listOf(after).flatMap((item, i) => added(listOf(before)[i], item))
      : before === after || isBlank(after, look) || typeof after === "boolean"
        ? []
        : [after];
  if (!look.stones) return {};
  return {
    marks(before, after, anchors) {
      const isShorter =
        listOf(after).flatMap(listOf).length < listOf(before).flatMap(listOf).length;
      const pieces = isShorter ? anchors.map((key) => cellAt(before, key)) : added(before, after);
      return pieces.map((value) => textOf(value, look));
    },
    token: (text, side) => token(text, side, look),
  };
}

/** A band along each edge of a board, in the colour of the player who has to reach it. */
function markGoals(rows: HTMLElement[][], [down, across]: [Side, Side]): void {
  const mark = (cell: HTMLElement | undefined, edge: string, side: Side) =>
    cell?.append(h("span", { class: `goal ${edge} ${side}` }));
  for (const cells of rows) {
    mark(cells[0], "west", across);
    mark(cells.at(-1), "east", across);
  }
  for (const cell of rows[0] ?? []) mark(cell, "north", down);
  for (const cell of rows.at(-1) ?? []) mark(cell, "south", down);
}

export function drawRows(rows: HTMLElement[][], { hexagons, goals }: Canvas): HTMLElement {
  const lines = rows.map((cells, index) => styled(h("div", {}, cells), { "--row": index }));
  if (rows.length <= 1) {
    const across = Math.min(rows[0]?.length ?? 1, LONGEST_UNWRAPPED);
    return styled(h("div", { class: "cells sized single" }, lines), { "--across": across });
  }
  if (goals) markGoals(rows, goals);
  if (hexagons) for (const cell of rows.flat()) cell.append(h("span", { class: "rim" }));
  const across = (rows[0]?.length ?? 0) + (hexagons ? rows.length / 2 : 0);
  const classes = `cells grid sized ${hexagons ? "hexagons" : ""} ${goals ? "goals" : ""}`;
  return styled(h("div", { class: classes }, lines), { "--across": across });
}

function drawFlat(cells: HTMLElement[], columns: number, canvas: Canvas): HTMLElement {
  if (columns === 0) return drawRows([cells], canvas);
  const rows = span(0, Math.ceil(cells.length / columns));
  return drawRows(
    rows.map((row) => cells.slice(row * columns, (row + 1) * columns)),
    canvas,
  );
}

/** The anchor is the first of these candidates that the move changes. */
export function anchored(keys: string[], ...candidates: (string | undefined)[]): Touch {
  return {
    keys,
    anchors: candidates.flatMap((key) => keys.filter((one) => one === key)).slice(0, 1),
  };
}

/** The indices of `before` that are changed or gone. */
function difference(before: Value[], after: Value[], chosen: number): number[] {
  if (after.length === before.length)
    return span(0, before.length).filter((i) => !isSame(before[i], after[i]));
  const count = before.length - after.length;
  const ends = [span(0, count), span(after.length, before.length)].filter((gone) =>
    isSame(
      before.filter((_, i) => !gone.includes(i)),
      after,
    ),
  );
  const end = ends.find((gone) => gone.includes(chosen));
  if (end) return end;
  let kept = 0;
  return span(0, before.length).filter((i) => {
    const stays = kept < after.length && isSame(before[i], after[kept]);
    if (stays) kept++;
    return !stays;
  });
}

export function row(look: CellStyle, columns: number): Shape {
  return {
    ...ownership(look),
    columns,
    draw(value, canvas) {
      const items = listOf(value);
      if (items.length === 0 || items.length > MOST_CELLS) return undefined;
      const cells = items.map((item, i) => drawCell(`${i}`, `cell ${i}`, item, look, canvas));
      return drawFlat(cells, canvas.columns ?? columns, canvas);
    },
    touch(before, after, [choice]) {
      const items = listOf(before);
      const left = after.flatMap(listOf);
      const changed = difference(items, left, Number(choice));
      const chosen = changed.find((i) => showValue(items[i] ?? null, look.type) === choice);
      const touch = anchored(changed.map(String), choice, chosen?.toString());
      return left.length === items.length ? touch : { ...touch, traced: [] };
    },
  };
}

export function touchRows(before: Value, [after]: Value[], choices: string[]): Touch {
  const keys = listOf(before).flatMap((line, r) => {
    const [old, now] = [listOf(line), listOf(listOf(after)[r])];
    return span(0, Math.max(old.length, now.length))
      .filter((c) => !isSame(old[c], now[c]))
      .map((c) => `${r}.${c}`);
  });
  return anchored(keys, choices.slice(0, 2).join("."));
}

export function grid(look: CellStyle): Shape {
  return {
    ...ownership(look),
    draw(value, canvas) {
      const rows = listOf(value).map(listOf);
      if (rows.flat().length === 0 || rows.flat().length > MOST_CELLS) return undefined;
      const cell = (item: Value, r: number, c: number) =>
        drawCell(`${r}.${c}`, `row ${r}, column ${c}`, item, look, canvas);
      return drawRows(
        rows.map((items, r) => items.map((item, c) => cell(item, r, c))),
        canvas,
      );
    },
    touch: touchRows,
  };
}

/** Lists that grow and shrink stand upright. A click anywhere above one puts on it. */
export function stacks(look: CellStyle, leastHeight: number): Shape {
  return {
    ...ownership(look),
    draw(value, canvas) {
      const columns = listOf(value).map(listOf);
      const height = Math.max(leastHeight, ...columns.map(({ length }) => length));
      if (height * columns.length > MOST_CELLS) return undefined;
      const cell = (items: Value[], x: number, y: number) =>
        y < items.length
          ? drawCell(`${x}.${y}`, `stack ${x}, level ${y}`, items[y] ?? null, look, canvas)
          : canvas.piece(`${x}.${items.length}`, "cell", `stack ${x}, above level ${y}`);
      const levels = span(0, height).reverse();
      return drawRows(
        levels.map((y) => columns.map((items, x) => cell(items, x, y))),
        canvas,
      );
    },
    touch: touchRows,
  };
}

/** A set, or a set for each player, among the numbers that may be members. */
export function members(
  universe: number[],
  columns: number,
  perPlayer: boolean,
  { labels, areCoins }: { labels?: Value[]; areCoins?: boolean },
): Shape {
  const setsOf = (values: Value[]) =>
    (perPlayer ? listOf(values[0]) : [values.flatMap(listOf)]).map(
      (set) => new Set(numbersOf(set)),
    );
  const ownerOf = (sets: Set<number>[], member: number) => sets.findIndex((set) => set.has(member));
  const words = labels ? "word" : "";
  return {
    columns,
    marks: (before, after) =>
      perPlayer
        ? listOf(after).flatMap((set, i) =>
            listOf(set).length > listOf(listOf(before)[i]).length ? `${i}` : [],
          )
        : [],
    token: (_, side) => stone(side),
    draw(value, canvas) {
      const all = perPlayer ? listOf(value).flatMap(listOf) : listOf(value);
      if (!all.every((member) => universe.includes(member as number))) return undefined;
      const sets = setsOf([value]);
      const cells = universe.map((member) => {
        const [key, owner] = [`${member}`, ownerOf(sets, member)];
        const text = labels ? String(labels[member]) : key;
        if (owner < 0) {
          const classes = perPlayer ? "cell square" : areCoins ? "cell tails" : "cell absent";
          return canvas.piece(key, `${classes} ${words}`, `${key}: not in the set`, text);
        }
        if (!perPlayer)
          return canvas.piece(
            key,
            `cell ${areCoins ? "heads" : "filled"} ${words}`,
            `${key}: in the set`,
            text,
          );
        return canvas.piece(
          key,
          "cell",
          `${key}: in set ${owner}`,
          stone(canvas.sideOfMark(`${owner}`), key),
        );
      });
      return drawFlat(cells, canvas.columns ?? columns, canvas);
    },
    touch(before, after, [choice]) {
      const [old, now] = [setsOf([before]), setsOf(after)];
      const changed = universe.filter((member) => ownerOf(old, member) !== ownerOf(now, member));
      return anchored(changed.map(String), choice);
    },
  };
}

/** An index into a row that is a param. The cells before it are used up. */
export function cursor(label: string, items: Value[], look: CellStyle): Shape {
  return {
    label,
    draw(value, canvas) {
      if (typeof value !== "number" || items.length > MOST_CELLS) return undefined;
      const cells = items.map((item, i) => drawCell(`${i}`, `cell ${i}`, item, look, canvas));
      for (const cell of cells.slice(0, Math.max(0, value))) cell.classList.add("absent", "used");
      return drawRows([cells], canvas);
    },
    touch(before, [after]) {
      const end = Math.min(Number(after), items.length);
      const changed = span(Math.max(0, Number(before)), end).map(String);
      return { keys: changed.slice(-1), anchors: changed.slice(-1), changed };
    },
  };
}
