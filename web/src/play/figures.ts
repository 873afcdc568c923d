// Shapes whose pieces are not plain cells: dominoes, lines and boxes, and coins on a strip.
import type { Value } from "../api";
import { h, styled } from "../dom";
import { anchored, drawRows, touchRows } from "./cells";
import { type Shape, listOf, numbersOf, span } from "./shape";

const LONGEST_STRIP = 120;

const WAYS: Record<string, string> = {
  "0,1": "right",
  "0,-1": "left",
  "1,0": "down",
  "-1,0": "up",
};

/** Where the second of two cells lies from the first, if they share a side. */
export function wayTo(from: string, to = ""): string | undefined {
  const end = to.split(".");
  return WAYS[
    from
      .split(".")
      .map((start, i) => Number(end[i]) - Number(start))
      .join()
  ];
}

/** A board on which each move covers two cells that share a side. */
export function dominoes(blank: Value): Shape {
  return {
    draw(value, canvas) {
      const drawCell = (item: Value, r: number, c: number) => {
        const [key, place] = [`${r}.${c}`, `row ${r}, column ${c}`];
        if (item === blank) return canvas.piece(key, "cell", `${place}: empty`);
        const way = wayTo(
          key,
          canvas.latestAt(key)?.keys.find((other) => other !== key),
        );
        return canvas.piece(key, `cell ${way ? `domino ${way}` : "blocked"}`, `${place}: covered`);
      };
      const rows = listOf(value).map((line, r) =>
        listOf(line).map((item, c) => drawCell(item, r, c)),
      );
      return drawRows(rows, canvas);
    },
    touch: touchRows,
  };
}

/** A set of lines. The flat ones are numbered first, row by row, and then the upright ones. */
export function boxes(rows: number, columns: number): Shape {
  const flat = (r: number, c: number) => r * columns + c;
  const upright = (r: number, c: number) => flat(rows + 1, 0) + r * (columns + 1) + c;
  return {
    draw(value, canvas) {
      const drawn = new Set(numbersOf(value));
      const drawLine = (line: number, way: string) => {
        const state = drawn.has(line) ? "drawn" : "free";
        return canvas.piece(`${line}`, `line ${way} ${state}`, `line ${line}: ${state}`);
      };
      const drawBox = (r: number, c: number) => {
        const lines = [flat(r, c), flat(r + 1, c), upright(r, c), upright(r, c + 1)];
        const traces = lines.flatMap((line) => canvas.latestAt(`${line}`) ?? []);
        const last = traces.sort((a, b) => a.order - b.order).at(-1);
        const side = lines.every((line) => drawn.has(line)) ? last?.side : undefined;
        return h("span", { class: `box ${side ?? ""}` }, side);
      };
      const drawAt = (y: number, x: number) => {
        const [r, c] = [y >> 1, x >> 1];
        if (y % 2 === 1) return x % 2 === 1 ? drawBox(r, c) : drawLine(upright(r, c), "upright");
        return x % 2 === 1 ? drawLine(flat(r, c), "flat") : h("span", { class: "dot" });
      };
      const all = span(0, 2 * rows + 1).map((y) =>
        span(0, 2 * columns + 1).map((x) => drawAt(y, x)),
      );
      return styled(h("div", { class: "boxes" }, all), { "--across": columns, "--down": rows });
    },
    touch(before, after) {
      const added = after.flatMap(numbersOf).filter((line) => !listOf(before).includes(line));
      return { keys: added.map(String) };
    },
  };
}

/** The numbers of a list or a set are the squares on which coins stand. */
export function strip(last: number): Shape {
  return {
    draw(value, canvas) {
      const coins = numbersOf(value);
      const end = Math.max(last, ...coins);
      if (end > LONGEST_STRIP || coins.some((square) => square < 0)) return undefined;
      const drawSquare = (square: number) => {
        const coin = coins.includes(square) && h("span", { class: "coin" }, `${square}`);
        const label = `square ${square}: ${coin ? "a coin" : "empty"}`;
        return canvas.piece(`${square}`, "cell square", label, coin || `${square}`);
      };
      return drawRows([span(0, end + 1).map(drawSquare)], canvas);
    },
    touch(before, after) {
      const [old, now] = [numbersOf(before), after.flatMap(numbersOf)];
      const left = old.filter((square) => !now.includes(square)).map(String);
      const reached = now.filter((square) => !old.includes(square)).map(String);
      return anchored([...left, ...reached], ...left);
    },
  };
}
