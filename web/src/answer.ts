// Who wins, and the value of every move.
import { type Answer, type Fault, type Position, ask } from "./api";
import { type Child, button, fill, h } from "./dom";
import { counted } from "./exact";
import { type Game, type Panel, questionOf } from "./game";
import { SIGNS, moveLabel, moveValue } from "./words";
import { Work } from "./work";

function headline({ outcome, score }: Answer): string {
  if (outcome === "draw") return "It is a draw";
  const margin = score === undefined ? "" : ` by ${counted(score < 0 ? -score : score, "point")}`;
  return `The player to move ${outcome === "win" ? "wins" : "loses"}${margin}`;
}

function advice({ outcome, move, score }: Answer): Child {
  if (move === null) return "The game is over.";
  if (outcome === "loss" && score === undefined) return "Every move loses against best play.";
  return [outcome === "win" ? "A winning move: " : "A best move: ", h("code", {}, move)];
}

function answerView(answer: Answer): Child {
  return [
    h(
      "div",
      { class: `verdict ${answer.outcome}`, role: "status" },
      h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[answer.outcome]),
      h(
        "div",
        {},
        h("strong", { id: "headline" }, headline(answer)),
        h(
          "p",
          {},
          answer.grundy !== undefined && `Grundy value ${answer.grundy}. `,
          advice(answer),
        ),
      ),
    ),
    h(
      "p",
      { class: "quiet" },
      answer.law ? `By a proved law: ${answer.law}` : `Method: ${answer.method_description}.`,
    ),
  ];
}

/** The best moves come first, since a long list hides its end. */
function moveItems(position: Position): Child {
  const rank = { win: 0, draw: 1, loss: 2 };
  return [...position.moves]
    .sort((a, b) => Number(BigInt(b.score ?? 0) - BigInt(a.score ?? 0)))
    .sort((a, b) => rank[a.outcome ?? "loss"] - rank[b.outcome ?? "loss"])
    .map((move) =>
      h(
        "li",
        { class: `move ${move.outcome ?? ""}` },
        h("code", {}, moveLabel(move, position)),
        moveValue(move),
      ),
    );
}

export class AnswerPanel implements Panel {
  private readonly verdict: Work;
  private readonly moves: Work;
  readonly element: HTMLElement;
  private asked = "";

  /** `onFault` hears nothing in place of a fault when a new question is asked. */
  constructor(private readonly onFault: (fault?: Fault) => void) {
    this.verdict = new Work("Solving", (fault) => {
      this.moves.clear();
      onFault(fault);
    });
    this.moves = new Work("Valuing every move", onFault);
    this.element = h("div", {}, this.verdict.element, this.moves.element);
  }

  show(game: Game): void {
    const question = questionOf(game);
    if (JSON.stringify(question) === this.asked) return;
    this.asked = JSON.stringify(question);
    this.onFault();
    this.moves.outdate();
    this.verdict.run(async (watch) => {
      fill(this.verdict.content, answerView(await ask("solve", question, watch)));
      this.listMoves(game, 0);
    });
  }

  pause(): void {
    this.asked = "";
    this.verdict.cancel();
    this.moves.cancel();
  }

  private listMoves(game: Game, skip: number): void {
    this.moves.run(async (watch) => {
      const position = await ask("play", { ...questionOf(game), values: true, skip }, watch);
      const end = skip + position.moves.length;
      const isAll = skip === 0 && !position.more;
      const title = isAll ? "The value of every move" : `The values of moves ${skip + 1} to ${end}`;
      fill(
        this.moves.content,
        end > 0 && [
          h(
            "div",
            { class: "row" },
            h("h3", {}, title),
            skip > 0 && button("First moves", () => this.listMoves(game, 0)),
            position.more && button("Next moves", () => this.listMoves(game, end)),
          ),
          h("ul", { class: "moves", tabindex: 0, "aria-label": title }, moveItems(position)),
        ],
      );
    });
  }
}
