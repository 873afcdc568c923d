// How a whole position is drawn, and which of its pieces a move touches.
import type { MadeMove, Parts, Position, Value } from "../api";
import type { Child } from "../dom";
import { type Canvas, type Side, type Touch, isSame } from "./shape";

/** A move, as what it does to one part. */
export interface Step {
  part: number;
  before: Value[];
  /** The parts that take its place. */
  made: Parts;
  /** As in the move's name. */
  choices: string[];
}

export interface Scene {
  /** Undefined if the position is too large for it. */
  draw(position: Position, canvas: Canvas): Child;
  touch(step: Step): Touch;
  /** The kinds of piece that the step puts down or picks, which may tell whose they are. */
  marks?(step: Step): string[];
  /** A sample of one of those kinds. */
  token?(mark: string, side: Side): Child;
  /** Set if it has a row of cells that may be a board. */
  columns?: number;
}

/** "take(0, {1,2})" has the choices "0" and "{1,2}". */
function choicesIn(name: string): string[] {
  return /\((.*)\)$/.exec(name)?.[1]?.split(", ") ?? [];
}

export function stepOf(name: string, part: number, before: Parts, after: Parts): Step {
  const made = after.slice(part, part + after.length - before.length + 1);
  return { part, before: before[part] ?? [], made, choices: choicesIn(name) };
}

export function stepOfMade({ move, part, before = [], after = [] }: MadeMove): Step {
  return stepOf(move, part, before, after);
}

export function firstSteps({ moves, parts }: Position): Step[] {
  return moves.map(({ move, part, after }) => stepOf(move, part, parts, after));
}

/**
 * Follows each part through the splits so far. `place` says where the parts of a step lie, given
 * where the whole did. The solver drops a part in which no one can move; those are `dead`.
 */
export function placeParts<Place>(
  { history, parts }: Position,
  first: (values: Value[]) => Place,
  place: (whole: Place, step: Step, move: MadeMove) => Place[],
): { live: Place[]; dead: Place[] } {
  let live = (history[0]?.before ?? parts).map(first);
  const dead: Place[] = [];
  history.forEach((move, index) => {
    const whole = live[move.part];
    if (whole !== undefined) live.splice(move.part, 1, ...place(whole, stepOfMade(move), move));
    const next = history[index + 1]?.before ?? parts;
    let kept = 0;
    live = live.filter((one, i) => {
      const stays = isSame(move.after?.[i], next[kept]);
      if (stays) kept++;
      else dead.push(one);
      return stays;
    });
  });
  return { live, dead };
}
