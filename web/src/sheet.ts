// All that a person has typed and chosen, and the text that holds it in a link and in storage.
// docs/playground.md describes the format.
import type { SentMove } from "./api";

export const TABS = ["pattern", "law", "program", "value", "play"] as const;
export type Tab = (typeof TABS)[number];

/** Whatever is left out is chosen from the rules. */
export interface View {
  axes?: string[];
  /** For each axis, such as "0..99". */
  ranges?: string[];
  fold?: number;
}

/** A game against the solver. */
export interface Match {
  moves: SentMove[];
  person: number;
  hints: boolean;
}

export interface Sheet {
  rules: string;
  /** As typed. Inputs that the rules no longer have are kept, as they may come back. */
  inputs: Map<string, string>;
  grundy?: boolean;
  misere: boolean;
  tab: Tab;
  view: View;
  match: Match;
  /** The fields of the Program tab, by their names. */
  judge: Map<string, string>;
}

const VERSION = "1";

export function sheetOf(rules: string, tab: Tab = "pattern"): Sheet {
  const match = { moves: [], person: 0, hints: false };
  return { rules, inputs: new Map(), misere: false, tab, view: {}, match, judge: new Map() };
}

export function splitWord(word: string): [name: string, text: string] {
  const sign = word.indexOf("=");
  return [word.slice(0, Math.max(sign, 0)), word.slice(sign + 1)];
}

function readMove(text: string): SentMove {
  const [, part, move] = /^(\d{1,9}):(.*)$/s.exec(text) ?? [];
  return move === undefined ? text : { move, part: Number(part) };
}

export function writeSheet(sheet: Sheet): string {
  const fields = new URLSearchParams({ v: VERSION, rules: sheet.rules });
  for (const [name, text] of sheet.inputs) fields.append("in", `${name}=${text}`);
  if (sheet.grundy !== undefined) fields.set("grundy", sheet.grundy ? "1" : "0");
  if (sheet.misere) fields.set("misere", "1");
  for (const axis of sheet.view.axes ?? []) fields.append("axis", axis);
  for (const range of sheet.view.ranges ?? []) fields.append("range", range);
  if (sheet.view.fold) fields.set("fold", `${sheet.view.fold}`);
  for (const move of sheet.match.moves)
    fields.append("move", typeof move === "string" ? move : `${move.part}:${move.move}`);
  if (sheet.match.person === 1) fields.set("person", "1");
  if (sheet.match.hints) fields.set("hints", "1");
  for (const [name, text] of sheet.judge) fields.append("judge", `${name}=${text}`);
  // It comes last, so a link that was cut short is known by its absence.
  fields.set("tab", sheet.tab);
  return fields.toString();
}

/** The sheet, or else why the text holds none. */
export function readSheet(text: string): Sheet | string {
  const fields = new URLSearchParams(text);
  const [version, rules] = [fields.get("v"), fields.get("rules")];
  const tab = TABS.find((name) => name === fields.get("tab"));
  if (version && version !== VERSION) return "it was made by a later version of whowins";
  if (!version || rules === null || !tab) return "it is cut short or damaged";
  const list = (name: string) => (fields.has(name) ? fields.getAll(name) : undefined);
  const fold = Number(fields.get("fold"));
  return {
    rules: rules.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"),
    inputs: new Map(fields.getAll("in").map(splitWord)),
    grundy: fields.has("grundy") ? fields.get("grundy") === "1" : undefined,
    misere: fields.get("misere") === "1",
    tab,
    view: {
      axes: list("axis"),
      ranges: list("range"),
      fold: Number.isInteger(fold) && fold > 0 ? fold : undefined,
    },
    match: {
      moves: fields.getAll("move").map(readMove),
      person: fields.get("person") === "1" ? 1 : 0,
      hints: fields.get("hints") === "1",
    },
    judge: new Map(fields.getAll("judge").map(splitWord)),
  };
}
