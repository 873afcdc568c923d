// The inputs that a law or a program leaves open. The two tabs share them.
import type { Question } from "./api";
import { type Child, checkbox, h } from "./dom";
import { type Game, questionOf } from "./game";

const LONGEST_SHOWN = 80;

/** The state that has to be given; or, if there is none, the params that have to be. */
function usualFreeInputs({ about }: Game): string[] {
  const needed = about.inputs.filter(({ optional }) => !optional);
  const state = needed.filter(({ role }) => role === "state");
  return (state.length > 0 ? state : needed).map(({ name }) => name);
}

export class Scope {
  free: string[] = [];
  private inputsSeen = "";

  reset(): void {
    this.inputsSeen = "";
  }

  /** The question that leaves them out. */
  questionOf(game: Game): Question {
    if (JSON.stringify(game.about.inputs) !== this.inputsSeen) {
      this.inputsSeen = JSON.stringify(game.about.inputs);
      this.free = usualFreeInputs(game);
    }
    return questionOf(game, this.free);
  }

  view(game: Game, lead: string, changed: () => void): Child {
    const fixed = this.questionOf(game).inputs.join(" ");
    const boxes = game.about.inputs
      .filter(({ optional }) => !optional)
      .map(({ name }) =>
        checkbox(h("code", {}, name), this.free.includes(name), (checked) => {
          this.free = checked ? [...this.free, name] : this.free.filter((other) => other !== name);
          changed();
        }),
      );
    const shown = fixed.length > LONGEST_SHOWN ? `${fixed.slice(0, LONGEST_SHOWN)}…` : fixed;
    return [
      boxes.length > 0 ? [lead, boxes] : "These rules need no input.",
      fixed && h("span", { class: "quiet" }, `with ${shown}`),
    ];
  }
}
