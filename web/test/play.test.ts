// Games against the solver, and how they look.
import assert from "node:assert/strict";
import { describe } from "node:test";
import { link, settled } from "./browser";
import { catalogNames, gameText } from "./server";
import { LOSES, PHONE, WINS, clickPiece, field, openTab, press, sees, visits } from "./visit";

const playing = (path: string, inputs: Record<string, string> = {}) =>
  link(gameText(path), inputs, { tab: "play" });

describe("play", () => {
  const { visit } = visits();

  visit(
    "lets a person lose, undo, and win with hints",
    link(gameText("core/coins"), { n: "4" }, { tab: "play" }),
    async (page) => {
      await clickPiece(page, "counter 3");
      await sees(page, "#play-status", "The solver wins.");
      await sees(page, "#play-status", "take(2) (n: 2 → 0). You have no move left");
      await press(page, "Undo");
      await page.getByLabel("Hints").check();
      await sees(page, ".hint", "You can win. Best: take(1)");
      await page.locator(".piece.best").click();
      await sees(page, "#play-status", "The solver played");
      await page.locator("#panel button.move.win").press("Enter");
      await sees(page, "#play-status", "You win!");
    },
  );

  visit(
    "plays on a board",
    link(gameText("classic/tic-tac-toe"), { board: "X.......O" }, { tab: "play" }),
    async (page) => {
      await clickPiece(page, "cell 2: .");
      await sees(page, "#play-status", "The solver played mark(1)");
      assert.equal(await page.locator(".cells.grid > div").count(), 3);
      await clickPiece(page, "cell 6: .");
      await page
        .locator("#panel")
        .getByLabel(/cell [34]: \./)
        .click();
      await sees(page, "#play-status", /You win!Your move ended the game, by line \d+: win if any/);
      await sees(page, ".player.you", "YouX3 moves");
    },
  );

  visit(
    "narrows a move down by further clicks",
    link(gameText("core/kayles"), { n: "6" }, { tab: "play" }),
    async (page) => {
      await clickPiece(page, "pin 3");
      assert.equal(await page.locator(".prompt code").count(), 3);
      await clickPiece(page, "pin 4");
      await sees(page, "#panel", "So far: you knock(2, 2)");
      assert.equal(await page.locator(".pin").count(), 6);
      assert.equal(await page.locator(".pin.gone.you:is(:nth-child(3), :nth-child(4))").count(), 2);
    },
  );

  visit(
    "opens every game of the catalog with inputs that work",
    link("", {}, { tab: "play" }),
    async (page) => {
      for (const name of catalogNames()) {
        await field(page, "Game").selectOption(name);
        await settled(page);
        assert.deepEqual(await page.locator(".fault").allTextContents(), [], name);
        assert.ok((await page.locator("#panel .piece.live").count()) > 0, name);
      }
    },
  );

  visit(
    "lets a move stand while the solver replies",
    playing("core/coins", { n: "10" }),
    async (page) => {
      await page.locator("#panel button.move", { hasText: "take(1)" }).click();
      await page.getByLabel("Hints").check();
      await sees(page, "#panel", "So far: you take(1) · solver");
      await page.locator("#panel button.move.win").click();
      await openTab(page, "Pattern");
      await openTab(page, "Play");
      await sees(page, "#answer", "After 4 moves");
    },
  );

  visit(
    "has an answer that follows the game, and spoils nothing",
    playing("core/coins", { n: "10" }),
    async (page) => {
      await sees(page, "#answer", "At the start: n=10");
      assert.doesNotMatch((await page.locator("#results").textContent()) ?? "", /winning|✓|★/);
      await press(page, "Tell me");
      await sees(page, "#answer .verdict", `${WINS}A winning move: take(1)`);
      await clickPiece(page, "counter 9");
      await sees(page, "#headline", LOSES);
      await sees(page, "#answer", "After 2 moves: n=6");
    },
  );

  visit("takes typed moves in any part", playing("core/kayles", { n: "700" }), async (page) => {
    const type = async (move: string) => {
      await field(page, "Any move").fill(move);
      await field(page, "Any move").press("Enter");
      await settled(page);
    };
    await type("knock(1, 100)");
    await type("knock(2, 900) in n=599");
    await sees(page, "#panel .fault", "not a legal move");
    assert.equal(await field(page, "Any move").inputValue(), "knock(2, 900) in n=599");
    await type("knock(2, 400) in n=599");
    await sees(page, "#panel", "you knock(2, 400) · solver");
  });

  visit(
    "draws dominoes with their owners",
    playing("classic/domineering", { rows: "3", cols: "3" }),
    async (page) => {
      await field(page, "Who begins").selectOption("1");
      await sees(page, ".player.you", "flat");
      await page.locator("#panel button.move").first().click();
      await settled(page);
      assert.equal(await page.locator(".domino.right.you").count(), 1);
      assert.equal(await page.locator(".domino.down.solver").count(), 2);
    },
  );

  visit(
    "draws hexagons with goal edges, which a finger can play",
    playing("classic/hex", { rows: "3", cols: "3" }),
    async (page) => {
      await field(page, "4: not in the set").tap();
      await sees(page, "#play-status", "The solver played");
      await sees(page, ".player.you", "top to bottom");
      assert.equal(await page.locator(".hexagons :is(.north, .south).you").count(), 6);
      assert.equal(await page.locator(".hexagons :is(.west, .east).solver").count(), 6);
      assert.equal(await page.locator(".hexagons .stone.you").textContent(), "4");
    },
    PHONE,
  );

  visit(
    "draws lines and boxes, and keeps the score",
    playing("classic/dots-and-boxes", { rows: "1", cols: "1" }),
    async (page) => {
      await clickPiece(page, "line 3: free");
      await page.locator(".line.live").first().click();
      await sees(page, ".player.solver", "1 point");
      assert.equal(await page.locator(".box.solver").count(), 1);
      assert.equal(await page.locator(".line.drawn.you").count(), 2);
    },
  );

  visit(
    "keeps the person's pieces apart where the rules swap them",
    playing("classic/pong-hau-ki"),
    async (page) => {
      await field(page, "Who begins").selectOption("1");
      await sees(page, "#play-status", "The solver played");
      assert.deepEqual(await page.locator(".vertex .stone.you").allTextContents(), ["1", "2"]);
    },
  );
});
