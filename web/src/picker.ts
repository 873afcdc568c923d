// The list of games to open: the catalog, a start for one's own, and earlier edits.
import type { Catalog } from "./api";
import { fill, h } from "./dom";
import { type Sheet, sheetOf } from "./sheet";
import { type Draft, loadDrafts, loadGame } from "./storage";

const LONGEST_PREVIEW = 60;

const OWN_GAME = `# Your game. Change anything: the answer follows as you type.
# The position is one number, the size of a heap.
state n: int
require n >= 0

# A move takes 1, 3 or 4 counters. A player who cannot move loses.
move take(k in {1, 3, 4}) if k <= n:
    n -= k
`;

const OWN_NAME = "new:";

function linesOf(rules: string): string[] {
  return rules.split("\n").flatMap((line) => line.trim() || []);
}

/** The game that the rules were made from, if they are mostly its own, and their first new line. */
function previewOf(rules: string, games: { name: string; rules: string }[]): string {
  const lines = linesOf(rules);
  let [preview, fewest] = [lines[0] ?? "", lines.length / 2];
  for (const game of games) {
    const known = new Set(linesOf(game.rules));
    const added = lines.filter((line) => !known.has(line));
    if (added.length > fewest) continue;
    [preview, fewest] = [`${game.name}: ${added[0] ?? "no new line"}`, added.length];
  }
  return preview.length > LONGEST_PREVIEW ? `${preview.slice(0, LONGEST_PREVIEW)}…` : preview;
}

function timeOf({ time }: Draft): string {
  const day = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  return time === 0 ? "Earlier" : new Date(time).toLocaleString(undefined, day);
}

export class Picker {
  private readonly list = h("select", { "aria-label": "Game" });
  readonly element = h("label", { class: "picker" }, h("span", {}, "Game"), this.list);
  private sheets = new Map<string, () => Sheet>();
  private rules = "";
  private shown = "";

  constructor(
    private readonly catalog: Catalog,
    open: (sheet: Sheet) => void,
  ) {
    this.list.onchange = () => {
      const sheet = this.sheets.get(this.list.value)?.();
      if (sheet) open(sheet);
    };
    window.addEventListener("storage", () => this.show(this.rules));
  }

  /** For a first visit: the shortest game of the first group. */
  get firstSheet(): Sheet {
    const { games } = this.catalog;
    const first = games.filter(({ group }) => group === games[0]?.group);
    const lengthOf = (rules: string) => rules.replace(/^expect.*/gm, "").length;
    return sheetOf(first.sort((a, b) => lengthOf(a.rules) - lengthOf(b.rules))[0]?.rules ?? "");
  }

  /** Undefined for rules that would be lost if others took their place. */
  nameOf(rules: string): string | undefined {
    if (rules === OWN_GAME) return OWN_NAME;
    return this.catalog.games.find((game) => game.rules === rules)?.name;
  }

  /** Picking an entry leaves the list as it is, so that the arrow keys go through all of it. */
  show(rules: string): void {
    this.rules = rules;
    const drafts = loadDrafts();
    const draft = drafts.findIndex(({ sheet }) => sheet.rules === rules);
    const name = this.nameOf(rules) ?? (draft < 0 ? "" : `draft:${draft}`);
    drafts.forEach(({ sheet }, i) => this.sheets.set(`draft:${i}`, () => sheet));
    const shown = JSON.stringify([name === "", drafts.map(({ sheet }) => sheet.rules)]);
    if (shown !== this.shown) this.draw(drafts, name === "");
    this.shown = shown;
    this.list.value = name;
  }

  private draw(drafts: Draft[], isUnlisted: boolean): void {
    const option = (value: string, text: string, rules: string, title?: string) => {
      this.sheets.set(value, () => ({ ...(loadGame(value) ?? sheetOf(rules)), rules }));
      return h("option", { value, title }, text);
    };
    const { games } = this.catalog;
    const sources = [...games, { name: "your game", rules: OWN_GAME }];
    const edits = drafts.map((draft, i) =>
      h(
        "option",
        { value: `draft:${i}`, title: draft.sheet.rules },
        `${timeOf(draft)} · ${previewOf(draft.sheet.rules, sources)}`,
      ),
    );
    fill(
      this.list,
      isUnlisted && h("option", { value: "" }, "Your rules"),
      option(OWN_NAME, "Write your own…", OWN_GAME),
      edits.length > 0 && h("optgroup", { label: "Your edits" }, edits),
      [...new Set(games.map(({ group }) => group))].map((label) =>
        h(
          "optgroup",
          { label },
          games
            .filter(({ group }) => group === label)
            .map((game) => option(game.name, game.name, game.rules, game.summary)),
        ),
      ),
    );
  }
}
