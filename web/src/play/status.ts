// Where a game stands, in words: who has what, what the solver just did, and why it ended.
import type { MadeMove, Position } from "../api";
import { type Child, h } from "../dom";
import { counted } from "../exact";
import type { Game } from "../game";
import { SIGNS, moveLabel, movesSince } from "../words";
import type { Board } from "./board";

const NAMES = { you: "You", solver: "The solver" };

export function scoreboard(position: Position, person: number, board: Board): HTMLElement {
  const { history, points } = position;
  const cards = [person, 1 - person].map((player) => {
    const side = player === person ? "you" : "solver";
    const made = history.filter((move) => move.player === player).length;
    return h(
      "div",
      { class: `player ${side}` },
      h("strong", {}, NAMES[side]),
      board.piecesOf(player, side),
      h(
        "span",
        { class: "total" },
        points ? counted(BigInt(points[player] ?? 0), "point") : counted(made, "move"),
      ),
    );
  });
  return h("div", { id: "scoreboard" }, cards);
}

/** The numbers of the state that some moves changed, and the points that they gained. */
function effectOf(moves: MadeMove[], { variables }: Position): string {
  const [before = [], after = []] = [moves[0]?.before, moves.at(-1)?.after];
  const isWhole = before.length === 1 && after.length === 1;
  const changes = variables.flatMap(({ name, type }, i) => {
    const [old, now] = [before[0]?.[i], after[0]?.[i]];
    return isWhole && type === "int" && old !== now
      ? `${name}: ${String(old)} → ${String(now)}`
      : [];
  });
  const points = moves.reduce((sum, move) => sum + BigInt(move.points ?? 0), 0n);
  const effects = points === 0n ? changes : [counted(points, "point"), ...changes];
  return effects.length > 0 ? ` (${effects.join("; ")})` : "";
}

function reply(position: Position, person: number): Child {
  const moves = movesSince(position, person);
  const names = moves.map((move) => moveLabel(move, { ...position, parts: move.before ?? [] }));
  if (moves.length === 0) return position.history.length > 0 && !position.over && "You go again. ";
  return ["The solver played ", h("code", {}, names.join(", ")), effectOf(moves, position), ". "];
}

function whyItEnded({ ending, outcome, points }: Position, person: number, game: Game): Child {
  if (!ending) return null;
  const isPerson = ending.player === person;
  const line = game.rules.split("\n")[(ending.line ?? 0) - 1]?.trim();
  const rule = line ? [`, by line ${ending.line ?? 0}: `, h("code", {}, line)] : ".";
  const stuck = `${isPerson ? "You have" : "The solver has"} no move left`;
  const fate = outcome === "draw" ? "draws" : (outcome === "win") === isPerson ? "wins" : "loses";
  const reasons = {
    move: [`${isPerson ? "Your" : "That"} move ended the game`, rule],
    rule: ["The game ends at this position", rule],
    stuck: points ? `${stuck}.` : `${stuck}, and a player who cannot move ${fate}.`,
    repetition: "The solver can repeat its moves for ever, and endless play is a draw.",
  };
  const totals =
    points && ` Points: you ${points[person] ?? ""}, the solver ${points[1 - person] ?? ""}.`;
  return [reasons[ending.by], totals];
}

export function endingView(position: Position, person: number, game: Game): Child {
  const { outcome = "draw" } = position;
  const words = { win: "You win!", loss: "The solver wins.", draw: "It is a draw." }[outcome];
  return h(
    "div",
    { class: `verdict ${outcome}` },
    h("span", { class: "sign", "aria-hidden": "true" }, SIGNS[outcome]),
    h(
      "div",
      {},
      h("strong", {}, words),
      h("p", {}, reply(position, person), whyItEnded(position, person, game)),
    ),
  );
}

export function turnView(position: Position, person: number, isClickable: boolean): Child {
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
      reply(position, person),
      repeats && "This position has come back; endless play is a draw. ",
      h("strong", {}, "Your move. "),
      isClickable ? "Click a piece, or a move below." : "Click a move below.",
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

export function logView({ history }: Position, person: number): Child {
  const entries = history.map(
    ({ move, player }) => `${player === person ? "you" : "solver"} ${move}`,
  );
  return history.length > 0 && h("p", { class: "quiet" }, `So far: ${entries.join(" · ")}`);
}
