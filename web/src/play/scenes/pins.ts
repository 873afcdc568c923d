// A heap that splits by losing some of its middle is a row of pins, with gaps where they fell.
import type { MadeMove, Position } from "../../api";
import { h } from "../../dom";
import { type Scene, type Step, firstSteps, placeParts, stepOfMade } from "../scene";
import { span } from "../shape";

const MOST_PINS = 200;

interface Run {
  from: number;
  size: number;
}

/** The pins that fall lie between these two runs. A heap that only shrinks loses its end. */
function runsLeftBy({ before, made }: Step): [Run, Run] {
  const [left = 0, right = 0] = made.map(([size]) => Number(size));
  return [
    { from: 0, size: left },
    { from: Number(before[0]) - right, size: right },
  ];
}

function fallenBy(step: Step): number[] {
  const [left, right] = runsLeftBy(step);
  return span(left.size, right.from);
}

function knocksDown(step: Step): boolean {
  const [left, right] = runsLeftBy(step);
  return step.made.length <= 2 && left.size >= 0 && right.size >= 0 && left.size < right.from;
}

const pins: Scene = {
  draw(position, canvas) {
    const { history, parts } = position;
    if (!history.map(stepOfMade).every(knocksDown)) return undefined;
    const felledBy = new Map<number, MadeMove>();
    const { live } = placeParts<Run>(
      position,
      ([size]) => ({ from: 0, size: Number(size) }),
      (whole, step, move) => {
        for (const pin of fallenBy(step)) felledBy.set(whole.from + pin, move);
        const runs = runsLeftBy(step).slice(0, step.made.length);
        return runs.map(({ from, size }) => ({ from: whole.from + from, size }));
      },
    );
    const drawPin = (pin: number) => {
      const move = felledBy.get(pin);
      if (move) {
        const recent = move === history.at(-1) ? "recent" : "";
        return h("span", { class: `pin gone ${canvas.sideOf(move.player)} ${recent}` });
      }
      const part = live.findIndex(({ from, size }) => pin >= from && pin < from + size);
      return canvas.piece(`${part}/${pin - (live[part]?.from ?? 0)}`, "pin", `pin ${pin + 1}`);
    };
    const count = Number((history[0]?.before ?? parts)[0]?.[0]);
    return h("div", { class: "pins" }, span(0, count).map(drawPin));
  },
  touch: (step) => ({ keys: fallenBy(step).map((pin) => `${step.part}/${pin}`), traced: [] }),
};

export function pinsScene(start: Position): Scene | undefined {
  const [[size, other] = []] = start.parts;
  if (typeof size !== "number" || other !== undefined || size > MOST_PINS) return undefined;
  const steps = firstSteps(start);
  return steps.length > 0 && steps.every(knocksDown) ? pins : undefined;
}
