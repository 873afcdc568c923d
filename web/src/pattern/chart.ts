// A canvas that answers to a pointer and to keys, whatever is drawn on it.
import { h } from "../dom";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where the cells were drawn. */
export interface Geometry {
  count: number;
  /** What the up arrow adds to the index of a cell. */
  up: number;
  boxOf(cell: number): Box;
  cellAt(x: number, y: number): number | undefined;
}

export interface Pen {
  context: CanvasRenderingContext2D;
  /** The room that there is, in CSS pixels. */
  width: number;
  /** Clears the canvas, and sets the style for labels. */
  begin(width: number, height: number): void;
}

export const FONT = "system-ui, sans-serif";

/** A round step, at least this large. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

/** The indices, at least `gap` apart, at which the values from `from` on are round. */
export function ticks(from: bigint, count: number, gap: number): number[] {
  const step = roundStep(gap);
  const first = Number(((-from % BigInt(step)) + BigInt(step)) % BigInt(step));
  return Array.from({ length: Math.ceil((count - first) / step) }, (_, i) => first + i * step);
}

export class Chart {
  private readonly canvas = h("canvas");
  private readonly present = h("div", { class: "ring present", hidden: true });
  private readonly cursor = h("div", { class: "ring", hidden: true });
  private readonly tip = h("div", { class: "tip", role: "status", hidden: true });
  readonly element = h(
    "div",
    { class: "chart", tabindex: 0, role: "application" },
    this.canvas,
    this.present,
    this.cursor,
    this.tip,
  );
  private geometry?: Geometry;
  private presentCell?: number;
  private pointed?: number;

  constructor(
    private readonly describe: (cell: number) => string,
    private readonly open: (cell: number) => void,
  ) {
    const cellUnder = (event: MouseEvent) => this.geometry?.cellAt(event.offsetX, event.offsetY);
    this.canvas.onpointermove = (event) => this.point(cellUnder(event));
    this.canvas.onpointerleave = this.element.onblur = () => this.point(undefined);
    this.canvas.onclick = (event) => {
      this.point(cellUnder(event));
      if (this.pointed !== undefined) open(this.pointed);
    };
    this.element.onkeydown = (event) => this.press(event);
  }

  draw(label: string, paint: (pen: Pen) => Geometry): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const begin = (width: number, height: number) => {
      this.canvas.width = Math.round(width * devicePixelRatio);
      this.canvas.height = Math.round(height * devicePixelRatio);
      Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
      context.scale(devicePixelRatio, devicePixelRatio);
      context.font = `12px ${FONT}`;
      context.textBaseline = "middle";
      context.fillStyle = context.strokeStyle = getComputedStyle(this.element).color;
    };
    this.element.setAttribute(
      "aria-label",
      `${label}. Arrow keys read it; Enter opens a position.`,
    );
    const before = this.geometry?.count;
    this.geometry = paint({ context, width: this.element.clientWidth, begin });
    this.point(before === this.geometry.count ? this.pointed : undefined);
  }

  markPresent(cell: number | undefined): void {
    this.presentCell = cell;
    this.place(this.present, cell);
  }

  private place(ring: HTMLElement, cell: number | undefined): Box | undefined {
    const box = cell === undefined ? undefined : this.geometry?.boxOf(cell);
    ring.hidden = !box;
    if (!box) return undefined;
    const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((n) => `${n}px`);
    Object.assign(ring.style, { left, top, width, height });
    return box;
  }

  private point(cell: number | undefined): void {
    this.pointed = cell;
    const box = this.place(this.cursor, cell);
    this.tip.hidden = !box;
    if (!box || cell === undefined) return;
    this.tip.textContent = this.describe(cell);
    const room = this.element.clientWidth - this.tip.offsetWidth;
    const left = Math.min(room, box.x + (box.width - this.tip.offsetWidth) / 2);
    this.tip.style.left = `${Math.max(0, left)}px`;
    this.tip.style.top = `${box.y - this.tip.offsetHeight - 6}px`;
  }

  private press(event: KeyboardEvent): void {
    if (!this.geometry) return;
    const { count, up } = this.geometry;
    const cell = this.pointed ?? this.presentCell ?? 0;
    const targets: Record<string, number> = {
      ArrowLeft: cell - 1,
      ArrowRight: cell + 1,
      ArrowUp: cell + up,
      ArrowDown: cell - up,
      Home: 0,
      End: count - 1,
      Enter: cell,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.point(target >= 0 && target < count ? target : cell);
    if (event.key === "Enter") this.open(cell);
  }
}
