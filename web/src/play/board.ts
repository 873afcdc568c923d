// A position as a drawing, on which moves are made by clicking the pieces that they touch. Where a
// click fits several moves, further clicks narrow them down.
import type { Move, MoveName, Parts, Position } from "../api";
import { type Child, button, fill, h } from "../dom";
import type { Game } from "../game";
import { elementType, showValue } from "../words";
import { row } from "./cells";
import { chooseShapes, isIndexed } from "./choose";
import { type Canvas, type Shape, isSame } from "./shape";

/** A move, with the ids of its pieces. An id is "part/variable/key". */
interface Option {
  move: Move;
  keys: string[];
  anchors: string[];
  changed: string[];
}

/** "take(0, {1,2})" has the choices "0" and "{1,2}". */
function choicesIn(name: string): string[] {
  return /\((.*)\)$/.exec(name)?.[1]?.split(", ") ?? [];
}

export class Board {
  private readonly drawing = h("div");
  private readonly prompt = h("div", { class: "row prompt", role: "status" });
  readonly element = h("div", { class: "board" }, this.drawing, this.prompt);
  private readonly shapes: (Shape | undefined)[];
  private pieces: [id: string, element: HTMLElement][] = [];
  private options: Option[] = [];
  private picked: string[] = [];
  private candidates: Option[] = [];
  columns?: number;

  constructor(
    private readonly game: Game,
    start: Position,
    private readonly play: (move: Move) => void,
  ) {
    this.shapes = chooseShapes(game, start);
  }

  /** The width of its flat board, or 0 for one row. Undefined if it has none. */
  get usualColumns(): number | undefined {
    return this.shapes.find((shape) => shape?.columns !== undefined)?.columns;
  }

  get isClickable(): boolean {
    return this.options.some(({ keys }) => keys.length > 0);
  }

  show(position: Position): void {
    this.pieces = [];
    this.options = this.optionsOf(position);
    const latest = position.history.at(-1);
    const recent =
      latest?.before && latest.after && !this.game.about.splits
        ? this.optionOf({ ...latest, after: latest.after }, latest.before, latest.after).changed
        : [];
    const parts = position.parts.map((_, part) => this.drawPart(position, part, recent));
    fill(
      this.drawing,
      h("div", { class: "params" }, this.drawParams(position)),
      h("div", { class: "parts" }, parts.length > 0 ? parts : "Nothing is left to play in."),
    );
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

  private optionOf(move: Move, parts: Parts, made: Parts): Option {
    const option: Option = { move, keys: [], anchors: [], changed: [] };
    this.shapes.forEach((shape, index) => {
      const after = made.map((part) => part[index] ?? null);
      const before = parts[move.part]?.[index] ?? null;
      const touch = shape?.touch(before, after, choicesIn(move.move)) ?? { keys: [] };
      const id = (key: string) => `${move.part}/${index}/${key}`;
      option.keys.push(...touch.keys.map(id));
      option.changed.push(...(touch.changed ?? touch.keys).map(id));
      if (touch.anchor !== undefined) option.anchors.push(id(touch.anchor));
    });
    return option;
  }

  // The server lists the moves of equal parts once.
  private optionsOf({ moves, parts }: Position): Option[] {
    return moves.flatMap((move) => {
      const made = move.after.slice(move.part, move.part + move.after.length - parts.length + 1);
      return parts.flatMap((values, part) => {
        if (!isSame(values, parts[move.part])) return [];
        const after = [...parts.slice(0, part), ...made, ...parts.slice(part + 1)];
        return this.optionOf({ ...move, part, after }, parts, made);
      });
    });
  }

  private canvas(prefix: string, recent: string[]): Canvas {
    return {
      columns: this.columns,
      isRecent: (key) => recent.includes(prefix + key),
      piece: (key, classes, label, ...content) => {
        const id = prefix + key;
        // The list of moves serves the keyboard, with far fewer stops.
        const element = button(content, () => this.click(id), {
          class: `piece ${classes} ${recent.includes(id) ? "recent" : ""}`,
          tabindex: -1,
          "aria-label": label,
          onpointerenter: () => this.hover(id),
          onpointerleave: () => this.preview(),
        });
        this.pieces.push([id, element]);
        return element;
      },
    };
  }

  private static labelled(name: string, drawn: Child, text: () => string): HTMLElement {
    const value = drawn ?? h("code", { class: "plain" }, text());
    return h("div", { class: "variable" }, h("span", { class: "quiet" }, name), value);
  }

  private drawPart(position: Position, part: number, recent: string[]): HTMLElement {
    const variables = position.variables.map(({ name, type }, index) => {
      const value = position.parts[part]?.[index] ?? null;
      const canvas = this.canvas(`${part}/${index}/`, recent);
      const shape = this.shapes[index];
      const drawn = value === null ? undefined : shape?.draw(value, canvas);
      return Board.labelled(drawn ? (shape?.label ?? name) : name, drawn, () =>
        showValue(value, type),
      );
    });
    return h("div", { class: "part" }, variables);
  }

  /** Those that are collections, unless a variable draws them as the row that it indexes. */
  private drawParams({ params, variables }: Position): Child {
    return params.map(({ name, type, value }) => {
      const isDrawn = variables.some(
        (one) => one.type === "int" && isIndexed(name, one.name, this.game),
      );
      if (typeof value !== "object" || isDrawn) return null;
      const shape = row({ type: elementType(type), stones: false }, 0);
      const drawn = shape.draw(value, { ...this.canvas(`${name}/`, []), columns: 0 });
      return Board.labelled(name, drawn, () => showValue(value, type));
    });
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
