// The usual scene: the parts side by side, and in each the variables, every one in its own shape.
import type { Position } from "../../api";
import { type Child, h } from "../../dom";
import type { Game } from "../../game";
import { elementType, showValue } from "../../words";
import { row } from "../cells";
import { chooseShapes, isIndexed, labelsFor } from "../choose";
import type { Looks } from "../look";
import { type Scene, type Step, placeParts } from "../scene";
import { type Canvas, type Shape, type Side, type Touch, within } from "../shape";

function labelled(name: string, drawn: Child, text: () => string): HTMLElement {
  const value = drawn ?? h("code", { class: "plain" }, text());
  return h("div", { class: "variable" }, name && h("span", { class: "quiet" }, name), value);
}

/** The key of a piece is "part/variable/key", and a mark is "variable/mark". */
export class Variables implements Scene {
  private readonly shapes: (Shape | undefined)[];
  readonly columns?: number;

  constructor(
    private readonly game: Game,
    private readonly looks: Looks,
    starts: [Position, ...Position[]],
  ) {
    this.shapes = chooseShapes(game, looks, starts);
    this.columns = this.shapes.find((shape) => shape?.columns !== undefined)?.columns;
  }

  draw(position: Position, canvas: Canvas): Child {
    const latest = position.history.at(-1);
    const makers = placeParts<unknown>(
      position,
      () => null,
      (_, { made }, move) => made.map(() => move),
    ).live;
    const parts = position.parts.map((_, part) =>
      h(
        "div",
        { class: `part ${latest && makers[part] === latest ? "recent" : ""}` },
        this.drawPart(position, part, canvas),
      ),
    );
    return [
      h("div", { class: "params" }, this.drawParams(position, canvas)),
      h("div", { class: "parts" }, parts.length > 0 ? parts : "Nothing is left to play in."),
    ];
  }

  touch({ part, before, made, choices }: Step): Touch {
    const whole = { keys: [] as string[], anchors: [] as string[], changed: [] as string[] };
    const traced: string[] = [];
    this.shapes.forEach((shape, index) => {
      const after = made.map((values) => values[index] ?? null);
      const touch = shape?.touch(before[index] ?? null, after, choices) ?? { keys: [] };
      const id = (key: string) => `${part}/${index}/${key}`;
      const { keys, anchors = [], changed = keys } = touch;
      whole.keys.push(...keys.map(id));
      whole.anchors.push(...anchors.map(id));
      whole.changed.push(...changed.map(id));
      traced.push(...(touch.traced ?? changed).map(id));
    });
    return { ...whole, traced: this.game.about.splits ? [] : traced };
  }

  marks({ before, made, choices }: Step): string[] {
    return this.shapes.flatMap((shape, index) => {
      const [old = null, now = null] = [before[index], made[0]?.[index]];
      const anchors = shape?.touch(old, [now], choices).anchors ?? [];
      return (shape?.marks?.(old, now, anchors) ?? []).map((mark) => `${index}/${mark}`);
    });
  }

  token(mark: string, side: Side): Child {
    const slash = mark.indexOf("/");
    return this.shapes[Number(mark.slice(0, slash))]?.token?.(mark.slice(slash + 1), side);
  }

  private drawPart({ variables, parts }: Position, part: number, canvas: Canvas): Child {
    return variables.map(({ name, type }, index) => {
      const [value = null, shape] = [parts[part]?.[index], this.shapes[index]];
      const own = within(canvas, `${part}/${index}/`, `${index}/`);
      const drawn = value === null ? undefined : shape?.draw(value, own);
      const owner = ["you", "solver"][this.looks.sides?.indexOf(name) ?? -1];
      const title = drawn && variables.length === 1 ? "" : (drawn && shape?.label) || name;
      const element = labelled(owner ?? title, drawn, () => showValue(value, type));
      if (owner) element.classList.add(owner);
      return element;
    });
  }

  /** Those that are collections, unless a variable shows them. */
  private drawParams(position: Position, canvas: Canvas): Child {
    const { params, variables } = position;
    return params.map((param) => {
      const { name, type, value } = param;
      const isDrawn = variables.some((one) =>
        one.type === "int"
          ? isIndexed(name, one.name, this.game)
          : one.type === "set" && labelsFor(this.game, position) === param,
      );
      if (typeof value !== "object" || isDrawn) return null;
      const shape = row({ type: elementType(type), stones: false }, 0);
      const drawn = shape.draw(value, { ...within(canvas, `${name}/`), columns: 0 });
      return labelled(name, drawn, () => showValue(value, type));
    });
  }
}
