// The value of a position, in the sense of Conway, and its thermograph.
import { type Valuation, ask } from "../api";
import { type Child, copyButton, fill, h } from "../dom";
import { type Game, type Panel, questionOf } from "../game";
import { Work } from "../work";
import { thermographView } from "./thermograph";

const CLASSES: Record<string, string> = {
  L: "Left wins, whoever begins.",
  R: "Right wins, whoever begins.",
  N: "Whoever begins wins.",
  P: "Whoever begins loses.",
};

function valuationView(valuation: Valuation): Child {
  const { value, brief } = valuation;
  const facts: [string, string | null][] = [
    ["Mean", valuation.mean],
    ["Temperature", valuation.temperature],
    ["Left stop", valuation.left_stop],
    ["Right stop", valuation.right_stop],
    ["Atomic weight", valuation.atomic_weight],
    ["Birthday", valuation.birthday],
  ];
  return [
    h(
      "div",
      { class: "row" },
      h("code", { id: "value", class: "plain" }, brief),
      value !== null && copyButton("Copy the value", () => value),
    ),
    h(
      "p",
      {},
      h("strong", {}, CLASSES[valuation.class] ?? ""),
      " Left is the first player, and Right the second.",
    ),
    h(
      "div",
      { class: "valuation" },
      thermographView(valuation.thermograph),
      h(
        "dl",
        {},
        facts.map(([name, text]) => text !== null && [h("dt", {}, name), h("dd", {}, text)]),
      ),
    ),
  ];
}

export class ValuePanel implements Panel {
  private readonly work = new Work("Finding the value");
  readonly element = this.work.element;
  private asked = "";

  show(game: Game): void {
    const question = { ...questionOf(game, ["turn"]), grundy: false };
    if (JSON.stringify(question) === this.asked) return;
    this.asked = JSON.stringify(question);
    if (game.about.scoring || game.misere) {
      this.work.show(
        h("p", {}, `A ${game.misere ? "misère" : "scoring"} game has no canonical form.`),
      );
      return;
    }
    this.work.run(async (watch) => {
      fill(this.work.content, valuationView(await ask("value", question, watch)));
    });
  }

  pause(): void {
    if (!this.work.isRunning) return;
    this.asked = "";
    this.work.cancel();
  }
}
