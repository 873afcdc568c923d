// How long a game lasts. That may take every position of the game, so unless it comes in a moment
// it waits for a click.
import { type Answer, type Watch, ask } from "./api";
import { type Child, button, fill, h } from "./dom";
import { counted } from "./exact";
import { type Game, questionOf } from "./game";
import { Work } from "./work";

// The answer and the picture go first.
const DELAY_MILLISECONDS = 250;
const GLANCE_SECONDS = 0.3;

const line = (content: Child) => h("p", { id: "distance", class: "quiet" }, content);

async function distanceView(game: Game, watch: Watch, seconds?: number): Promise<Child> {
  const question = { ...questionOf(game), grundy: false, distance: true, seconds };
  const { distance } = await ask("solve", question, watch);
  const moves = counted(distance ?? 0, "move");
  return line(
    `The end comes in ${moves} of both players, if the winner hurries and the loser stalls.`,
  );
}

export class Distance extends Work {
  private glancing?: AbortController;

  constructor() {
    super("Counting the moves to the end");
  }

  /** A draw has none, and nor has a game of scores. */
  offer(game: Game, { outcome, score, move }: Answer): void {
    const count = () =>
      this.run(async (watch) => fill(this.content, await distanceView(game, watch)));
    const hasOne = score === undefined && outcome !== "draw" && move !== null;
    this.show(hasOne && line(button("How many moves to the end?", count, { class: "link" })));
    if (!hasOne) return;
    const { signal } = (this.glancing = new AbortController());
    const glance = () =>
      distanceView(game, { signal }, GLANCE_SECONDS).then(
        (view) => fill(this.content, view),
        () => undefined, // The button stays, and a click shows the fault.
      );
    setTimeout(() => void glance(), DELAY_MILLISECONDS);
  }

  override cancel(): void {
    this.glancing?.abort();
    super.cancel();
  }
}
