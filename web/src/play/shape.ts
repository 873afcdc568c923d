// How the value of a variable is drawn, and which of its pieces a move touches.
import type { Value } from "../api";
import type { Child } from "../dom";

/** A piece has a key that is unique in its variable, or is shared only by pieces that are alike. */
export interface Touch {
  /** The pieces that name the move, when they are clicked. */
  keys: string[];
  /** Those of them that are enough alone. */
  anchors?: string[];
  /** All that it changes. By default, the keys. */
  changed?: string[];
  /** Those of these that still mean the same piece afterwards. By default, all. */
  traced?: string[];
}

export type Side = "you" | "solver";

/** What a move that was made has left on a piece. */
export interface Trace {
  side: Side;
  /** All the pieces that the move changed. */
  keys: string[];
  /** Higher for a later move. */
  order: number;
  /** No move has been made since, except by the same player. */
  isRecent: boolean;
}

export interface Canvas {
  /** It gets the classes of its Trace. */
  piece(key: string, classes: string, label: string, ...content: Child[]): HTMLElement;
  latestAt(key: string): Trace | undefined;
  /** Player 0 is the one who is to move at the start. */
  sideOf(player: number): Side;
  /** Of the only player who puts down this kind of piece. */
  sideOfMark(mark: string): Side | undefined;
  /** The width that a person has chosen for flat boards. */
  columns?: number;
  hexagons: boolean;
  /** Who joins the top of a board to its bottom, and who its left to its right. */
  goals?: [Side, Side];
}

/** The canvas of one shape among several, whose keys and marks begin so. */
export function within(canvas: Canvas, prefix: string, markPrefix = prefix): Canvas {
  const own = (keys: string[]) =>
    keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return {
    ...canvas,
    piece: (key, ...rest) => canvas.piece(prefix + key, ...rest),
    latestAt(key) {
      const trace = canvas.latestAt(prefix + key);
      return trace && { ...trace, keys: own(trace.keys) };
    },
    sideOfMark: (mark) => canvas.sideOfMark(markPrefix + mark),
  };
}

export interface Shape {
  /** Undefined if the value does not suit the shape; it is then shown as text. */
  draw(value: Value, canvas: Canvas): Child;
  /** `after` has a value for each part that the move makes; `choices` are as in its name. */
  touch(before: Value, after: Value[], choices: string[]): Touch;
  /** As in a Scene. */
  marks?(before: Value, after: Value, anchors: string[]): string[];
  token?(mark: string, side: Side): Child;
  /** In place of the name of the variable. */
  label?: string;
  /** Set if it is a row of cells that may be a board. */
  columns?: number;
}

export const listOf = (value: Value | undefined): Value[] =>
  typeof value === "string" ? Array.from(value) : Array.isArray(value) ? value : [];

export const numbersOf = (value: Value | undefined): number[] =>
  listOf(value).filter((item) => typeof item === "number");

export function span(from: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - from) }, (_, i) => from + i);
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
}
