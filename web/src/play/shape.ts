// How the value of a variable is drawn, and which of its pieces a move touches.
import type { Value } from "../api";
import type { Child } from "../dom";

/** A piece has a key that is unique in its variable, or is shared only by pieces that are alike. */
export interface Touch {
  /** The pieces that name the move, when they are clicked. */
  keys: string[];
  /** The one of them that is enough, if there is one. */
  anchor?: string;
  /** All that it changes. By default, the keys. */
  changed?: string[];
}

export interface Canvas {
  piece(key: string, classes: string, label: string, ...content: Child[]): HTMLElement;
  /** Whether the latest move changed it. */
  isRecent(key: string): boolean;
  /** The width that a person has chosen for flat boards. */
  columns?: number;
}

export interface Shape {
  /** Undefined if the value does not suit the shape; it is then shown as text. */
  draw(value: Value, canvas: Canvas): Child;
  /** `after` has a value for each part that the move makes; `choices` are as in its name. */
  touch(before: Value, after: Value[], choices: string[]): Touch;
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
