// The law of a game, and a claim of one's own.
import { type Question, ask } from "../api";
import { fill, h, refill, textField } from "../dom";
import type { Game, Panel } from "../game";
import type { Scope } from "../scope";
import { Work } from "../work";
import { findingView } from "./finding";

const LAW_SECONDS = 20;

export class LawPanel implements Panel {
  private readonly ticks = h("div", { class: "row" });
  private readonly law = new Work("Seeking a law and its proof");
  private readonly claimField = textField({ "aria-label": "Your claim" });
  private readonly claim = new Work("Testing your claim");
  private readonly claimForm = h(
    "form",
    { class: "row" },
    this.claimField,
    h("button", { type: "submit" }, "Prove or refute it"),
  );
  // Until the rules are read, there is nothing to put a claim to.
  private readonly guessing = h(
    "div",
    { hidden: true },
    h("h3", {}, "Have a guess of your own?"),
    this.claimForm,
    this.claim.element,
  );
  readonly element = h("div", {}, this.ticks, this.law.element, this.guessing);
  private asked = "";

  constructor(private readonly scope: Scope) {}

  show(game: Game): void {
    refill(
      this.ticks,
      this.scope.view(game, "For every value of", () => this.show(game)),
    );
    const question = { ...this.scope.questionOf(game), seconds: LAW_SECONDS };
    if (JSON.stringify(question) === this.asked) return;
    this.asked = JSON.stringify(question);
    this.offerClaim(question, game.about.scoring);
    if (this.scope.free.length === 0) {
      this.law.show(h("p", {}, "A law needs an input that may take any value."));
      return;
    }
    this.law.run(async (watch) => {
      fill(this.law.content, findingView(await ask("law", question, watch), game.grundy));
    });
  }

  pause(): void {
    if (this.law.isRunning) this.asked = "";
    for (const work of [this.law, this.claim]) if (work.isRunning) work.cancel();
  }

  reset(): void {
    this.asked = this.claimField.value = "";
    this.guessing.hidden = true;
    for (const work of [this.law, this.claim]) work.clear();
  }

  private offerClaim(question: Question, isScoring: boolean): void {
    const sample = `${this.scope.free[0] ?? "n"} % 3`;
    this.claimField.placeholder = question.grundy
      ? `The Grundy value, such as ${sample}`
      : isScoring
        ? "The score of the player to move"
        : `When the player to move loses, such as ${sample} == 0`;
    this.claim.clear();
    this.guessing.hidden = this.scope.free.length === 0;
    this.claimForm.onsubmit = (event) => {
      event.preventDefault();
      const claim = this.claimField.value;
      if (!claim.trim()) return;
      this.claim.run(async (watch) => {
        const finding = await ask("law", { ...question, claim }, watch);
        fill(this.claim.content, findingView(finding, question.grundy));
      });
    };
  }
}
