// The comment lines `# look: ...`, which say how to draw what the rules cannot show.
// docs/playground.md lists them.
import type { Fault } from "../api";

/** How many names follow each. */
const LOOKS = {
  hexagons: 0,
  goals: 0,
  boxes: 0,
  cake: 0,
  bar: 0,
  strip: 0,
  coins: 0,
  graph: 1,
  sides: 2,
};

/** The names that follow each look that is given. */
export type Looks = Partial<Record<keyof typeof LOOKS, string[]>>;

function entriesIn(rules: string) {
  return rules.split("\n").flatMap((text, index) => {
    const entries = /^#\s*look:(.*)/.exec(text)?.[1]?.split(",") ?? [];
    return entries.map((entry) => {
      const [look = "", ...names] = entry.trim().split(/\s+/);
      const isKnown = Object.entries(LOOKS).some(
        ([known, count]) => known === look && count === names.length,
      );
      const column = text.indexOf(look, text.indexOf(":")) + 1;
      return { look, names, isKnown, place: { file: "rules", line: index + 1, column } };
    });
  });
}

export function looksIn(rules: string): Looks {
  const known = entriesIn(rules).filter(({ isKnown }) => isKnown);
  return Object.fromEntries(known.map(({ look, names }) => [look, names]));
}

export function lookFaults(rules: string): Fault[] {
  const forms = Object.entries(LOOKS).map(([look, count]) => look + " NAME".repeat(count));
  return entriesIn(rules)
    .filter(({ isKnown }) => !isKnown)
    .map(({ look, names, place }) => ({
      kind: "input",
      cause: `there is no look '${[look, ...names].join(" ")}'`,
      hint: `the looks are ${forms.join(", ")}`,
      place,
      notes: [],
    }));
}
