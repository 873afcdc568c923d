// The law of a game, its proof, and a program that solves the game.
import { type Finding, type Question, ask } from "./api";
import { type Child, button, checkbox, copyButton, fill, h, refill, textField } from "./dom";
import { type Game, type Panel, questionOf } from "./game";
import { Work } from "./work";

const LAW_SECONDS = 20;
const EMIT_SECONDS = 10;
const SHOWN_EXCEPTIONS = 40;

const HEADINGS: Record<Finding["status"], [title: string, meaning: string]> = {
  proved: ["✓ Proved", "This is a theorem. It holds for inputs of every size."],
  conjecture: ["? Conjecture, not proved", "It fits the cases that were tried. It may be false."],
  refuted: ["✗ Refuted", "This claim is false."],
  none: ["No law found", "There may still be one. The answers above are exact either way."],
};

const LANGUAGES = [
  ["cpp", "C++"],
  ["python", "Python"],
] as const;

function findingView(finding: Finding, grundy: boolean): HTMLElement {
  const { status, law, period, preperiod, exceptions = [], proof } = finding;
  const [title, meaning] = HEADINGS[status];
  const listed = exceptions
    .slice(0, SHOWN_EXCEPTIONS)
    .map(([index, value]) => `${index} (${grundy ? value : value ? "win" : "loss"})`);
  const more = exceptions.length - listed.length;
  return h(
    "div",
    { class: `finding ${status}`, role: "status" },
    h("div", { class: "row" }, h("strong", { class: "badge" }, title), meaning),
    h("p", { class: "statement" }, finding.statement),
    law !== undefined && !finding.statement.includes(law) && h("pre", { tabindex: 0 }, law),
    period !== undefined && h("p", {}, `Period ${period}, from ${preperiod ?? 0} on.`),
    listed.length > 0 &&
      h("p", {}, `Exceptions: ${listed.join(", ")}`, more > 0 ? ` and ${more} more.` : "."),
    h("p", { class: "quiet" }, finding.basis),
    proof &&
      h(
        "details",
        { open: true },
        h("summary", {}, "The proof, in words"),
        h("pre", { class: "proof", tabindex: 0 }, proof),
        h(
          "p",
          { class: "quiet" },
          "The files that it names are written by ",
          h("code", {}, "whowins law --proof DIR"),
          ".",
        ),
      ),
  );
}

/** The state that has to be given; or, if there is none, the params that have to be. */
function usualFreeInputs({ about }: Game): string[] {
  const needed = about.inputs.filter(({ optional }) => !optional);
  const state = needed.filter(({ role }) => role === "state");
  return (state.length > 0 ? state : needed).map(({ name }) => name);
}

export class LawPanel implements Panel {
  private readonly scope = h("div", { class: "row" });
  private readonly law = new Work("Seeking a law and its proof");
  private readonly claimField = textField({ "aria-label": "Your claim" });
  private readonly claim = new Work("Testing your claim");
  private readonly languages = h("div", { class: "row" });
  private readonly program = new Work("Writing a program");
  private readonly claimForm = h(
    "form",
    { class: "row" },
    this.claimField,
    h("button", { type: "submit" }, "Prove or refute it"),
  );
  private readonly guessing = h(
    "div",
    {},
    h("h3", {}, "Have a guess of your own?"),
    this.claimForm,
    this.claim.element,
  );
  readonly element = h(
    "div",
    {},
    this.scope,
    this.law.element,
    this.guessing,
    h("h3", {}, "A solution to copy"),
    this.languages,
    this.program.element,
  );
  private free: string[] = [];
  private language = "cpp";
  private inputsSeen = "";
  private asked = "";

  show(game: Game): void {
    if (JSON.stringify(game.about.inputs) !== this.inputsSeen) {
      this.inputsSeen = JSON.stringify(game.about.inputs);
      this.free = usualFreeInputs(game);
    }
    refill(this.scope, this.scopeView(game));
    const question = { ...questionOf(game, this.free), seconds: LAW_SECONDS };
    if (JSON.stringify(question) === this.asked) return;
    this.asked = JSON.stringify(question);
    this.offerClaim(question);
    this.offerLanguages(question);
    this.program.clear();
    if (this.free.length === 0) {
      this.law.clear();
      this.law.fresh();
      fill(this.law.content, h("p", {}, "A law needs an input that may take any value."));
      this.writeProgram(question);
      return;
    }
    this.law.run(async (watch) => {
      fill(this.law.content, findingView(await ask("law", question, watch), game.grundy));
      if (!this.program.isRunning) this.writeProgram(question);
    });
  }

  pause(): void {
    if (this.law.isRunning || this.program.isRunning) this.asked = "";
    for (const work of [this.law, this.claim, this.program]) if (work.isRunning) work.cancel();
  }

  private scopeView(game: Game): Child {
    const needed = game.about.inputs.filter(({ optional }) => !optional);
    const fixed = questionOf(game, this.free).inputs;
    const boxes = needed.map(({ name }) =>
      checkbox(h("code", {}, name), this.free.includes(name), (checked) => {
        this.free = checked ? [...this.free, name] : this.free.filter((other) => other !== name);
        this.show(game);
      }),
    );
    return [
      boxes.length > 0 ? ["For every value of", boxes] : "These rules need no input.",
      fixed.length > 0 && h("span", { class: "quiet" }, `with ${fixed.join(" ")}`),
    ];
  }

  private offerClaim(question: Question): void {
    const sample = `${this.free[0] ?? "n"} % 3`;
    this.claimField.placeholder = question.grundy
      ? `The Grundy value, such as ${sample}`
      : `When the player to move loses, such as ${sample} == 0`;
    this.claim.clear();
    this.guessing.hidden = this.free.length === 0;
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

  private offerLanguages(question: Question): void {
    const choose = (language: string) => () => {
      this.language = language;
      this.offerLanguages(question);
      this.writeProgram(question);
    };
    refill(
      this.languages,
      LANGUAGES.map(([language, name]) =>
        button(name, choose(language), { "aria-pressed": `${language === this.language}` }),
      ),
    );
  }

  private writeProgram(question: Question): void {
    this.program.run(async (watch) => {
      const request = { ...question, language: this.language, seconds: EMIT_SECONDS };
      const { code, form } = await ask("emit", request, watch);
      fill(
        this.program.content,
        h(
          "div",
          { class: "row" },
          copyButton("Copy the program", () => code),
          h(
            "span",
            { class: "quiet" },
            `It answers by ${form === "law" ? "the proved law" : form}.`,
          ),
        ),
        h("pre", { class: "program", tabindex: 0 }, code),
      );
    });
  }
}
