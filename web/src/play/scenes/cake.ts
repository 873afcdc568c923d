// Two ints that split are the rows and the columns of a rectangle, which is cut along its lines.
import type { Position, Value } from "../../api";
import { h, styled } from "../../dom";
import { type Scene, type Step, placeParts } from "../scene";
import { span } from "../shape";

const LONGEST_SIDE = 30;

interface Slice {
  top: number;
  left: number;
  rows: number;
  columns: number;
  /** The number of the move that made it. */
  age?: number;
}

function sliceOf([rows, columns]: Value[], top = 0, left = 0): Slice {
  return { top, left, rows: Number(rows), columns: Number(columns) };
}

const isAcross = ({ before, made }: Step) => made[0]?.[0] !== before[0];

const cake: Scene = {
  draw(position, canvas) {
    const { history } = position;
    const { live, dead } = placeParts(
      position,
      (values) => sliceOf(values),
      ({ top, left }, step, move) =>
        step.made.map((values) => {
          const slice = { ...sliceOf(values, top, left), age: history.indexOf(move) + 1 };
          if (isAcross(step)) top += slice.rows;
          else left += slice.columns;
          return slice;
        }),
    );
    const drawSlice = ({ top, left, rows, columns, age }: Slice, part: number) => {
      const cuts = (way: string, count: number) =>
        span(1, count).map((at) =>
          styled(canvas.piece(`${part}/${way}${at}`, `cut ${way}`, `cut ${way} after ${at}`), {
            "--at": at / count,
          }),
        );
      const slice = h(
        "div",
        { class: `slice ${age === history.length ? "recent" : ""}` },
        cuts("across", rows),
        cuts("down", columns),
      );
      return styled(slice, { "grid-area": `${top + 1}/${left + 1}/span ${rows}/span ${columns}` });
    };
    const slices = [...live, ...dead];
    const across = Math.max(...slices.map(({ left, columns }) => left + columns));
    return styled(h("div", { class: "cake sized" }, slices.map(drawSlice)), { "--across": across });
  },
  touch(step) {
    const { rows, columns } = sliceOf(step.made[0] ?? []);
    return {
      keys: [`${step.part}/${isAcross(step) ? `across${rows}` : `down${columns}`}`],
      traced: [],
    };
  },
};

export function cakeScene({ parts: [sides = []] }: Position): Scene | undefined {
  const fits = (side: Value) => typeof side === "number" && side >= 1 && side <= LONGEST_SIDE;
  return sides.length === 2 && sides.every(fits) ? cake : undefined;
}
