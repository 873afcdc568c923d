// Stores each change at once, where the work of another tab cannot write over it.
import { type Sheet, writeSheet } from "./sheet";
import { loadGame, saveDraft, saveGame, saveSheet } from "./storage";

/** The open tab is no work, so a visit that only looks around replaces nothing. */
const workIn = (sheet: Sheet) => writeSheet({ ...sheet, tab: "pattern" });

export class Keeper {
  private id = "";
  private saved = "";

  /** `nameOf` gives the name of rules that the page has built in. */
  constructor(private readonly nameOf: (rules: string) => string | undefined) {}

  /** The edits that follow make a draft of their own. */
  begin(sheet: Sheet): void {
    this.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const name = this.nameOf(sheet.rules);
    this.saved = name !== undefined && loadGame(name) ? workIn(sheet) : "";
  }

  /** False if the browser would not keep it. */
  save(sheet: Sheet): boolean {
    const isKept = saveSheet(sheet);
    const work = workIn(sheet);
    if (work === this.saved || sheet.rules.trim() === "") return isKept;
    this.saved = work;
    const name = this.nameOf(sheet.rules);
    return (name === undefined ? saveDraft(sheet, this.id) : saveGame(name, sheet)) && isKept;
  }
}
