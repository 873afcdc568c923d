// Numbers as counters. A click on a counter takes it and all after it.
import type { Value } from "../api";
import { type Child, h, styled } from "../dom";
import { type Canvas, type Shape, type Touch, listOf, numbersOf, span } from "./shape";

const LARGEST_HEAP = 120;
const MOST_HEAPS = 24;

export function isHeap(value: Value | undefined): value is number {
  return typeof value === "number" && value >= 0 && value <= LARGEST_HEAP;
}

export function areHeaps(value: Value): boolean {
  return Array.isArray(value) && value.length <= MOST_HEAPS && value.every(isHeap);
}

function drawHeap(size: number, prefix: string, canvas: Canvas): HTMLElement {
  const counters = span(0, size).map((i) =>
    canvas.piece(prefix + `${i}`, "counter", `counter ${i + 1}`),
  );
  for (let i = size; canvas.latestAt(prefix + `${i}`)?.isRecent; i++)
    counters.push(h("span", { class: "piece counter gone" }));
  return h("div", { class: "heap" }, h("b", {}, `${size}`), h("div", {}, counters));
}

function shrinking(prefix: string, before?: Value, after?: Value): Touch {
  if (!isHeap(before) || typeof after !== "number" || after >= before) return { keys: [] };
  const changed = span(Math.max(0, after), before).map((i) => prefix + `${i}`);
  return { keys: changed.slice(0, 1), anchors: changed.slice(0, 1), changed };
}

/** A split into two takes the counters between the parts, or else cuts before a counter. */
export const heap: Shape = {
  draw: (value, canvas) => (isHeap(value) ? drawHeap(value, "", canvas) : undefined),
  touch(before, after) {
    const [left = 0, ...others] = numbersOf(after);
    if (others.length === 0 || !isHeap(before)) return shrinking("", before, left);
    const end = before - others.reduce((sum, size) => sum + size, 0);
    const taken = span(Math.max(0, left), Math.min(before, Math.max(end, left + 1)));
    return { keys: taken.map(String) };
  },
};

function drawHeaps(
  value: Value,
  canvas: Canvas,
  prefix: (size: number, i: number) => string,
): Child {
  if (!areHeaps(value)) return undefined;
  const heaps = numbersOf(value).map((size, i) => drawHeap(size, prefix(size, i), canvas));
  return h("div", { class: "heaps" }, heaps);
}

export const heapList: Shape = {
  draw: (value, canvas) => drawHeaps(value, canvas, (_, i) => `${i}.`),
  touch(before, [after], choices) {
    const touches = listOf(before).map((size, i) => shrinking(`${i}.`, size, listOf(after)[i]));
    const keys = touches.flatMap((touch) => touch.keys);
    return {
      keys,
      anchors: touches[Number(choices[0])]?.anchors ?? (keys.length === 1 ? keys : []),
      changed: touches.flatMap((touch) => touch.changed ?? []),
    };
  },
};

/** The heaps are the rows of a bar of squares. */
export const bar: Shape = {
  ...heapList,
  draw(value, canvas) {
    const rows = heapList.draw(value, canvas);
    // The squares keep the size that they had before any was taken.
    const counts = numbersOf(value).map((size, i) => {
      while (canvas.latestAt(`${i}.${size}`)) size++;
      return size;
    });
    return (
      rows &&
      styled(h("div", { class: "slab sized" }, rows), { "--across": Math.max(1, ...counts) })
    );
  },
};

/** Heaps of one size share their keys, as a move cannot tell them apart. */
export const heapBag: Shape = {
  draw: (value, canvas) => drawHeaps(value, canvas, (size) => `${size}.`),
  touch(before, [after]) {
    const added = numbersOf(after);
    const [removed] = numbersOf(before).filter((size) => {
      const at = added.indexOf(size);
      if (at >= 0) added.splice(at, 1);
      return at < 0;
    });
    return { ...shrinking(`${removed ?? ""}.`, removed, added[0] ?? 0), traced: [] };
  },
};
