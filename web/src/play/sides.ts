// Rules may keep the pieces of the player to move in one variable and those of the other in a
// second, and swap the two at each move. This undoes the swaps, so that the first is the person's.
import type { Parts, Position } from "../api";

export function facingPerson(position: Position, person: number, names: string[]): Position {
  const [a = -1, b = -1] = names.map((name) =>
    position.variables.findIndex((one) => one.name === name),
  );
  if (a < 0 || b < 0) return position;
  const swapped = (values: Parts[number]) =>
    values.map((_, i) => values[i === a ? b : i === b ? a : i] ?? null);
  const facing = (mover: number, parts: Parts = []) =>
    mover === person ? parts : parts.map(swapped);
  const mover = 1 - (position.history.at(-1)?.player ?? 1);
  return {
    ...position,
    parts: facing(mover, position.parts),
    moves: position.moves.map((move) => ({ ...move, after: facing(1 - mover, move.after) })),
    history: position.history.map((move) => ({
      ...move,
      before: facing(move.player, move.before),
      after: facing(1 - move.player, move.after),
    })),
  };
}
