// Rules that have passed their check, with inputs: what the panels are about.
import type { Description, Fault, Input, Question } from "./api";
import { type Sheet, splitWord } from "./sheet";

export interface Game {
  rules: string;
  about: Description;
  /** Those that are set, in the order of the rules. */
  inputs: Map<string, string>;
  grundy: boolean;
  misere: boolean;
}

export interface Panel {
  readonly element: HTMLElement;
  /** Does nothing if it shows this game already. */
  show(game: Game): void;
  /** Ends work whose result no one would see. */
  pause(): void;
  /** Forgets what it holds of the last game, since another is opened. */
  reset?(): void;
}

/** What the panels ask of the page. */
export interface Host {
  /** A panel edits its own part of it, and then calls `save`. */
  sheet: () => Sheet;
  save: () => void;
  /** Goes to the position with these inputs. */
  open: (inputs: Map<string, string>) => void;
  /** Shows where a fault lies; or, with none, takes the marks away. */
  mark: (fault?: Fault) => void;
}

export function inputNames(about: Description): string[] {
  return [...about.inputs.map(({ name }) => name), ...(about.partizan ? ["turn"] : [])];
}

/** A field may hold `name = value`, as a problem's statement does. In a str, that is the value. */
function valueIn(typed: string, name: string, about: Description): string {
  const [head, rest] = splitWord(typed);
  const isText = about.inputs.some((input) => input.name === name && input.type === "str");
  return (head.trim() === name && !isText ? rest : typed).trim();
}

export function gameOf(sheet: Sheet, about: Description): Game {
  const inputs = new Map<string, string>();
  for (const name of inputNames(about)) {
    const text = valueIn(sheet.inputs.get(name) ?? "", name, about);
    if (text) inputs.set(name, text);
  }
  const misere = sheet.misere && !about.scoring;
  // A game that splits is solved by Grundy values anyway.
  const grundy = about.grundy && !misere && (sheet.grundy ?? about.splits);
  return { rules: sheet.rules, about, inputs, grundy, misere };
}

export function wordsOf(inputs: Iterable<[string, string]>): string[] {
  return [...inputs].map(([name, text]) => `${name}=${text}`);
}

export function questionOf(game: Game, leftOut: string[] = []): Question {
  const { rules, grundy, misere } = game;
  const inputs = wordsOf([...game.inputs].filter(([name]) => !leftOut.includes(name)));
  return { rules, inputs, grundy, misere };
}

/** The same for two games exactly if a move of one is a move of the other. */
export function startOf(game: Game): string {
  return JSON.stringify({ ...questionOf(game), grundy: false });
}

// A first position should be small enough to draw, and to play to its end.
const LARGEST_NUMBER = 30;

/**
 * The `expect` line that makes the best first position: one that gives the inputs that are needed
 * and no others, is small, and which the newcomer can win; and of those the largest.
 */
function bestExample(about: Description): Map<string, string> {
  const needed = about.inputs.filter(({ optional }) => !optional).map(({ name }) => name);
  let best = { inputs: new Map<string, string>(), merit: -1 };
  for (const example of about.examples) {
    const inputs = new Map(example.inputs.map(splitWord));
    if (!needed.every((name) => inputs.has(name))) continue;
    const text = [...inputs.values()].join(" ");
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    // Growth that flattens out prefers 6 by 6 to 3 by 20.
    const size = numbers.reduce((sum, number) => sum + number / (number + 4), text.length / 100);
    const merit =
      (numbers.every((number) => number <= LARGEST_NUMBER) ? 400 : 0) +
      (inputs.size === needed.length ? 200 : 0) +
      (/^(win|(grundy|score) [1-9])/.test(example.expected) ? 0.3 : 0) +
      Math.min(size, 100);
    if (merit > best.merit) best = { inputs, merit };
  }
  return best.inputs;
}

function plainValue({ type, role }: Input): string {
  const values: Record<string, string> = {
    int: role === "state" ? "10" : "3",
    bool: "true",
    str: "abba",
    set: "{1,3,4}",
    bag: "[3,4,5]",
    "list[int]": "[3,4,5]",
    "list[str]": "...|...|...",
  };
  return values[type] ?? (type.startsWith("list") ? "[]" : "");
}

/** The inputs that needed a value before an edit, and now have one in the rules. */
export function newlyOptional(before: Description, about: Description): string[] {
  const needed = before.inputs.filter(({ optional }) => !optional).map(({ name }) => name);
  return about.inputs.flatMap(({ name, optional }) =>
    optional && needed.includes(name) ? name : [],
  );
}

/** Gives a value to each input that needs one and has never had one. */
export function completeInputs(sheet: Sheet, about: Description): void {
  const missing = about.inputs.filter(({ name, optional }) => !optional && !sheet.inputs.has(name));
  if (missing.length === 0) return;
  const example = bestExample(about);
  for (const input of missing)
    sheet.inputs.set(input.name, example.get(input.name) ?? plainValue(input));
}
