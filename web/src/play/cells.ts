// Rows, boards, stacks and sets, as cells.
import type { Value } from "../api";
import { type Child, h } from "../dom";
import { showValue } from "../words";
import { type Canvas, type Shape, type Touch, isSame, listOf, numbersOf, span } from "./shape";

const MOST_CELLS = 900;

/** How the cells of one variable look. */
export interface Look {
  type: string;
  /** The value of an empty cell, if the game has one. */
  blank?: Value;
  /** Whether numbers stand for the players' stones. */
  stones: boolean;
}

function drawCell(
  key: string,
  place: string,
  value: Value,
  look: Look,
  canvas: Canvas,
): HTMLElement {
  const text = typeof value === "string" ? value : showValue(value, look.type);
  const label = `${place}: ${text}`;
  if (value === look.blank || value === ".") return canvas.piece(key, "cell", label);
  if (typeof value === "boolean") return canvas.piece(key, "cell filled", label);
  const isStone = look.stones && typeof value === "number";
  return canvas.piece(key, "cell", label, isStone ? stone(value, text) : text);
}

function stone(owner: number, text: string): HTMLElement {
  return h("span", { class: `stone ${owner % 2 === 0 ? "dark" : "light"}` }, text);
}

function drawRows(rows: Child[][], classes = ""): HTMLElement {
  const lines = rows.map((cells, index) => {
    const line = h("div", {}, cells);
    line.style.setProperty("--row", `${index}`);
    return line;
  });
  return h("div", { class: `cells ${rows.length > 1 ? "grid" : ""} ${classes}` }, lines);
}

function drawFlat(cells: Child[], columns: number): HTMLElement {
  if (columns === 0) return drawRows([cells]);
  const rows = span(0, Math.ceil(cells.length / columns));
  return drawRows(rows.map((row) => cells.slice(row * columns, (row + 1) * columns)));
}

/** The anchor is the first of these candidates that the move changes. */
function anchored(keys: string[], ...candidates: (string | undefined)[]): Touch {
  return { keys, anchor: candidates.find((key) => key !== undefined && keys.includes(key)) };
}

/** The indices of `before` that are changed or gone. */
function difference(before: Value[], after: Value[]): number[] {
  if (after.length === before.length)
    return span(0, before.length).filter((i) => !isSame(before[i], after[i]));
  let kept = 0;
  return span(0, before.length).filter((i) => {
    const stays = kept < after.length && isSame(before[i], after[kept]);
    if (stays) kept++;
    return !stays;
  });
}

export function row(look: Look, columns: number): Shape {
  return {
    columns,
    draw(value, canvas) {
      const items = listOf(value);
      if (items.length === 0 || items.length > MOST_CELLS) return undefined;
      const cells = items.map((item, i) => drawCell(`${i}`, `cell ${i}`, item, look, canvas));
      return drawFlat(cells, canvas.columns ?? columns);
    },
    touch(before, after, [choice]) {
      const items = listOf(before);
      const changed = difference(items, after.flatMap(listOf));
      const chosen = changed.find((i) => showValue(items[i] ?? null, look.type) === choice);
      return anchored(changed.map(String), choice, chosen?.toString());
    },
  };
}

function touchRows(before: Value, [after]: Value[], choices: string[]): Touch {
  const keys = listOf(before).flatMap((line, r) => {
    const [old, now] = [listOf(line), listOf(listOf(after)[r])];
    return span(0, Math.max(old.length, now.length))
      .filter((c) => !isSame(old[c], now[c]))
      .map((c) => `${r}.${c}`);
  });
  return anchored(keys, choices.slice(0, 2).join("."));
}

export function grid(look: Look): Shape {
  return {
    draw(value, canvas) {
      const rows = listOf(value).map(listOf);
      if (rows.flat().length === 0 || rows.flat().length > MOST_CELLS) return undefined;
      const cell = (item: Value, r: number, c: number) =>
        drawCell(`${r}.${c}`, `row ${r}, column ${c}`, item, look, canvas);
      return drawRows(rows.map((items, r) => items.map((item, c) => cell(item, r, c))));
    },
    touch: touchRows,
  };
}

/** Lists that grow and shrink stand upright. A click anywhere above one puts on it. */
export function stacks(look: Look, leastHeight: number): Shape {
  return {
    draw(value, canvas) {
      const columns = listOf(value).map(listOf);
      const height = Math.max(leastHeight, ...columns.map(({ length }) => length));
      if (height * columns.length > MOST_CELLS) return undefined;
      const cell = (items: Value[], x: number, y: number) =>
        y < items.length
          ? drawCell(`${x}.${y}`, `stack ${x}, level ${y}`, items[y] ?? null, look, canvas)
          : canvas.piece(`${x}.${items.length}`, "cell", `stack ${x}, above level ${y}`);
      const levels = span(0, height).reverse();
      return drawRows(levels.map((y) => columns.map((items, x) => cell(items, x, y))));
    },
    touch: touchRows,
  };
}

/** A set, or a set for each player, among the numbers that may be members. */
export function members(universe: number[], columns: number, perPlayer: boolean): Shape {
  const setsOf = (values: Value[]) =>
    (perPlayer ? listOf(values[0]) : [values.flatMap(listOf)]).map(
      (set) => new Set(numbersOf(set)),
    );
  const ownerOf = (sets: Set<number>[], member: number) => sets.findIndex((set) => set.has(member));
  return {
    columns,
    draw(value, canvas) {
      const all = perPlayer ? listOf(value).flatMap(listOf) : listOf(value);
      if (!all.every((member) => universe.includes(member as number))) return undefined;
      const sets = setsOf([value]);
      const cells = universe.map((member) => {
        const [key, owner] = [`${member}`, ownerOf(sets, member)];
        if (owner < 0) return canvas.piece(key, "cell absent", `${key}: not in the set`, key);
        return perPlayer
          ? canvas.piece(key, "cell", `${key}: in set ${owner}`, stone(owner, key))
          : canvas.piece(key, "cell filled", `${key}: in the set`, key);
      });
      return drawFlat(cells, canvas.columns ?? columns);
    },
    touch(before, after, [choice]) {
      const [old, now] = [setsOf([before]), setsOf(after)];
      const changed = universe.filter((member) => ownerOf(old, member) !== ownerOf(now, member));
      return anchored(changed.map(String), choice);
    },
  };
}

/** An index into a row that is a param. The cells before it are used up. */
export function cursor(label: string, items: Value[], look: Look): Shape {
  return {
    label,
    draw(value, canvas) {
      if (typeof value !== "number" || items.length > MOST_CELLS) return undefined;
      const cells = items.map((item, i) => drawCell(`${i}`, `cell ${i}`, item, look, canvas));
      for (const cell of cells.slice(0, Math.max(0, value))) cell.classList.add("absent", "used");
      return drawRows([cells]);
    },
    touch(before, [after]) {
      const end = Math.min(Number(after), items.length);
      const changed = span(Math.max(0, Number(before)), end).map(String);
      return { keys: changed.slice(-1), anchor: changed.at(-1), changed };
    },
  };
}
