// Who wins, and the value of every move.
import { type Move, type Position, type Verdict, ask } from "./api";
import { Distance } from "./distance";
import { type Child, button, fill, h } from "./dom";
import { counted } from "./exact";
import { type Game, type Host, type Panel, questionOf } from "./game";
import { repeatWhileOutOfView } from "./glance";
import type { Follower } from "./play/panel";
import { SIGNS, moveLabel, moveValue, movesSince } from "./words";
import { Work } from "./work";

type Judgement = Verdict & { move: string | null };

function headline({ outcome, score }: Verdict): string {
  if (outcome === "draw") return "It is a draw";
  const margin = score === undefined ? "" : ` by ${counted(score < 0 ? -score : score, "point")}`;
  return `The player to move ${outcome === "win" ? "wins" : "loses"}${margin}`;
}

function advice({ outcome, move, score }: Judgement): Child {
  if (move === null) return "The game is over.";
  if (outcome === "loss" && score === undefined) return "Every move loses against best play.";
  return [outcome === "win" ? "A winning move: " : "A best move: ", h("code", {}, move)];
}

function verdictView(judgement: Judgement): HTMLElement {
  const { outcome, grundy } = judgement;
  return h(
    "div",
    { class: `verdict ${outcome}`, role: "status" },
    h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[outcome]),
    h(
      "div",
      {},
      h("strong", { id: "headline" }, headline(judgement)),
      h("p", {}, grundy !== undefined && `Grundy value ${grundy}. `, advice(judgement)),
    ),
  );
}

/** For the person, who is to move, with the points so far. */
function judgementOf(position: Position, person: number): Judgement | undefined {
  const { outcome, best, points, score } = position;
  if (!outcome || !best) return undefined;
  const lead = points && BigInt(points[person] ?? 0) - BigInt(points[1 - person] ?? 0);
  const margin = score === undefined ? undefined : BigInt(score) + (lead ?? 0n);
  return { outcome, score: margin, move: moveLabel(best, position) };
}

/** The best moves come first, since a long list hides its end. */
function bestFirst(moves: Move[]): Move[] {
  const rank = { win: 0, draw: 1, loss: 2 };
  return [...moves]
    .sort((a, b) => Number(BigInt(b.score ?? 0) - BigInt(a.score ?? 0)))
    .sort((a, b) => rank[a.outcome ?? "loss"] - rank[b.outcome ?? "loss"]);
}

/** `position` comes after a move of the start, and the solver's reply to it. */
function replyView(move: string, position: Position): Child {
  const replies = movesSince(position, 0).map(({ move }) => move);
  const { over, outcome = "draw" } = position;
  const left = position.position && [h("code", {}, position.position)];
  const after = ["After ", h("code", {}, move)];
  if (replies.length === 0)
    return [
      after,
      over ? ", the game is over." : [", the same player moves again, at ", left, "."],
    ];
  const ends = { win: "still loses", loss: "wins at once", draw: "ends the game in a draw" };
  return [
    [after, ", the best reply is ", h("code", {}, replies.join(", ")), ", which "],
    over ? `${ends[outcome]}.` : ["leaves ", left, "."],
  ];
}

export class AnswerPanel implements Panel, Follower {
  private readonly verdict: Work;
  private readonly distance = new Distance();
  private readonly moves: Work;
  private readonly reply = new Work("Finding the reply");
  readonly element: HTMLElement;
  private asked = "";

  constructor(private readonly host: Host) {
    this.verdict = new Work("Solving", (fault) => {
      for (const work of this.details) work.clear();
      host.mark(fault);
    });
    this.moves = new Work("Valuing every move", host.mark);
    const works = [this.verdict, this.distance, this.moves, this.reply];
    this.element = h(
      "div",
      {},
      works.map(({ element }) => element),
    );
    repeatWhileOutOfView(this.verdict.element);
  }

  show(game: Game): void {
    const question = questionOf(game);
    if (JSON.stringify(question) === this.asked) return;
    this.asked = JSON.stringify(question);
    this.element.classList.remove("following");
    this.host.mark();
    for (const work of this.details) work.outdate();
    this.verdict.run(async (watch) => {
      const answer = await ask("solve", question, watch);
      const { law, method_description } = answer;
      fill(
        this.verdict.content,
        verdictView(answer),
        h(
          "p",
          { class: "quiet" },
          law ? `By a proved law: ${law}` : `Method: ${method_description}.`,
        ),
      );
      this.reply.clear();
      this.listMoves(game, 0);
      this.distance.offer(game, answer);
    });
  }

  follow(position: Position | undefined, person: number, reveal: () => void): void {
    this.asked = "";
    this.element.classList.add("following");
    for (const work of this.details) work.clear();
    const judgement = position && judgementOf(position, person);
    const made = position?.history.length ?? 0;
    const where = position?.position && [
      made === 0 ? "At the start: " : `After ${counted(made, "move")}: `,
      h("code", {}, position.position),
    ];
    const words = position?.over
      ? "The game is over."
      : this.host.sheet().match.hints
        ? "The answer waits for your turn."
        : ["Who wins from here is hidden while you play. ", button("Tell me", reveal)];
    this.verdict.show([
      judgement ? verdictView(judgement) : h("div", { class: "verdict veiled" }, words),
      h("p", { class: "quiet where" }, where),
    ]);
  }

  pause(): void {
    this.asked = "";
    for (const work of [this.verdict, ...this.details]) work.cancel();
  }

  private get details(): Work[] {
    return [this.distance, this.moves, this.reply];
  }

  private showReply(game: Game, { move, part }: Move, label: string): void {
    this.reply.run(async (watch) => {
      const question = { ...questionOf(game), grundy: false, moves: [{ move, part }] };
      const position = await ask("play", question, watch);
      fill(this.reply.content, h("p", { id: "reply", role: "status" }, replyView(label, position)));
    });
  }

  private listMoves(game: Game, skip: number): void {
    this.moves.run(async (watch) => {
      const position = await ask("play", { ...questionOf(game), values: true, skip }, watch);
      const end = skip + position.moves.length;
      const isAll = skip === 0 && !position.more;
      const title = isAll ? "The value of every move" : `The values of moves ${skip + 1} to ${end}`;
      const items = bestFirst(position.moves).map((move) => {
        const label = moveLabel(move, position);
        return button(
          [h("code", {}, label), moveValue(move)],
          () => this.showReply(game, move, label),
          { class: `move ${move.outcome ?? ""}` },
        );
      });
      fill(
        this.moves.content,
        end > 0 && [
          h(
            "div",
            { class: "row" },
            h("h3", {}, title),
            h("span", { class: "quiet" }, "A click shows the reply."),
            skip > 0 && button("First moves", () => this.listMoves(game, 0)),
            position.more && button("Next moves", () => this.listMoves(game, end)),
          ),
          h("div", { class: "moves", role: "group", "aria-label": title }, items),
        ],
      );
    });
  }
}
