// The list of games to open: the catalog, a start for one's own, and earlier edits.
import type { Catalog } from "./api";
import { fill, h } from "./dom";
import { type Sheet, sheetOf } from "./sheet";
import { loadDrafts } from "./storage";

const LONGEST_TITLE = 60;

const OWN_GAME = `# Your game. Change anything: the answer follows as you type.
# The position is one number, the size of a heap.
state n: int
require n >= 0

# A move takes 1, 3 or 4 counters. A player who cannot move loses.
move take(k in {1, 3, 4}) if k <= n:
    n -= k
`;

function titleOf({ rules }: Sheet): string {
  return (
    rules
      .replace(/^[\s#]+/, "")
      .split("\n", 1)[0]
      ?.slice(0, LONGEST_TITLE) ?? ""
  );
}

export class Picker {
  private readonly list = h("select", { "aria-label": "Game" });
  readonly element = h("label", { class: "picker" }, h("span", {}, "Game"), this.list);
  private sheets = new Map<string, Sheet>();
  private shown?: string;

  constructor(
    private readonly catalog: Catalog,
    open: (sheet: Sheet) => void,
  ) {
    this.list.onchange = () => {
      const sheet = this.sheets.get(this.list.value);
      if (sheet) open(sheet);
    };
  }

  /** For a first visit: the shortest game of the first group. */
  get firstSheet(): Sheet {
    const { games } = this.catalog;
    const first = games.filter(({ group }) => group === games[0]?.group);
    const lengthOf = (rules: string) => rules.replace(/^expect.*/gm, "").length;
    return sheetOf(first.sort((a, b) => lengthOf(a.rules) - lengthOf(b.rules))[0]?.rules ?? "");
  }

  /** Whether the rules would be lost if others took their place. */
  isEdited({ rules }: Sheet): boolean {
    return rules.trim() !== "" && this.nameOf(rules) === "";
  }

  show({ rules }: Sheet, force: boolean): void {
    const name = this.nameOf(rules);
    if (name === this.shown && !force) return;
    this.shown = name;
    this.sheets = new Map();
    const option = (value: string, text: string, sheet: Sheet, title?: string) => {
      this.sheets.set(value, sheet);
      return h("option", { value, title }, text);
    };
    const { games } = this.catalog;
    const drafts = loadDrafts().map((sheet, i) => option(`draft:${i}`, titleOf(sheet), sheet));
    fill(
      this.list,
      name === "" && h("option", { value: "" }, "Your rules"),
      option("new:", "Write your own…", sheetOf(OWN_GAME)),
      drafts.length > 0 && h("optgroup", { label: "Your earlier edits" }, drafts),
      [...new Set(games.map(({ group }) => group))].map((label) =>
        h(
          "optgroup",
          { label },
          games
            .filter(({ group }) => group === label)
            .map((game) => option(game.name, game.name, sheetOf(game.rules), game.summary)),
        ),
      ),
    );
    this.list.value = name;
  }

  private nameOf(rules: string): string {
    if (rules === OWN_GAME) return "new:";
    return this.catalog.games.find((game) => game.rules === rules)?.name ?? "";
  }
}
