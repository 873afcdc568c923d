// Nothing that a person types or plays is lost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "node:test";
import { link, settled } from "./browser";
import { gameText } from "./server";
import { clickPiece, field, press, sees, typeAtEnd, visits } from "./visit";

describe("a person's work", () => {
  const { visit, stage } = visits();

  visit("keeps edits over a reload, and when another game is picked", "/", async (page) => {
    await typeAtEnd(page, "move sweep if n == 6: n = 0");
    await field(page, "n").fill("6");
    await page.reload();
    await sees(page, "#answer .move.win", "sweep");
    await field(page, "Game").selectOption("kayles");
    await sees(page, "#answer .move", "knock");
    await field(page, "Game").selectOption("draft:0");
    await sees(page, "#answer .move.win", "sweep");
  });

  visit("shares a link that holds the rules and the inputs", "/", async (page) => {
    await typeAtEnd(page, "move sweep if n == 9: n = 0");
    await field(page, "n").fill("9");
    await press(page, "Share");
    const other = await stage.browser.newPage();
    await other.goto(await field(page, "Link").inputValue());
    await sees(other, "#answer .move.win", "sweep");
    await other.close();
  });

  const sample = readFileSync("test/link-1.txt", "utf8").trim();
  visit("opens a link of version 1, and plots Grundy values", `/#${sample}`, async (page) => {
    await sees(page, "#answer .verdict", "Grundy value 2");
    await sees(page, ".fold", "7 in a row");
    await page.getByRole("application", { name: /^Plot/ }).press("End");
    await sees(page, ".tip", "n=69: win, Grundy value 2");
    await page.goto(`${stage.address}/#${sample.slice(0, 50)}`);
    await sees(page, "#notice", "cut short");
    await field(page, "Game").selectOption("nim");
    assert.equal(await page.locator("#notice").textContent(), "");
  });

  visit("opens what version 1 has stored", "/", async (page) => {
    await settled(page);
    await page.evaluate((text) => {
      sessionStorage.clear();
      localStorage.setItem("whowins.1.sheet", text);
      localStorage.setItem(
        "whowins.1.drafts",
        `${text.replace("rules=", "rules=%23+Older%0A")}\n${text}`,
      );
    }, sample);
    await page.reload();
    await sees(page, "#answer .verdict", "Grundy value 2");
    await field(page, "Game").selectOption("draft:0");
    await sees(page, ".cm-line", "# Older");
  });

  visit("outlasts its tab, whatever another does", "/", async (first) => {
    const second = await first.context().newPage();
    await second.goto(stage.address + "/");
    await typeAtEnd(first, "move sweep if n == 6: n = 0");
    await typeAtEnd(second, "move other if n == 7: n = 0");
    await first.close();
    await second.reload();
    await sees(second, ".cm-line", "move other");
    const draft = second.locator("option", { hasText: "coins: move sweep" });
    await field(second, "Game").selectOption(await draft.getAttribute("value"));
    await sees(second, ".cm-line", "move sweep");
  });

  visit("keeps the inputs of each game", link(gameText("classic/nim")), async (page) => {
    const heaps = Array.from({ length: 500 }, (_, i) => i % 7).join();
    await field(page, "heaps").fill(heaps);
    await field(page, "Game").selectOption("kayles");
    await sees(page, "#answer .move", "knock");
    await field(page, "Game").selectOption("nim");
    assert.equal(await field(page, "heaps").inputValue(), heaps);
  });

  visit(
    "keeps a game in play",
    link(gameText("core/coins"), { n: "10" }, { tab: "play" }),
    async (page) => {
      const log = "So far: you take(2) · solver take(2)";
      await clickPiece(page, "counter 9");
      await page.reload();
      await sees(page, "#panel", log);
      await field(page, "Game").selectOption("kayles");
      await sees(page, "#panel .move", "knock");
      await field(page, "Game").selectOption("coins");
      await sees(page, "#panel", log);
      await field(page, "n").fill("11");
      await sees(page, "#answer", "At the start: n=11");
    },
  );

  visit("is listed so that the arrow keys reach every entry", "/", async (page) => {
    const picker = field(page, "Game");
    for (const line of ["let one = 1", "let two = 2"]) {
      await picker.selectOption("coins");
      await typeAtEnd(page, line);
      await settled(page);
    }
    await picker.selectOption("new:");
    const reached: string[] = [];
    for (let i = 0; i < 4; i++) {
      await picker.press("ArrowDown");
      await settled(page);
      reached.push((await picker.locator(":checked").textContent()) ?? "");
    }
    assert.match(
      reached.join("\n"),
      /^.*\d:\d\d.* · coins: let two = 2\n.*: let one = 1\ncan-i-win\ncoins$/,
    );
  });
});
