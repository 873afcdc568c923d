// Picks a shape for each variable, from its type, its first value and what the first moves do to
// it. A poor choice costs only looks: every move can also be made from the list.
import type { Constant, Position, Value } from "../api";
import type { Game } from "../game";
import { elementType } from "../words";
import { type CellStyle, cellAt, cursor, grid, members, row, stacks, touchRows } from "./cells";
import { boxes, dominoes, strip, wayTo } from "./figures";
import { areHeaps, bar, heap, heapBag, heapList } from "./heaps";
import type { Looks } from "./look";
import { type Shape, listOf, numbersOf, span } from "./shape";

const LARGEST_UNIVERSE = 400;

/** A variable's value at the start, and after each first move. */
interface Samples {
  start: Value;
  next: Value[];
}

function cellsOf(value: Value): Value[] {
  return listOf(value).flatMap((item) =>
    listOf(item).length > 0 || Array.isArray(item) ? listOf(item) : [item],
  );
}

/** A board that starts all alike starts empty; on a full one, moves bring in the empty value. */
function styleOf(type: string, { start, next }: Samples, game: Game): CellStyle {
  const first = new Set(cellsOf(start));
  const added = new Set(next.flatMap(cellsOf).filter((cell) => !first.has(cell)));
  const stones = game.about.partizan && (type === "str" || first.size + added.size <= 3);
  if (type === "bool") return { type, stones, blank: first.size === 1 ? [...first][0] : false };
  const blanks = first.size === 1 ? first : first.size === 2 && added.size === 1 ? added : [];
  return { type, stones, blank: stones && type === "int" ? [...blanks][0] : undefined };
}

function intParams(position: Position): number[] {
  return numbersOf(position.params.map(({ value }) => value));
}

/** Two params whose product is the count of cells are taken for its rows and columns. */
function widthFor(count: number, position: Position): number {
  const params = intParams(position);
  return (
    params.find(
      (width, i) =>
        width > 1 && params.slice(0, i).some((rows) => rows > 1 && rows * width === count),
    ) ?? 0
  );
}

/** Sets of one type are drawn among the same numbers, as moves may pass members between them. */
function setShape(type: string, game: Game, looks: Looks, position: Position) {
  const parts = [position.parts, ...position.moves.map(({ after }) => after)].flat();
  const sets = parts.flatMap((part) => part.filter((_, i) => position.variables[i]?.type === type));
  const seen = [...new Set(numbersOf(sets.flatMap(cellsOf)))].sort((a, b) => a - b);
  const [least = 0, most = -1] = [seen[0], seen.at(-1)];
  const universe = most - least < LARGEST_UNIVERSE ? span(least, most + 1) : seen;
  if (universe.length === 0 || universe.length > LARGEST_UNIVERSE) return undefined;
  const labels = labelsFor(game, position)?.value;
  const style = { labels: labels ? listOf(labels) : undefined, areCoins: !!looks.coins };
  return members(universe, widthFor(universe.length, position), type !== "set", style);
}

/** The list of words that the members of a set stand for, if moves choose among its indices. */
export function labelsFor(game: Game, { params }: Position): Constant | undefined {
  return params.find(
    ({ name, type }) => type === "list[str]" && game.rules.includes(`in indices(${name}))`),
  );
}

/** The value of an empty cell, if every first move covers two such that share a side. */
function blankUnderDominoes({ start, next }: Samples): Value | undefined {
  const covered = next.map((after) => touchRows(start, [after], []).keys);
  const [blank, other] = new Set(covered.flat().map((key) => cellAt(start, key)));
  const arePairs = covered.every(([a = "", b, more]) => wayTo(a, b) && more === undefined);
  return arePairs && other === undefined ? blank : undefined;
}

/** The shape that a `# look:` line gives to a variable of this type. */
function namedShape(type: string, { start }: Samples, looks: Looks, position: Position) {
  const [rows = 0, columns = 0] = intParams(position);
  const fitsBoxes = rows > 0 && columns > 0 && rows * columns <= LARGEST_UNIVERSE;
  if (looks.boxes && type === "set" && fitsBoxes) return boxes(rows, columns);
  if (looks.bar && type === "list[int]") return bar;
  if (looks.strip && (type === "list[int]" || type === "set"))
    return strip(Math.max(0, ...numbersOf(start)));
  return undefined;
}

function intShape(name: string, game: Game, position: Position): Shape | undefined {
  const indexed = position.params.find(
    (param) => listOf(param.value).length > 0 && isIndexed(param.name, name, game),
  );
  if (indexed)
    return cursor(indexed.name, listOf(indexed.value), {
      type: elementType(indexed.type),
      stones: false,
    });
  return position.variables.every(({ type }) => type === "int") ? heap : undefined;
}

/** Whether the rules write `list[index`. Names hold no character that is special in a pattern. */
export function isIndexed(list: string, index: string, game: Game): boolean {
  return new RegExp(`${list}\\[\\s*${index}(?![\\p{L}\\p{N}_])`, "u").test(game.rules);
}

function rowsShape(type: string, samples: Samples, game: Game, position: Position): Shape {
  const lengths = (value: Value) => listOf(value).map((line) => listOf(line).length);
  const look = styleOf(
    type === "list[str]" ? "str" : elementType(elementType(type)),
    samples,
    game,
  );
  const all = new Set([samples.start, ...samples.next].flatMap(lengths));
  const blank = all.size === 1 && look.type === "bool" ? blankUnderDominoes(samples) : undefined;
  if (blank !== undefined) return dominoes(blank);
  if (all.size === 1) return grid(look);
  const keepsCount = samples.next.every(
    (value) => listOf(value).length === listOf(samples.start).length,
  );
  if (type === "list[str]" && !keepsCount) return row(look, 0);
  // The param after the one that counts the stacks is taken for their height.
  const params = intParams(position);
  const height = params[params.indexOf(listOf(samples.start).length) + 1] ?? 0;
  return stacks({ ...look, blank: undefined }, Math.max(...all, Math.min(height, 12)));
}

function flatShape(name: string, type: string, samples: Samples, game: Game, position: Position) {
  const { length } = listOf(samples.start);
  const keepsLength = samples.next.every((value) => listOf(value).length === length);
  const look = styleOf(type === "str" ? "str" : elementType(type), samples, game);
  if (type === "list[int]" && keepsLength && !look.stones && areHeaps(samples.start))
    return heapList;
  // Rules that spell out a start of 9, 16 or 25 cells most likely mean a square.
  const isGiven = game.about.inputs.some((input) => input.name === name && input.optional);
  const side = Math.sqrt(length);
  const square = isGiven && side >= 3 && Number.isInteger(side) ? side : 0;
  return row(look, keepsLength ? widthFor(length, position) || square : 0);
}

/** Undefined for a variable that is shown as text. */
export function chooseShapes(
  game: Game,
  looks: Looks,
  starts: [Position, ...Position[]],
): (Shape | undefined)[] {
  const position = { ...starts[0], moves: starts.flatMap(({ moves }) => moves) };
  return position.variables.map(({ name, type }, index) => {
    const samples = {
      start: position.parts[0]?.[index] ?? null,
      next: position.moves.flatMap(({ after }) => after.map((part) => part[index] ?? null)),
    };
    const named = namedShape(type, samples, looks, position);
    if (named) return named;
    if (type === "int") return intShape(name, game, position);
    if (type === "bool" || type.startsWith("tuple")) return undefined;
    if (type === "bag") return heapBag;
    if (type === "set") return setShape(type, game, looks, position);
    if (type === "list[set]" && listOf(samples.start).length === 2 && game.about.partizan)
      return setShape(type, game, looks, position);
    if (type === "list[str]" || type.startsWith("list[list["))
      return rowsShape(type, samples, game, position);
    return flatShape(name, type, samples, game, position);
  });
}
