// Sets of vertices on a graph, which a param or a constant gives by its edges or its neighbours.
import type { Constant, Parts, Position } from "../../api";
import { h, styled, svg } from "../../dom";
import { anchored, stone } from "../cells";
import type { Looks } from "../look";
import type { Scene } from "../scene";
import { type Side, listOf, numbersOf, span } from "../shape";

const MOST_VERTICES = 24;
const SIDES: Side[] = ["you", "solver"];

function edgesIn({ type, value }: Constant): number[][] {
  const rows = listOf(value).map(numbersOf);
  return type === "list[set]" ? rows.flatMap((ends, u) => ends.map((v) => [u, v])) : rows;
}

/** In hundredths: round a circle, with a vertex that is joined to all others in the middle. */
function layOut(vertices: number[], edges: number[][]): Map<number, [x: number, y: number]> {
  const isHub = (u: number) =>
    new Set(edges.filter((ends) => ends.includes(u)).flat()).size === vertices.length;
  const hub = vertices.length >= 5 ? vertices.find(isHub) : undefined;
  const rim = vertices.filter((vertex) => vertex !== hub);
  return new Map(
    vertices.map((vertex) => {
      const angle = (2 * Math.PI * (rim.indexOf(vertex) + 0.5)) / rim.length;
      const radius = vertex === hub ? 0 : 42;
      return [vertex, [50 + radius * Math.sin(angle), 50 - radius * Math.cos(angle)]];
    }),
  );
}

/** The index of the variable that holds the vertex, in any part; or -1. */
function holderOf(vertex: number, parts: Parts): number {
  return Math.max(
    -1,
    ...parts.map((sets) => sets.findIndex((set) => listOf(set).includes(vertex))),
  );
}

export function graphScene(
  { graph: [name] = [], sides }: Looks,
  start: Position,
): Scene | undefined {
  const given = [...start.params, ...start.constants].find((one) => one.name === name);
  if (!given || start.variables.some(({ type }) => type !== "set")) return undefined;
  const edges = edgesIn(given);
  const named = [...edges.flat(), ...start.parts.flat().flatMap(numbersOf)];
  const [least, most] = [Math.min(...named), Math.max(...named)];
  if (named.length === 0 || most - least >= MOST_VERTICES) return undefined;
  const vertices = span(least, most + 1);
  const places = layOut(vertices, edges);
  return {
    draw({ parts, variables }, canvas) {
      const isGone = (vertex: number) => !sides && holderOf(vertex, parts) < 0;
      const lines = edges.map((ends) =>
        svg("polyline", {
          class: ends.some(isGone) ? "gone" : "",
          points: ends.flatMap((vertex) => places.get(vertex) ?? []).join(" "),
        }),
      );
      const pieces = [...places].map(([vertex, [x, y]]) => {
        const [key, holder] = [`${vertex}`, variables[holderOf(vertex, parts)]?.name];
        const side = SIDES[sides?.indexOf(holder ?? "") ?? -1];
        const classes = `cell vertex ${holder ? (side ? "" : "filled") : sides ? "square" : "absent"}`;
        const label = `vertex ${key}: ${side ?? holder ?? "empty"}`;
        const piece = canvas.piece(key, classes, label, side ? stone(side, key) : key);
        return styled(piece, { left: `${x}%`, top: `${y}%` });
      });
      const graph = h(
        "div",
        { class: "graph" },
        svg("svg", { viewBox: "0 0 100 100" }, lines),
        pieces,
      );
      return styled(graph, { "--vertices": vertices.length });
    },
    touch({ before, made, choices: [choice] }) {
      const changed = vertices.filter((one) => holderOf(one, [before]) !== holderOf(one, made));
      return anchored(changed.map(String), choice);
    },
  };
}
