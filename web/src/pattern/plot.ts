// Grundy values or scores against one input.
import { cellCount } from "./axes";
import { type Geometry, type Pen, roundStep, ticks } from "./chart";
import { type Palette, css } from "./palette";
import type { Table } from "./table";

const HEIGHT = 150;
const TOP = 26;
const FOOT = 24;

export function drawPlot(pen: Pen, table: Table, palette: Palette): Geometry {
  const { context } = pen;
  const count = cellCount(table.frame);
  const from = table.frame.ranges[0]?.from ?? 0n;
  const [least, most] = [palette.least, Math.max(palette.most, palette.least + 1)];
  const label = (value: number) => BigInt(value).toString();
  const left = 7.5 * Math.max(label(least).length, label(most).length) + 12;
  const step = (pen.width - left - 14) / count;
  const xOf = (cell: number) => left + (cell + 0.5) * step;
  const yOf = (value: number) => TOP + ((most - value) / (most - least)) * HEIGHT;
  pen.begin(pen.width, TOP + HEIGHT + FOOT);

  context.fillText(table.measure === "grundy" ? "Grundy value" : "Score", 0, 8);
  context.textAlign = "right";
  const gap = roundStep((most - least) / 6);
  for (let line = Math.ceil(least / gap); line * gap <= most; line++) {
    context.fillText(`${BigInt(line) * BigInt(gap)}`, left - 6, yOf(line * gap));
    context.globalAlpha = 0.2;
    context.fillRect(left, Math.round(yOf(line * gap)), count * step, 1);
    context.globalAlpha = 1;
  }
  context.textAlign = "center";
  const labelWidth = 7.5 * `${from + BigInt(count)}`.length + 24;
  for (const cell of ticks(from, count, labelWidth / step))
    context.fillText(`${from + BigInt(cell)}`, xOf(cell), TOP + HEIGHT + 15);

  const size = Math.max(2, Math.min(8, step * 1.6));
  const [win, loss] = [css(palette.colours.dot), css(palette.colours.loss)];
  table.cells.forEach((cell, i) => {
    if (cell === null) return;
    context.fillStyle = palette.isLoss(cell) ? loss : win;
    context.fillRect(xOf(i) - size / 2, yOf(Number(cell)) - size / 2, size, size);
  });
  return {
    count,
    up: 1,
    boxOf: (cell) => {
      const y = yOf(Number(table.cells[cell] ?? 0));
      return { x: xOf(cell) - 4, y: y - 4, width: 8, height: 8 };
    },
    cellAt: (x) => {
      const cell = Math.floor((x - left) / step);
      return cell >= 0 && cell < count ? cell : undefined;
    },
  };
}
