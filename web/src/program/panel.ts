// A program to submit, in a judge's format, and that judge's sample.
import { type Format, type Question, ask } from "../api";
import { type Child, button, checkbox, copyButton, fill, h, refill } from "../dom";
import { select, textArea, textField } from "../dom";
import type { Game, Host, Panel } from "../game";
import { heading } from "../law/finding";
import type { Scope } from "../scope";
import { Work } from "../work";
import { CASES, sampleView } from "./sample";

const EMIT_SECONDS = 10;
const CONJECTURE_SECONDS = 24;
const TYPING_MILLISECONDS = 300;

const LANGUAGES = [
  ["cpp", "C++"],
  ["python", "Python"],
] as const;

const FIELDS = [
  ["words", "Words", "First,Second"],
  ["input", "Input", "{len(a)}\\n{a}"],
  ["output", "Output", "Case #{case}: {outcome}"],
  ["signature", "Function", "bool canWin(int n)"],
] as const;

function programView(code: string, form: string): HTMLElement {
  const isGuess = form === "conjecture";
  const basis = { law: "the proved law", conjecture: "a conjecture" }[form] ?? form;
  return h(
    "div",
    { class: isGuess ? "finding conjecture" : "" },
    isGuess && heading("conjecture", "This program rests on a guess. It may be wrong."),
    h(
      "div",
      { class: "row" },
      copyButton("Copy the program", () => code),
      h("span", { class: "quiet" }, `It answers by ${basis}.`),
    ),
    h("pre", { class: "program", tabindex: 0 }, code),
  );
}

export class ProgramPanel implements Panel {
  private readonly ticks = h("div", { class: "row" });
  private readonly form = h("div");
  private readonly sample = new Work("Answering the sample");
  private readonly languages = h("div", { class: "row" });
  private readonly program = new Work("Writing a program");
  readonly element = h(
    "div",
    {},
    this.ticks,
    this.form,
    this.sample.element,
    h("h3", {}, "A solution to copy"),
    this.languages,
    this.program.element,
  );
  private game?: Game;
  private asked = { program: "", sample: "" };
  private timer?: number;

  constructor(
    private readonly host: Host,
    private readonly scope: Scope,
  ) {}

  show(game: Game): void {
    this.game = game;
    refill(
      this.ticks,
      this.scope.view(game, "The program reads", () => this.show(game)),
    );
    if (!this.form.hasChildNodes()) this.showForm();
    const question = this.scope.questionOf(game);
    this.answerSample(question);
    this.writeProgram(question);
  }

  pause(): void {
    clearTimeout(this.timer);
    for (const name of ["program", "sample"] as const) {
      if (!this[name].isRunning) continue;
      this.asked[name] = "";
      this[name].cancel();
    }
  }

  reset(): void {
    this.pause();
    fill(this.form);
  }

  private get(name: string): string {
    return this.host.sheet().judge.get(name) ?? "";
  }

  private set(name: string, text: string, delay = 0): void {
    const { judge } = this.host.sheet();
    if (text) judge.set(name, text);
    else judge.delete(name);
    this.host.save();
    if (delay === 0) this.showForm();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.game && this.show(this.game), delay);
  }

  private get format(): Format {
    const words = this.get("words").trim();
    return {
      input: this.get("input").trim() || undefined,
      output: this.get("output").trim() || undefined,
      words: words ? words.split(",").map((word) => word.trim()) : undefined,
      cases: this.get("cases") || "one",
    };
  }

  private field(name: string, title: string, field: HTMLInputElement | HTMLTextAreaElement): Child {
    field.value = this.get(name);
    field.oninput = () => this.set(name, field.value, TYPING_MILLISECONDS);
    field.ariaLabel = title;
    return h("label", { class: "field wide" }, h("span", { class: "quiet" }, title), field);
  }

  private showForm(): void {
    const area = (placeholder: string) => textArea({ rows: 3, placeholder });
    const cases = select("Cases", CASES, this.get("cases"), (value) => this.set("cases", value));
    refill(
      this.form,
      h("h3", {}, "The judge's format"),
      h(
        "div",
        { class: "fields" },
        h("label", { class: "field wide" }, h("span", { class: "quiet" }, "Cases"), cases),
        FIELDS.map(([name, title, example]) =>
          this.field(name, title, textField({ placeholder: `such as ${example}` })),
        ),
      ),
      h("h3", {}, "Paste the sample"),
      h(
        "div",
        { class: "fields" },
        this.field("sample", "Sample input", area("From the problem's statement")),
        this.field("wanted", "Sample output", area("To compare with")),
      ),
    );
    const chosen = this.get("language") || "cpp";
    refill(
      this.languages,
      LANGUAGES.map(([language, name]) =>
        button(name, () => this.set("language", language), {
          "aria-pressed": `${language === chosen}`,
        }),
      ),
      checkbox("Take a conjecture, if no law is proved", this.get("conjecture") !== "", (on) =>
        this.set("conjecture", on ? "1" : ""),
      ),
    );
  }

  /** False if this was the last question of its kind too. */
  private isNew(kind: "program" | "sample", question: object): boolean {
    const before = this.asked[kind];
    this.asked[kind] = JSON.stringify(question);
    return this.asked[kind] !== before;
  }

  private answerSample(question: Question): void {
    const { format } = this;
    const sample = { question, format, input: this.get("sample"), wanted: this.get("wanted") };
    if (!this.isNew("sample", sample)) return;
    if (!sample.input.trim()) {
      this.sample.clear();
      return;
    }
    const set = (name: string, text: string) => this.set(name, text);
    this.sample.run(async (watch) => {
      fill(this.sample.content, await sampleView({ ...sample, set }, watch));
    });
  }

  private writeProgram(question: Question): void {
    const conjecture = this.get("conjecture") !== "";
    const request = {
      ...question,
      language: this.get("language") || "cpp",
      signature: this.get("signature").trim(),
      conjecture,
      format: this.format,
      seconds: conjecture ? CONJECTURE_SECONDS : EMIT_SECONDS,
    };
    if (!this.isNew("program", request)) return;
    this.program.run(async (watch) => {
      const { code, form } = await ask("emit", request, watch);
      fill(this.program.content, programView(code, form));
    });
  }
}
