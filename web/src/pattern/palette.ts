// Colours of cells. A loss stands out most in either theme, so lightness alone tells the picture.
import type { Cell, Table } from "./table";

export type Colour = [red: number, green: number, blue: number];

const LIGHT = {
  loss: [24, 44, 110],
  win: [226, 234, 247],
  draw: [232, 160, 50],
  low: [120, 180, 215],
  high: [253, 240, 196],
  none: [255, 255, 255],
  dot: [40, 130, 190],
} satisfies Record<string, Colour>;

const DARK: typeof LIGHT = {
  loss: [255, 226, 130],
  win: [42, 52, 72],
  draw: [70, 135, 190],
  low: [60, 120, 165],
  high: [48, 38, 74],
  none: [25, 29, 38],
  dot: [110, 175, 235],
};

export const css = (colour: Colour) => `rgb(${colour.join(" ")})`;

function blend(from: Colour, to: Colour, share: number): Colour {
  const mix = (i: 0 | 1 | 2) => Math.round(from[i] + (to[i] - from[i]) * share);
  return [mix(0), mix(1), mix(2)];
}

export class Palette {
  readonly colours = document.documentElement.dataset.theme === "dark" ? DARK : LIGHT;
  /** Rounded, so only for placing and shading. */
  readonly least: number = 0;
  readonly most: number = 0;

  constructor(private readonly table: Table) {
    for (const cell of table.cells) {
      this.least = Math.min(this.least, Number(cell));
      this.most = Math.max(this.most, Number(cell));
    }
  }

  isLoss(cell: Cell): boolean {
    return cell !== null && (this.table.measure === "grundy" ? cell === 0 : cell < 0);
  }

  colourOf(cell: Cell): Colour {
    const { loss, win, draw, low, high, none } = this.colours;
    if (cell === null) return none;
    if (this.table.measure === "outcome") return cell < 0 ? loss : cell > 0 ? win : draw;
    if (this.isLoss(cell))
      return blend(loss, low, cell === 0 ? 0 : (1 - Number(cell) / this.least) / 3);
    return cell === 0 ? draw : blend(low, high, Number(cell) / this.most);
  }

  inkOf(cell: Cell): string {
    const [red, green, blue] = this.colourOf(cell);
    return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#111" : "#fff";
  }

  signOf(cell: Cell): string {
    if (cell === null) return "–";
    if (this.table.measure !== "outcome") return `${cell}`;
    return cell < 0 ? "L" : cell > 0 ? "" : "D";
  }

  /** For the player to move. */
  wordsOf(cell: Cell | undefined): string {
    if (cell === undefined) return "not worked out";
    if (cell === null) return "breaks a 'require' line";
    const { measure } = this.table;
    const outcome = this.isLoss(cell) ? "loss" : cell === 0 ? "draw" : "win";
    if (measure === "outcome") return outcome;
    return `${outcome}, ${measure === "grundy" ? "Grundy value" : "score"} ${cell}`;
  }
}
