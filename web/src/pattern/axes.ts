// What a picture can vary, and what it varies if no one says.
import type { Input, TableQuestion } from "../api";
import { counted, parseInteger } from "../exact";
import { type Game, questionOf, wordsOf } from "../game";

/** An int input, or one element of an input that is typed as a plain list of ints. */
export interface Axis {
  name: string;
  input: Input;
  index?: number;
  /** In the present position, if it is known. */
  value?: bigint;
}

export interface Range {
  from: bigint;
  count: number;
}

/** The first axis runs across, and fastest; the second, if there is one, runs up. */
export interface Frame {
  axes: Axis[];
  ranges: Range[];
}

const MOST_ELEMENTS = 8;
// The first is the server's limit. Elements are sent case by case, in a body of limited size.
const MOST_CELLS = 2 ** 20;
const MOST_CASES = 2 ** 14;
// A canvas can be no larger.
export const LONGEST_SIDE = 4096;

function elementsOf(game: Game, { name, type }: Input): string[] | undefined {
  const inside = game.inputs.get(name)?.replace(/^[[{]|[\]}]$/g, "");
  if (!inside || !["list[int]", "set", "bag"].includes(type)) return undefined;
  const elements = inside.split(",").map((element) => element.trim());
  return elements.every((element) => parseInteger(element) !== undefined) ? elements : undefined;
}

export function axesOf(game: Game): Axis[] {
  return game.about.inputs.flatMap((input): Axis[] => {
    const { name, type } = input;
    if (type === "int") return [{ name, input, value: parseInteger(game.inputs.get(name) ?? "") }];
    return (elementsOf(game, input) ?? [])
      .map((text, index) => ({
        name: `${name}[${index}]`,
        input,
        index,
        value: parseInteger(text),
      }))
      .slice(-MOST_ELEMENTS);
  });
}

/** One or two of the same sort: the state before params, and whole ints before elements. */
export function usualAxes(axes: Axis[]): Axis[] {
  const needed = axes.filter(({ input }) => !input.optional);
  for (const role of ["state", "param"]) {
    const own = needed.filter(({ input }) => input.role === role);
    const whole = own.filter(({ index }) => index === undefined);
    if (own.length > 0) return whole.length > 0 ? whole.slice(0, 2) : own.slice(-2);
  }
  return axes.filter(({ input }) => input.role === "param").slice(0, 1);
}

/** Params often count rows or divide, so 0 would be an error. */
export function usualStart({ input, index }: Axis): bigint {
  return input.role === "param" && index === undefined ? 1n : 0n;
}

export function cellCount({ ranges }: Frame): number {
  return ranges.reduce((product, { count }) => product * count, 1);
}

export function showRange({ from, count }: Range): string {
  return `${from}..${from + BigInt(count - 1)}`;
}

/** The frame, or else what is wrong with the ranges. */
export function readFrame(axes: Axis[], texts: string[]): Frame | string {
  const ranges: Range[] = [];
  for (const [i, { name }] of axes.entries()) {
    const ends = (texts[i] ?? "").split("..");
    const [from, to] = ends.map(parseInteger);
    if (from === undefined || to === undefined || ends.length > 2 || to < from)
      return `Write the range of ${name} like 0..99, with the smaller end first.`;
    if (axes.length > 1 && to - from >= LONGEST_SIDE)
      return `A side of a map can have ${counted(LONGEST_SIDE, "cell")} at most.`;
    ranges.push({ from, count: Number(to - from + 1n) });
  }
  const most = axes.some(({ index }) => index !== undefined) ? MOST_CASES : MOST_CELLS;
  if (cellCount({ axes, ranges }) <= most) return { axes, ranges };
  return `This picture can have ${counted(most, "cell")} at most. Give shorter ranges.`;
}

/** The value of each axis at a cell. */
export function valuesAt({ ranges }: Frame, cell: number): bigint[] {
  const width = ranges[0]?.count ?? 1;
  return ranges.map(
    ({ from }, i) => from + BigInt(i === 0 ? cell % width : Math.floor(cell / width)),
  );
}

/** That of the present position, if it is in the picture. */
export function presentCell({ axes, ranges }: Frame): number | undefined {
  let [cell, stride] = [0, 1];
  for (const [i, { from, count }] of ranges.entries()) {
    const value = axes[i]?.value;
    if (value === undefined || value < from || value - from >= count) return undefined;
    cell += stride * Number(value - from);
    stride *= count;
  }
  return cell;
}

/** The inputs that the axes set at a cell. */
export function inputsAt(game: Game, frame: Frame, cell: number): Map<string, string> {
  const inputs = new Map<string, string>();
  const lists = new Map<string, string[]>();
  const values = valuesAt(frame, cell);
  for (const [i, { input, index }] of frame.axes.entries()) {
    let text = `${values[i] ?? 0n}`;
    if (index !== undefined) {
      const list = lists.get(input.name) ?? elementsOf(game, input) ?? [];
      list[index] = text;
      lists.set(input.name, list);
      text = input.type === "set" ? `{${list.join(",")}}` : `[${list.join(",")}]`;
    }
    inputs.set(input.name, text);
  }
  return inputs;
}

export function tableQuestion(game: Game, frame: Frame): TableQuestion {
  const question = questionOf(
    game,
    frame.axes.map(({ input }) => input.name),
  );
  if (frame.axes.some(({ index }) => index !== undefined)) {
    const caseAt = (_: unknown, cell: number) => wordsOf(inputsAt(game, frame, cell));
    return { ...question, cases: Array.from({ length: cellCount(frame) }, caseAt) };
  }
  // The server runs the last range fastest.
  const words = frame.ranges.map((range, i) => `${frame.axes[i]?.name ?? ""}=${showRange(range)}`);
  return { ...question, inputs: [...question.inputs, ...words.reverse()] };
}
