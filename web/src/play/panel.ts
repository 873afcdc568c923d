// A game against the solver. The sheet keeps the moves, and the solver plays them again each time.
import { type Move, type Position, type SentMove, type Watch, ask, faultOf } from "../api";
import { type Child, button, checkbox, fill, h, refill, select, textField } from "../dom";
import { type Game, type Host, type Panel, questionOf, startOf } from "../game";
import type { Match } from "../sheet";
import { moveLabel, moveValue } from "../words";
import { Work } from "../work";
import { Board, askForStarts } from "./board";
import { span } from "./shape";
import { endingView, logView, scoreboard, turnView } from "./status";

// A person's move stays in view this long before the reply.
const REPLY_MILLISECONDS = 400;
const WIDEST_BOARD = 19;

/** What shows the answer while a game is played. */
export interface Follower {
  /** There is no position while the solver is to move. `reveal` asks for hints. */
  follow(position: Position | undefined, person: number, reveal: () => void): void;
}

export class PlayPanel implements Panel {
  private readonly controls = h("div", { class: "row" });
  private readonly work: Work;
  private readonly players = h("div");
  private readonly status = h("div", { role: "status", id: "play-status", tabindex: -1 });
  private readonly table = h("div");
  private readonly choices = h("div");
  private readonly layout = h("div", { class: "row" });
  readonly element: HTMLElement;
  private game?: Game;
  private board?: Board;
  /** The latest that the solver has sent. */
  private position?: Position;
  /** The match that led to it. */
  private confirmed?: Match;
  /** A move that was typed stays in its field until it is accepted. */
  private typed?: string;
  private asked = "";

  constructor(
    private readonly host: Host,
    private readonly follower: Follower,
  ) {
    this.work = new Work("The solver is thinking", host.mark);
    this.element = h("div", {}, this.controls, this.work.element);
    fill(this.work.content, this.players, this.status, this.table, this.choices, this.layout);
  }

  show(game: Game): void {
    this.game = game;
    if (startOf(game) !== this.asked) {
      this.reset();
      this.asked = startOf(game);
    }
    if (this.isConfirmed) this.follow(this.position);
    else if (!this.work.isRunning) this.go({});
  }

  pause(): void {
    if (this.work.isRunning) this.work.cancel();
  }

  reset(): void {
    this.pause();
    this.board = this.position = this.confirmed = undefined;
  }

  private get isConfirmed(): boolean {
    return this.confirmed === this.match;
  }

  private get match(): Match {
    return this.host.sheet().match;
  }

  private keep(change: Partial<Match>): void {
    this.host.sheet().match = { ...this.match, ...change };
    this.host.save();
  }

  private follow(position?: Position): void {
    this.follower.follow(position, this.match.person, () => this.go({ hints: true }));
  }

  /** `made` is the last of the moves, if it can be shown before the solver has answered. */
  private go(change: Partial<Match>, made?: Move): void {
    const { game, position } = this;
    if (!game) return;
    const hadFocus = this.choices.contains(document.activeElement);
    this.keep(change);
    this.showControls();
    this.follow();
    this.host.mark();
    this.work.run(async (watch) => {
      const pause = made && new Promise((resume) => setTimeout(resume, REPLY_MILLISECONDS));
      if (made && position) this.showWaiting(position, made);
      const next = await this.askFor(game, watch);
      if (next.history.length > this.match.moves.length) await pause;
      watch.signal.throwIfAborted();
      this.typed = undefined;
      this.showPosition(next);
      if (hadFocus)
        (this.choices.querySelector("button") ?? this.status).focus({ preventScroll: true });
    });
  }

  private async askFor(game: Game, watch: Watch): Promise<Position> {
    const question = { ...questionOf(game), grundy: false };
    if (!this.board)
      this.makeBoard(
        new Board(game, await askForStarts(game, question, watch), (move) => this.play(move)),
      );
    const { moves, person, hints } = this.match;
    try {
      return await ask("play", { ...question, moves, person, values: hints, trail: true }, watch);
    } catch (error) {
      if (!watch.signal.aborted && faultOf(error).kind === "input" && this.position)
        this.showPosition(this.position);
      throw error;
    }
  }

  private makeBoard(board: Board): void {
    this.board = board;
    const redraw = () =>
      this.position && this.isConfirmed && board.show(this.position, this.match.person);
    const widths = span(2, WIDEST_BOARD + 1).map((n): [string, string] => [`${n}`, `${n} columns`]);
    fill(this.table, board.element);
    fill(
      this.layout,
      board.usualColumns !== undefined && [
        select("Layout", [["0", "One row"], ...widths], `${board.usualColumns}`, (width) => {
          board.columns = Number(width);
          redraw();
        }),
        checkbox("Hexagons", false, (on) => {
          board.hexagons = on;
          redraw();
        }),
      ],
    );
  }

  private play(made: Move): void {
    this.send({ move: made.move, part: made.part }, made);
  }

  private send(move: SentMove, made?: Move): void {
    if (this.isConfirmed) this.go({ moves: [...this.match.moves, move] }, made);
  }

  /** How many moves come before the person's latest; or -1. */
  private get undoLength(): number {
    const players = this.position?.history.map(({ player }) => player) ?? [];
    const { moves, person } = this.match;
    if (this.position && moves.length > players.length) return players.length;
    return players.slice(0, moves.length).lastIndexOf(person);
  }

  private showControls(): void {
    const { moves, person, hints } = this.match;
    const { undoLength } = this;
    const sides: [string, string][] = [
      ["0", "You move first"],
      ["1", "The solver moves first"],
    ];
    refill(
      this.controls,
      select("Who begins", sides, `${person}`, (side) => {
        this.position = undefined;
        this.go({ person: Number(side), moves: [] });
      }),
      button("Undo", () => undoLength >= 0 && this.go({ moves: moves.slice(0, undoLength) }), {
        "aria-disabled": `${undoLength < 0}`,
      }),
      button("New game", () => this.go({ moves: [] })),
      checkbox("Hints", hints, (on) => this.go({ hints: on })),
    );
  }

  private showWaiting(position: Position, made: Move): void {
    const { person } = this.match;
    const history = [...position.history, { ...made, player: person, before: position.parts }];
    this.work.fresh();
    this.work.content.classList.add("waiting");
    this.board?.show(
      { ...position, history, parts: made.after, moves: [], best: undefined },
      person,
    );
    fill(this.status, h("p", { class: "turn" }, "You played ", h("code", {}, made.move), "."));
    this.choices.inert = true;
  }

  private showPosition(position: Position): void {
    const { game, board } = this;
    if (!game || !board) return;
    const { person } = this.match;
    this.position = position;
    this.keep({ moves: position.history.map(({ move, part }) => ({ move, part })) });
    this.confirmed = this.match;
    this.work.fresh();
    this.work.content.classList.remove("waiting");
    this.choices.inert = false;
    board.show(position, person);
    this.showControls();
    this.follow(position);
    fill(this.players, scoreboard(position, person, board));
    fill(
      this.status,
      position.over
        ? endingView(position, person, game)
        : turnView(position, person, board.isClickable),
    );
    fill(this.choices, !position.over && this.moveList(position), logView(position, person));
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

  private moveForm(position: Position): HTMLElement {
    const sample = position.best ?? position.moves[0];
    const field = textField({
      "aria-label": "Any move",
      value: this.typed ?? (sample && moveLabel(sample, position)),
    });
    const submit = h("button", { type: "submit" }, "Play it");
    const form = h("form", { class: "row" }, "There are more moves. Type any:", field, submit);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.typed = field.value;
      this.send(field.value);
    };
    return form;
  }
}
