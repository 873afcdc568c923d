// What the browser keeps. The keys carry the version, so another version's data is left alone.
import { type Sheet, readSheet, writeSheet } from "./sheet";

const SHEET = "whowins.1.sheet";
const DRAFTS = "whowins.1.drafts";
const THEME = "whowins.1.theme";
const GAME = "whowins.1.game.";
const MOST_DRAFTS = 40;

// Even naming a store throws where the browser forbids it.
type Store = "localStorage" | "sessionStorage";

function read(key: string, store: Store = "localStorage"): string {
  try {
    return window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
}

function write(key: string, text: string, store: Store = "localStorage"): boolean {
  try {
    window[store].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function sheetsIn(texts: string[]): Sheet[] {
  return texts.map(readSheet).filter((sheet) => typeof sheet !== "string");
}

/** This tab's own, or else the latest of any tab. */
export function loadSheet(): Sheet | undefined {
  return sheetsIn([read(SHEET, "sessionStorage"), read(SHEET)])[0];
}

/** False if the browser would not keep it. */
export function saveSheet(sheet: Sheet): boolean {
  const text = writeSheet(sheet);
  write(SHEET, text, "sessionStorage");
  return write(SHEET, text);
}

/** What was last typed and played in a game of the catalog, with no rules. */
export function loadGame(name: string): Sheet | undefined {
  return sheetsIn([read(GAME + name)])[0];
}

export function saveGame(name: string, sheet: Sheet): boolean {
  return write(GAME + name, writeSheet({ ...sheet, rules: "" }));
}

/** Rules that are not those of the catalog. */
export interface Draft {
  sheet: Sheet;
  /** Of the spell of editing that made it. */
  id: string;
  /** In milliseconds; 0 if it was stored with none. */
  time: number;
}

/** The latest first. */
export function loadDrafts(): Draft[] {
  return read(DRAFTS)
    .split("\n")
    .flatMap((line) => {
      const [sheet, fields] = [readSheet(line), new URLSearchParams(line)];
      if (typeof sheet === "string") return [];
      return { sheet, id: fields.get("id") ?? "", time: Number(fields.get("time")) || 0 };
    });
}

/**
 * Rules that are there already keep their place. Others come first, and replace the draft with this
 * id. So each tab writes over nothing but its own work.
 */
export function saveDraft(sheet: Sheet, id: string): boolean {
  let drafts = loadDrafts();
  const same = drafts.find((draft) => draft.sheet.rules === sheet.rules);
  if (same) same.sheet = sheet;
  else drafts = [{ sheet, id, time: Date.now() }, ...drafts.filter((draft) => draft.id !== id)];
  const lines = drafts
    .slice(0, MOST_DRAFTS)
    .map((draft) => `id=${draft.id}&time=${draft.time}&${writeSheet(draft.sheet)}`);
  return write(DRAFTS, lines.join("\n"));
}

export const loadTheme = () => read(THEME);
export const saveTheme = (theme: string) => write(THEME, theme);
