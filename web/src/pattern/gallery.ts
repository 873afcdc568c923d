// The picture of a game that has no number to vary: the positions of its `expect` lines, solved.
import { type Watch, ask } from "../api";
import { button, fill, h } from "../dom";
import { type Game, inputNames, questionOf } from "../game";
import { Board, askForStarts } from "../play/board";
import { splitWord } from "../sheet";
import { SIGNS } from "../words";

const MOST_POSITIONS = 12;

export async function fillGallery(
  element: HTMLElement,
  game: Game,
  watch: Watch,
  open: (inputs: Map<string, string>) => void,
): Promise<void> {
  const { examples } = game.about;
  const gallery = h("div", { class: "gallery" });
  const words =
    examples.length > 0
      ? "So here are the positions that the rules list, each solved for the player to move."
      : "Give the rules an int input, or 'expect' lines, to see a picture.";
  fill(element, h("p", { class: "quiet" }, `This game has no number to vary. ${words}`), gallery);
  for (const { inputs } of examples.slice(0, MOST_POSITIONS)) {
    const question = { ...questionOf(game), inputs };
    const [{ outcome }, starts] = await Promise.all([
      ask("solve", question, watch),
      askForStarts(game, question, watch),
    ]);
    const [position] = starts;
    const given = new Map([
      ...inputNames(game.about).map((name): [string, string] => [name, ""]),
      ...inputs.map(splitWord),
    ]);
    const board = new Board(game, starts, () => undefined);
    board.show({ ...position, moves: [] }, position.turn);
    board.element.inert = true;
    const mover = game.about.partizan ? `${position.turn === 0 ? "First" : "Second"} player: ` : "";
    gallery.append(
      button(
        [
          board.element,
          h("span", { class: `move ${outcome}` }, `${mover}${SIGNS[outcome]} ${outcome}`),
        ],
        () => open(given),
        { "aria-label": `${inputs.join(" ") || "the start"}: ${outcome}` },
      ),
    );
  }
}
