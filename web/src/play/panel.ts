// A game against the solver. The page keeps the moves, and the server plays them again each time.
import { ApiError, type Move, type MoveName, type Position, type Watch, ask } from "../api";
import { type Child, button, checkbox, fill, h, refill, select, textField } from "../dom";
import { type Game, type Panel, questionOf } from "../game";
import { SIGNS, moveLabel, moveValue } from "../words";
import { Work } from "../work";
import { Board } from "./board";
import { span } from "./shape";

// A person's move stays in view this long before the reply.
const REPLY_MILLISECONDS = 400;
const WIDEST_BOARD = 19;

export class PlayPanel implements Panel {
  private readonly controls = h("div", { class: "row" });
  private readonly work = new Work("The solver is thinking");
  private readonly status = h("div", { role: "status", id: "play-status", tabindex: -1 });
  private readonly table = h("div");
  private readonly choices = h("div");
  private readonly layout = h("div", { class: "row" });
  readonly element = h("div", {}, this.controls, this.work.element);
  private game?: Game;
  private board?: Board;
  /** The latest that the server has confirmed. */
  private position?: Position;
  private person = 0;
  private hints = false;
  private asked = "";

  constructor() {
    fill(this.work.content, this.status, this.table, this.layout, this.choices);
  }

  show(game: Game): void {
    const asked = JSON.stringify({ ...questionOf(game), grundy: false });
    if (asked !== this.asked) {
      this.asked = asked;
      this.game = game;
      this.board = this.position = undefined;
      this.go([]);
    } else if (this.work.content.matches(".stale, .waiting") && !this.work.isRunning) {
      this.go(this.moves());
    }
  }

  pause(): void {
    if (this.work.isRunning) this.work.cancel();
  }

  private moves(): MoveName[] {
    return this.position?.history ?? [];
  }

  /** `made` is the last of the moves, if it can be shown before the server has answered. */
  private go(moves: MoveName[], made?: Move): void {
    const { game, position } = this;
    if (!game) return;
    const hadFocus = this.choices.contains(document.activeElement);
    this.showControls();
    this.work.run(async (watch) => {
      const pause = made && new Promise((resume) => setTimeout(resume, REPLY_MILLISECONDS));
      if (made && position) this.showWaiting(position, made);

      const next = await this.askFor(game, moves, watch);
      if (next.history.length > moves.length) await pause;
      watch.signal.throwIfAborted();
      this.showPosition(next);
      if (hadFocus)
        (this.choices.querySelector("button") ?? this.status).focus({ preventScroll: true });
    });
  }

  private async askFor(game: Game, moves: MoveName[], watch: Watch): Promise<Position> {
    const question = { ...questionOf(game), grundy: false };
    if (!this.board) this.makeBoard(game, await ask("play", question, watch));
    const named = moves.map(({ move, part }) => ({ move, part }));
    try {
      return await ask(
        "play",
        { ...question, moves: named, person: this.person, values: this.hints },
        watch,
      );
    } catch (error) {
      if (error instanceof ApiError && this.position && !watch.signal.aborted)
        this.showPosition(this.position);
      throw error;
    }
  }

  private makeBoard(game: Game, start: Position): void {
    const board = (this.board = new Board(game, start, (move) => this.play(move)));
    const reshape = (width: string) => {
      board.columns = Number(width);
      if (this.position && !this.work.isRunning) board.show(this.position);
    };
    const widths = span(2, WIDEST_BOARD + 1).map((n): [string, string] => [`${n}`, `${n} columns`]);
    fill(this.table, board.element);
    fill(
      this.layout,
      board.usualColumns !== undefined && [
        select("Layout", [["0", "One row"], ...widths], `${board.usualColumns}`, reshape),
        checkbox("Slanted, as hexagons", false, (on) =>
          board.element.classList.toggle("slanted", on),
        ),
      ],
    );
  }

  private play(move: Move): void {
    this.go([...this.moves(), move], move);
  }

  private undo(): void {
    const own = this.position?.history.map(({ player }) => player).lastIndexOf(this.person) ?? -1;
    const isWaiting = this.work.content.classList.contains("waiting");
    this.go(isWaiting ? this.moves() : this.moves().slice(0, Math.max(0, own)));
  }

  private showControls(): void {
    const canUndo =
      this.position?.history.some(({ player }) => player === this.person) === true ||
      this.work.content.classList.contains("waiting");
    const sides: [string, string][] = [
      ["0", "You move first"],
      ["1", "The solver moves first"],
    ];
    refill(
      this.controls,
      select("Who begins", sides, `${this.person}`, (side) => {
        this.person = Number(side);
        this.go([]);
      }),
      button("Undo", () => canUndo && this.undo(), { "aria-disabled": `${!canUndo}` }),
      button("New game", () => this.go([])),
      checkbox("Hints", this.hints, (hints) => {
        this.hints = hints;
        this.go(this.moves());
      }),
    );
  }

  private showWaiting(position: Position, made: Move): void {
    const entry = { ...made, player: this.person, before: position.parts };
    this.work.fresh();
    this.work.content.classList.add("waiting");
    this.board?.show({
      ...position,
      history: [entry],
      parts: made.after,
      moves: [],
      best: undefined,
    });
    fill(this.status, h("p", { class: "turn" }, "You played ", h("code", {}, made.move), "."));
    this.choices.inert = true;
    this.showControls();
  }

  private showPosition(position: Position): void {
    this.position = position;
    this.work.fresh();
    this.work.content.classList.remove("waiting");
    this.choices.inert = false;
    this.board?.show(position);
    this.showControls();
    fill(this.status, position.over ? this.ending(position) : this.turn(position));
    fill(this.choices, !position.over && this.moveList(position), this.log(position));
  }

  private reply({ history }: Position): Child {
    const since = history.map(({ player }) => player).lastIndexOf(this.person) + 1;
    const names = history.slice(since).map(({ move }) => move);
    return names.length > 0 && ["The solver played ", h("code", {}, names.join(", ")), ". "];
  }

  private points({ points }: Position): Child {
    return (
      points &&
      `Points: you ${points[this.person] ?? ""}, the solver ${points[1 - this.person] ?? ""}. `
    );
  }

  private ending(position: Position): Child {
    const { outcome = "draw" } = position;
    const words = { win: "You win!", loss: "The solver wins.", draw: "It is a draw." }[outcome];
    return h(
      "div",
      { class: `verdict ${outcome}` },
      h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[outcome]),
      h("div", {}, h("strong", {}, words), h("p", {}, this.reply(position), this.points(position))),
    );
  }

  private turn(position: Position): Child {
    const { outcome, best, repeats } = position;
    const prospects = {
      win: "You can win",
      draw: "You can hold a draw",
      loss: "You lose against best play",
    };
    return [
      h(
        "p",
        { class: "turn" },
        this.reply(position),
        this.points(position),
        repeats && "This position has come back; endless play is a draw. ",
        h(
          "strong",
          {},
          `Your move${this.game?.about.partizan ? `, as the ${position.turn === 0 ? "first" : "second"} player` : ""}. `,
        ),
        this.board?.isClickable ? "Click a piece, or a move below." : "Click a move below.",
      ),
      outcome &&
        best &&
        h(
          "p",
          { class: "hint" },
          `★ ${prospects[outcome]}. Best: `,
          h("code", {}, moveLabel(best, position)),
        ),
    ];
  }

  private moveList(position: Position): Child {
    const buttons = position.moves.map((move) => {
      const [show, hide] = [() => this.board?.preview(move), () => this.board?.preview()];
      return button(
        [h("code", {}, moveLabel(move, position)), moveValue(move)],
        () => this.play(move),
        {
          class: `move ${move.outcome ?? ""}`,
          onpointerenter: show,
          onfocus: () => this.choices.querySelector(":focus-visible") && show(),
          onpointerleave: hide,
          onblur: hide,
        },
      );
    });
    return [
      h("div", { class: "moves", role: "group", "aria-label": "Your moves" }, buttons),
      position.more && this.moveForm(position),
    ];
  }

  private moveForm({ best, moves }: Position): HTMLElement {
    const field = textField({ "aria-label": "Any move", value: (best ?? moves[0])?.move });
    const submit = h("button", { type: "submit" }, "Play it");
    const form = h("form", { class: "row" }, "There are more moves. Type any:", field, submit);
    form.onsubmit = (event) => {
      event.preventDefault();
      const part = field.value === best?.move ? best.part : 0;
      this.go([...this.moves(), { move: field.value, part }]);
    };
    return form;
  }

  private log({ history }: Position): Child {
    const entries = history.map(
      ({ move, player }) => `${player === this.person ? "you" : "solver"} ${move}`,
    );
    return history.length > 0 && h("p", { class: "quiet" }, `So far: ${entries.join(" · ")}`);
  }
}
