// What the browser keeps. The keys carry the version, so another version's data is left alone.
import { type Sheet, readSheet, writeSheet } from "./sheet";

const SHEET = "whowins.1.sheet";
const DRAFTS = "whowins.1.drafts";
const THEME = "whowins.1.theme";
const MOST_DRAFTS = 20;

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

/** Edited rules that gave way to others, the latest first. */
export function loadDrafts(): Sheet[] {
  return sheetsIn(read(DRAFTS).split("\n"));
}

export function saveDraft(sheet: Sheet): void {
  const drafts = [sheet, ...loadDrafts().filter(({ rules }) => rules !== sheet.rules)];
  write(DRAFTS, drafts.slice(0, MOST_DRAFTS).map(writeSheet).join("\n"));
}

export const loadTheme = () => read(THEME);
export const saveTheme = (theme: string) => write(THEME, theme);
