// A judge's sample, answered from the rules. Where a change of the format would make it fit, that
// change is offered.
import { type Format, type Question, type Watch, ask, faultOf, unless } from "../api";
import { type Child, button, h } from "../dom";
import { faultView } from "../words";

export const CASES: [value: string, text: string][] = [
  ["one", "One case"],
  ["counted", "A count, then the cases"],
  ["to-end", "Cases until the input ends"],
];

const OUTCOMES = ["win", "loss", "draw"];

export interface Sample {
  question: Question;
  format: Format;
  input: string;
  /** What the judge wants; or empty. */
  wanted: string;
  /** Changes a field of the format. */
  set: (name: string, text: string) => void;
}

const wordsIn = (text: string) => text.split(/\s+/).filter(Boolean);
const linesIn = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** The judge's words for a win, a loss and perhaps a draw, if the sample shows them beyond doubt. */
export function judgesWords(outcomes: string, wanted: string): string[] | undefined {
  const [ours, theirs] = [linesIn(outcomes), linesIn(wanted)];
  const words = OUTCOMES.map((outcome) => theirs[ours.indexOf(outcome)]);
  const [win, loss] = words;
  const fits =
    ours.length === theirs.length &&
    ours.every((ours, i) => words[OUTCOMES.indexOf(ours)] === theirs[i]);
  if (!fits || !win || !loss || win === loss || wanted.includes(",")) return undefined;
  return words.filter((word) => word !== undefined);
}

async function answer({ question, format, input }: Sample, change: Format, watch: Watch) {
  const request = { ...question, sample: input, format: { ...format, ...change } };
  return (await ask("sample", request, watch)).output;
}

async function offerCases(sample: Sample, watch: Watch): Promise<Child> {
  for (const [cases, text] of CASES) {
    if (cases === sample.format.cases) continue;
    if ((await unless(["input", "limit"], answer(sample, { cases }, watch))) !== undefined)
      return button(`Read it as: ${text.toLowerCase()}`, () => sample.set("cases", cases));
  }
  return null;
}

async function offerWords(sample: Sample, watch: Watch): Promise<Child> {
  const plain = answer(sample, { words: OUTCOMES, output: undefined }, watch);
  const words = judgesWords((await unless(["input", "limit"], plain)) ?? "", sample.wanted)?.join();
  return words && button(`Use the words ${words}`, () => sample.set("words", words));
}

export async function sampleView(sample: Sample, watch: Watch): Promise<Child> {
  let output: string;
  try {
    output = await answer(sample, {}, watch);
  } catch (error) {
    if (faultOf(error).kind !== "input") throw error;
    return faultView(faultOf(error), await offerCases(sample, watch));
  }
  const printed = h("pre", { id: "sample-output", tabindex: 0 }, output);
  if (!sample.wanted.trim()) return [h("p", {}, "The rules give:"), printed];
  const isSame = wordsIn(output).join(" ") === wordsIn(sample.wanted).join(" ");
  const words = isSame
    ? "✓ The rules give the sample's output."
    : "✗ The rules give another output:";
  return [
    h("p", { class: `move ${isSame ? "win" : "loss"}`, role: "status" }, words),
    !isSame && [printed, await offerWords(sample, watch)],
  ];
}
