// Temperature runs up and, as is the custom, values grow to the left.
import type { Valuation, Wall } from "../api";
import { svg } from "../dom";

const [WIDTH, HEIGHT] = [360, 260];
const [LEFT, RIGHT, TOP, FOOT] = [56, 30, 24, 40];
const LABEL_WIDTH = 34;
const LABEL_HEIGHT = 14;

/** Rounded, so only for placing. */
function sizeOf(fraction: string): number {
  const [numerator, denominator = "1"] = fraction.split("/");
  return Number(numerator) / Number(denominator);
}

/** Those of the fractions that are this far from the ones before them. */
function spaced(fractions: string[], place: (size: number) => number, gap: number): string[] {
  const kept: string[] = [];
  for (const text of fractions) {
    const isClear = (other: string) => Math.abs(place(sizeOf(other)) - place(sizeOf(text))) >= gap;
    if (kept.every(isClear)) kept.push(text);
  }
  return kept;
}

export function thermographView({ left, right }: Valuation["thermograph"]): SVGElement {
  const [foot, mast] = left.at(-1) ?? ["-1", "0"];
  const points = [...[...left].reverse(), ...[...right].reverse()];
  const values = points.map(([, value]) => sizeOf(value));
  const spread = Math.max(...values) - Math.min(...values);
  const margin = spread === 0 ? 1 : spread / 10;
  const [most, range] = [Math.max(...values) + margin, spread + 2 * margin];
  const hottest = Math.max(1, sizeOf(foot) + (sizeOf(foot) + 1) / 3);
  const xOf = (value: number) => LEFT + ((most - value) / range) * (WIDTH - LEFT - RIGHT);
  const yOf = (heat: number) => TOP + ((hottest - heat) / (hottest + 1)) * (HEIGHT - TOP - FOOT);
  const line = (kind: string, corners: [heat: number, value: number][]) =>
    svg("polyline", {
      class: kind,
      points: corners.map(([heat, value]) => `${xOf(value)},${yOf(heat)}`).join(" "),
    });
  const wall = (kind: string, corners: Wall) =>
    line(
      kind,
      corners.map(([heat, value]) => [sizeOf(heat), sizeOf(value)]),
    );
  const label = (x: number, y: number, anchor: string, text: string) =>
    svg("text", { x, y, "text-anchor": anchor }, text);
  const heats = spaced([foot, "0", ...points.map(([heat]) => heat)], yOf, LABEL_HEIGHT);
  const marks = spaced(
    points.map(([, value]) => value),
    xOf,
    LABEL_WIDTH,
  );
  return svg(
    "svg",
    {
      class: "thermograph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Thermograph, with its mast at ${mast} from temperature ${foot}`,
    },
    heats.map((heat) => [
      line(heat === "0" ? "axis" : "guide", [
        [sizeOf(heat), most],
        [sizeOf(heat), most - range],
      ]),
      label(LEFT - 6, yOf(sizeOf(heat)) + 4, "end", heat),
    ]),
    marks.map((value) => [
      line("guide", [
        [-1, sizeOf(value)],
        [hottest, sizeOf(value)],
      ]),
      label(xOf(sizeOf(value)), HEIGHT - FOOT + 16, "middle", value),
    ]),
    wall("left", left),
    wall("right", right),
    line("mast", [
      [sizeOf(foot), sizeOf(mast)],
      [hottest, sizeOf(mast)],
    ]),
    label(0, 12, "start", "↑ temperature"),
    label(LEFT, HEIGHT - 4, "start", "← better for Left"),
    label(WIDTH - RIGHT, HEIGHT - 4, "end", "better for Right →"),
  );
}
