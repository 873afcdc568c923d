// What may be wrong in rules that pass their check: a false `expect` line, or a look that is unknown.
import { type Fault, type Trial, ask, faultOf } from "./api";
import { button, fill, h } from "./dom";
import type { Editor } from "./editor/editor";
import { counted } from "./exact";
import type { Game } from "./game";
import { lookFaults } from "./play/look";
import { faultView } from "./words";

// The answer goes first.
const DELAY_MILLISECONDS = 400;
const TRIAL_SECONDS = 3;
const MOST_SHOWN = 3;

function conflictsIn({ conflicts }: Trial): Fault[] {
  return conflicts.map(({ line, expected, found }) => ({
    kind: "input",
    cause: `this line expects ${expected}, but the rules give ${found}`,
    hint: "",
    place: { file: "rules", line, column: 1 },
    notes: [],
  }));
}

function tally({ held, untested }: Trial): string {
  const holds = `${counted(held, "'expect' line")} ${held === 1 ? "holds" : "hold"}`;
  return untested === 0 ? `✓ ${holds}.` : `${holds}; ${untested} could not be tested in a moment.`;
}

export class RulesTrial {
  private rules?: string;
  private controller?: AbortController;
  private timer?: number;

  constructor(
    private readonly element: HTMLElement,
    private readonly editor: Editor,
  ) {}

  clear(): void {
    this.rules = undefined;
    this.controller?.abort();
    clearTimeout(this.timer);
    this.report([]);
  }

  /** The lines of the catalog's own rules are tested before a release. */
  show({ rules, about }: Game, isEdited: boolean): void {
    if (rules === this.rules) return;
    this.clear();
    this.rules = rules;
    const faults = lookFaults(rules);
    this.report(faults);
    if (!isEdited || about.examples.length === 0) return;
    const { signal } = (this.controller = new AbortController());
    const test = () =>
      ask("test", { rules, seconds: TRIAL_SECONDS }, { signal }).then(
        (trial) => this.report([...faults, ...conflictsIn(trial)], tally(trial)),
        (error: unknown) => signal.aborted || this.report([...faults, faultOf(error)]),
      );
    this.timer = window.setTimeout(() => void test(), DELAY_MILLISECONDS);
  }

  private report(faults: Fault[], otherwise = ""): void {
    this.editor.mark("trial", faults);
    const views = faults
      .slice(0, MOST_SHOWN)
      .map((fault) =>
        faultView(fault, fault.place && button("Show me", () => this.editor.goTo(fault))),
      );
    fill(
      this.element,
      views.length > 0 ? views : otherwise && h("p", { class: "quiet" }, otherwise),
    );
  }
}
