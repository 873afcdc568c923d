// A position as a drawing, on which moves are made by clicking the pieces that they touch. Where a
// click fits several moves, further clicks narrow them down.
import {
  type Move,
  type MoveName,
  type Position,
  type Question,
  type Watch,
  ask,
  unless,
} from "../api";
import { type Child, button, fill, h } from "../dom";
import type { Game } from "../game";
import { type Looks, looksIn } from "./look";
import { type Scene, firstSteps, stepOf, stepOfMade } from "./scene";
import { cakeScene } from "./scenes/cake";
import { graphScene } from "./scenes/graph";
import { pinsScene } from "./scenes/pins";
import { Variables } from "./scenes/variables";
import { type Canvas, type Side, type Trace, isSame } from "./shape";
import { facingPerson } from "./sides";

/** A move, with the keys of its pieces. */
interface Option {
  move: Move;
  keys: string[];
  anchors: string[];
  changed: string[];
}

/** The start, and then the same with the other player to move, if that makes a difference. */
export type Starts = [Position, ...Position[]];

export async function askForStarts(game: Game, question: Question, watch: Watch): Promise<Starts> {
  const start = await ask("play", question, watch);
  if (!game.about.partizan) return [start];
  const inputs = [
    ...question.inputs.filter((word) => !word.startsWith("turn=")),
    `turn=${1 - start.turn}`,
  ];
  const other = await unless(["input", "limit"], ask("play", { ...question, inputs }, watch));
  return other ? [start, other] : [start];
}

function specialScene(game: Game, looks: Looks, start: Position): Scene | undefined {
  if (looks.graph) return graphScene(looks, start);
  if (!game.about.splits) return undefined;
  return looks.cake ? cakeScene(start) : pinsScene(start);
}

/** Those of the first list that the second lacks, each once. */
function onlyIn(own: string[] = [], others: string[] = []): string[] {
  return [...new Set(own)].filter((one) => !others.includes(one));
}

export class Board {
  private readonly drawing = h("div");
  private readonly prompt = h("div", { class: "row prompt", role: "status" });
  readonly element = h("div", { class: "board" }, this.drawing, this.prompt);
  private readonly looks: Looks;
  /** The first that can draw a position does. */
  private readonly scenes: Scene[];
  private scene: Scene;
  /** For each player, the kinds of piece that its first moves put down. */
  private readonly marks: string[][];
  private pieces: [id: string, element: HTMLElement][] = [];
  private options: Option[] = [];
  private picked: string[] = [];
  private candidates: Option[] = [];
  columns?: number;
  hexagons: boolean;

  constructor(
    game: Game,
    private readonly starts: Starts,
    private readonly play: (move: Move) => void,
  ) {
    this.looks = looksIn(game.rules);
    this.hexagons = !!this.looks.hexagons;
    const usual = new Variables(game, this.looks, starts);
    this.scene = specialScene(game, this.looks, starts[0]) ?? usual;
    this.scenes = [this.scene, usual];
    this.marks = starts
      .map((start) =>
        game.about.partizan
          ? firstSteps(start).flatMap((step) => this.scene.marks?.(step) ?? [])
          : [],
      )
      .map((marks) => [...new Set(marks)]);
  }

  /** The width of its flat board, or 0 for one row. Undefined if it has none, or the rules say. */
  get usualColumns(): number | undefined {
    return Object.keys(this.looks).length > 0 ? undefined : this.scene.columns;
  }

  get isClickable(): boolean {
    return this.options.some(({ keys }) => keys.length > 0);
  }

  /** What tells this player from the other: pieces, or else the names of moves, or else a colour. */
  piecesOf(player: number, side: Side): Child {
    const tokens = this.marksOf(player).map((mark) => this.scene.token?.(mark, side));
    const names = this.starts.map(({ moves }) =>
      moves.map(({ move }) => move.replace(/\(.*/s, "")),
    );
    const own = names[1 - player]?.length ? onlyIn(names[player], names[1 - player]) : [];
    const goal = ["top to bottom", "left to right"][player ^ this.starts[0].turn];
    return [
      tokens.length > 0 ? tokens : h("span", { class: `stone ${side}` }),
      own.length > 0 && h("code", {}, own.join(", ")),
      this.looks.goals && h("span", {}, goal),
    ];
  }

  /** `person` is the player whose pieces are "yours". */
  show(given: Position, person: number): void {
    const position = facingPerson(given, person, this.looks.sides ?? []);
    for (this.scene of this.scenes) {
      this.pieces = [];
      const drawn = this.scene.draw(position, this.canvasFor(position, person));
      fill(this.drawing, drawn);
      if (drawn) break;
    }
    this.options = this.optionsOf(position, given.moves);
    this.narrow([], []);
    const best = this.optionsNamed(position.best)[0];
    this.flag("best", best?.anchors.length ? best.anchors : (best?.keys ?? []));
  }

  /** Shows what a move would change. */
  preview(move?: MoveName): void {
    this.flag("preview", this.optionsNamed(move)[0]?.changed ?? []);
  }

  private optionsNamed(name?: MoveName): Option[] {
    return this.options.filter(({ move }) => move.move === name?.move && move.part === name.part);
  }

  private marksOf(player: number): string[] {
    return onlyIn(this.marks[player], this.marks[1 - player]);
  }

  // The solver lists the moves of equal parts once. `given` has the moves as it sent them.
  private optionsOf({ moves, parts }: Position, given: Move[]): Option[] {
    return moves.flatMap((move, index) => {
      const step = stepOf(move.move, move.part, parts, move.after);
      return parts.flatMap((values, part) => {
        if (!isSame(values, step.before)) return [];
        const { keys, anchors = [], changed = keys } = this.scene.touch({ ...step, part });
        const after = [...parts.slice(0, part), ...step.made, ...parts.slice(part + 1)];
        const own = part === move.part ? given[index] : undefined;
        return { move: own ?? { ...move, part, after }, keys, anchors, changed };
      });
    });
  }

  private canvasFor({ history }: Position, person: number): Canvas {
    const sideOf = (player: number) => (player === person ? "you" : "solver");
    const traces = new Map<string, Trace>();
    const players = history.map(({ player }) => player);
    const since = players.lastIndexOf(1 - (players.at(-1) ?? 0));
    history.forEach((move, order) => {
      const touch = this.scene.touch(stepOfMade(move));
      const keys = touch.traced ?? touch.changed ?? touch.keys;
      const trace = { side: sideOf(move.player), keys, order, isRecent: order > since } as const;
      for (const key of keys) traces.set(key, trace);
    });
    const { turn } = this.starts[0];
    return {
      columns: this.columns,
      hexagons: this.hexagons,
      goals: this.looks.goals && [sideOf(turn), sideOf(1 - turn)],
      sideOf,
      sideOfMark: (mark) =>
        [0, 1].filter((player) => this.marksOf(player).includes(mark)).map(sideOf)[0],
      latestAt: (key) => traces.get(key),
      piece: (key, classes, label, ...content) => {
        const { side = "", isRecent } = traces.get(key) ?? {};
        // The list of moves serves the keyboard, with far fewer stops.
        const element = button(content, () => this.click(key), {
          class: `piece ${classes} ${side} ${isRecent ? "recent" : ""}`,
          tabindex: -1,
          "aria-label": label,
          onpointerenter: () => this.hover(key),
          onpointerleave: () => this.preview(),
        });
        this.pieces.push([key, element]);
        return element;
      },
    };
  }

  /** The moves that a click on this piece would leave, and the pieces picked by then. */
  private fitting(id: string): [Option[], string[]] {
    if (this.picked.includes(id)) {
      const exact = this.candidates.filter(({ keys }) => keys.length === this.picked.length);
      return exact.length === 1 ? [exact, this.picked] : [[], []];
    }
    const narrowed = this.candidates.filter(({ keys }) => keys.includes(id));
    if (narrowed.length > 0) return [narrowed, [...this.picked, id]];
    const anchored = this.options.filter(({ anchors }) => anchors.includes(id));
    return [
      anchored.length > 0 ? anchored : this.options.filter(({ keys }) => keys.includes(id)),
      [id],
    ];
  }

  private hover(id: string): void {
    const [[first, second]] = this.fitting(id);
    this.flag("preview", first ? (second ? [id] : first.changed) : []);
  }

  private click(id: string): void {
    const [options, picked] = this.fitting(id);
    const [first, second] = options;
    if (first && !second) this.play(first.move);
    else this.narrow(options, first ? picked : []);
  }

  private narrow(candidates: Option[], picked: string[]): void {
    this.candidates = candidates;
    this.picked = picked;
    this.flag("picked", picked);
    this.flag(
      "offered",
      candidates.flatMap(({ keys }) => keys),
    );
    this.flag(
      "live",
      this.options.flatMap(({ keys }) => keys),
    );
    const offers = candidates.map(({ move }) =>
      button(h("code", {}, move.move), () => this.play(move), {
        onpointerenter: () => this.preview(move),
        onpointerleave: () => this.preview(),
      }),
    );
    const isComplete = this.fitting(picked[0] ?? "")[0].length === 1;
    const words = `Click another marked piece${isComplete ? ", or the same again" : ""}, or choose:`;
    fill(
      this.prompt,
      offers.length > 0 && [words, offers, button("Cancel", () => this.narrow([], []))],
    );
  }

  private flag(name: string, ids: string[]): void {
    const flagged = new Set(ids);
    for (const [id, element] of this.pieces) element.classList.toggle(name, flagged.has(id));
  }
}
