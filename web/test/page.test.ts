// The page in Chromium, used as a person would use it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { Catalog } from "../src/api";
import { launch, link, settled } from "./browser";
import { ENDLESS, PATIENCE_MILLISECONDS, Server, gameText, until } from "./server";

const WINS = "The player to move wins";
const LOSES = "The player to move loses";

const sees = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).first().waitFor();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

async function clickPiece(page: Page, label: string): Promise<void> {
  await page.locator("#panel").getByLabel(label, { exact: true }).first().click();
  await settled(page);
}

describe("the page", () => {
  let server: Server;
  let browser: Browser;
  before(async () => {
    // The browser comes first: if it fails to start, no server is left running.
    browser = await launch();
    server = await Server.start(["--time", "1000"]);
  });
  after(() => Promise.all([browser.close(), server.stop()]));

  /** A first visit. It fails at any error of the page, and at any request to another host. */
  function visit(
    title: string,
    path: string,
    use: (page: Page) => Promise<void>,
    options: BrowserContextOptions = {},
  ) {
    test(title, async () => {
      const context = await browser.newContext({
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const troubles: string[] = [];
      context.setDefaultTimeout(PATIENCE_MILLISECONDS);
      context.on("weberror", (error) => troubles.push(error.error().message));
      context.on(
        "console",
        (message) => message.type() === "error" && troubles.push(message.text()),
      );
      context.on(
        "request",
        (request) => request.url().startsWith(server.address) || troubles.push(request.url()),
      );
      try {
        const page = await context.newPage();
        await page.goto(server.address + path);
        await use(page);
        assert.deepEqual(troubles, []);
      } finally {
        await context.close();
      }
    });
  }

  visit("answers a game that is picked, with the value of every move", "/", async (page) => {
    await sees(page, "#headline", WINS);
    await field(page, "Game").selectOption("nim");
    await field(page, "heaps").fill("3,4,5");
    await sees(page, "#answer .move.win", "take(0, 2)✓ wins");
    assert.equal(await page.locator("#answer .move.loss").count(), 11);
    await field(page, "heaps").fill("1,2,3");
    await sees(page, "#headline", LOSES);
    await field(page, "heaps").fill("1,-2");
    await sees(page, "#answer .fault", /require|heaps/);
  });

  visit("marks broken rules, and answers once they are mended", "/", async (page) => {
    await settled(page);
    await typeAtEnd(page, "move halve if n > 0: n = n / 2");
    await sees(page, "#check .fault", "'//'");
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "/");
    assert.ok(await page.locator("#broken").isVisible());
    await press(page, "Show me");
    await page.keyboard.type("/");
    await sees(page, "#answer .move", "halve");
    assert.equal(await page.locator(".cm-lintRange-error, .fault").count(), 0);
  });

  visit("highlights, completes and indents", link("state stones: int\n"), async (page) => {
    await sees(page, ".code-keyword", "state");
    await typeAtEnd(page, "move take if sto");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: "stones" }).click();
    await page.keyboard.type(" > 0:\nstones -= 1");
    await sees(page, "#answer .move", "take");
    assert.equal(await page.locator(".cm-line").last().textContent(), "    stones -= 1");
  });

  visit(
    "shows a strip to read, click and fold",
    link(gameText("core/coins"), { n: "5" }),
    async (page) => {
      await settled(page);
      const present = await page.locator(".ring.present:visible").boundingBox();
      assert.ok(present);
      const [x, y] = [present.x + 1.5 * present.width, present.y + present.height / 2];
      await page.mouse.move(x, y);
      await sees(page, ".tip", "n=6: loss");
      await page.mouse.click(x, y);
      await sees(page, "#headline", LOSES);
      assert.equal(await field(page, "n").inputValue(), "6");
      await press(page, "Fold at 3");
      await field(page, "Fold").press("ArrowRight");
      await page.getByRole("application", { name: /^Picture/ }).press("ArrowDown");
      await sees(page, ".tip", "n=10: win");
    },
  );

  visit(
    "draws a map whose dark cells are the losses",
    link(gameText("classic/wythoff"), { a: "3", b: "4" }),
    async (page) => {
      await settled(page);
      const darkCells = await page.evaluate(() => {
        const chart = document.querySelector(".chart:not([hidden])");
        const ring = chart?.querySelector<HTMLElement>(".present");
        const context = chart?.querySelector("canvas")?.getContext("2d");
        if (!ring || !context) return [];
        const cells = Array.from({ length: 121 }, (_, i) => [i % 11, Math.floor(i / 11)] as const);
        return cells.filter(([a, b]) => {
          const x = ring.offsetLeft + (a - 3) * ring.offsetWidth + 2;
          const y = ring.offsetTop - (b - 4) * ring.offsetHeight + 2;
          return (context.getImageData(x, y, 1, 1).data[0] ?? 0) < 100;
        });
      });
      assert.equal(darkCells.join(" "), "0,0 2,1 1,2 5,3 7,4 3,5 10,6 4,7 6,10");
      const map = page.getByRole("application", { name: /^Picture/ });
      await map.press("ArrowUp");
      await sees(page, ".tip", "a=3 b=5: loss");
      await map.press("Enter");
      await sees(page, "#headline", LOSES);
      await field(page, "Range of a").fill("9..1");
      await field(page, "Range of a").press("Enter");
      await sees(page, "#panel .fault", "smaller end first");
    },
  );

  visit(
    "proves a law, refutes a claim, and gives a program",
    link(gameText("core/coins")),
    async (page) => {
      await page.getByRole("tab", { name: "Law" }).click();
      await sees(page, ".finding.proved .badge", "Proved");
      assert.ok(await page.locator(".proof").isVisible());
      await press(page, "Python");
      await sees(page, ".program", "def ");
      await press(page, "Copy the program");
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /n % 3/);
      await field(page, "Your claim").fill("n % 2 == 0");
      await field(page, "Your claim").press("Enter");
      await sees(page, ".finding.refuted .badge", "Refuted");
    },
  );

  test("calls a law a conjecture where there is no prover", async () => {
    const bare = await Server.start([], { PATH: "/nowhere" });
    const page = await browser.newPage();
    try {
      await page.goto(bare.address + link(gameText("core/divisor"), {}, { tab: "law" }));
      await page.locator(".finding").waitFor({ timeout: PATIENCE_MILLISECONDS });
      assert.equal(await page.locator(".badge").textContent(), "? Conjecture, not proved");
      assert.equal(await page.locator(".proved, .proof").count(), 0);
    } finally {
      await Promise.all([page.close(), bare.stop()]);
    }
  });

  visit(
    "lets a person lose, undo, and win with hints",
    link(gameText("core/coins"), { n: "4" }, { tab: "play" }),
    async (page) => {
      await clickPiece(page, "counter 3");
      await sees(page, "#play-status", "The solver wins.");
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
      await sees(page, "#play-status", "You win!");
    },
  );

  visit(
    "narrows a move down by further clicks",
    link(gameText("core/kayles"), { n: "6" }, { tab: "play" }),
    async (page) => {
      await clickPiece(page, "counter 3");
      assert.equal(await page.locator(".prompt code").count(), 3);
      await clickPiece(page, "counter 4");
      await sees(page, "#panel", "So far: you knock(2, 2)");
    },
  );

  visit(
    "stays usable during a long solve, and stops it",
    link(ENDLESS.rules, { top: "10**17" }),
    async (page) => {
      await sees(page, "#answer .progress", /Solving… \d/);
      await page.locator("#answer").getByRole("button", { name: "Stop" }).click();
      await sees(page, "#answer", "Stopped.");
      await until(() => server.processes().length === 0, "the job has ended");
      await page.locator("#answer").getByRole("button", { name: "Try again" }).click();
      await sees(page, "#answer .progress", "Solving");
      await field(page, "top").fill("5");
      await sees(page, "#headline", "It is a draw");
    },
  );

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
    const other = await browser.newPage();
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
    await page.goto(`${server.address}/#${sample.slice(0, 50)}`);
    await sees(page, "#notice", "cut short");
  });

  visit("opens what version 1 has stored", "/", async (page) => {
    await settled(page);
    await page.evaluate((text) => {
      sessionStorage.clear();
      localStorage.setItem("whowins.1.sheet", text);
    }, sample);
    await page.reload();
    await sees(page, "#answer .verdict", "Grundy value 2");
  });

  const HUGE = "9007199254740993";
  const scored =
    "state n: int\nstate done: bool = false\nmove cash if not done:\n    score n\n    done = true\n";
  const farOut = { view: { axes: ["n"], ranges: [`${HUGE}..${HUGE}+9`] } };
  visit("keeps integers above 2^53 exact", link(scored, { n: HUGE }, farOut), async (page) => {
    await sees(page, "#headline", "wins by 9,007,199,254,740,993 points");
    await sees(page, "#answer .move", `+${HUGE}`);
    const strip = page.getByRole("application", { name: /^Picture/ });
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await strip.press(key);
    await sees(page, ".tip", "n=9007199254740995: win, score 9007199254740995");
    assert.equal(await field(page, "n").inputValue(), "9007199254740995");
    await page.getByRole("tab", { name: "Play" }).click();
    await press(page, "cash");
    await sees(page, "#play-status", "you 9007199254740995");
  });

  const TAG = "<u id=stray>x</u>";
  const tagged = `# ${TAG}\nstate s: str\nmove say(w in ["${TAG}"]) if s != w:\n    s = w\nexpect s="${TAG}": loss\n`;
  visit(
    "shows rules and names as text",
    link(tagged, { s: "<u>" }, { tab: "play" }),
    async (page) => {
      await page.locator("#panel button.move", { hasText: TAG }).click();
      await sees(page, "#play-status", "You win!");
      await sees(page, "#answer .move", TAG);
      assert.equal(await page.locator("u, #stray").count(), 0);
    },
  );

  visit(
    "fits a phone, and follows its dark theme",
    link(gameText("core/kayles")),
    async (page) => {
      const lightness = () =>
        page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
      for (const tab of ["Pattern", "Law", "Play"]) {
        await page.getByRole("tab", { name: tab }).click();
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
      }
      assert.ok((await lightness()) < 50);
      await press(page, "Light");
      await page.reload();
      assert.ok((await lightness()) > 200);
    },
    { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  );

  visit(
    "opens every game of the catalog with inputs that work",
    link("", {}, { tab: "play" }),
    async (page) => {
      const { games } = (await (await fetch(`${server.address}/api/catalog`)).json()) as Catalog;
      for (const { name } of games) {
        await field(page, "Game").selectOption(name);
        await settled(page);
        assert.deepEqual(await page.locator(".fault").allTextContents(), [], name);
        assert.ok((await page.locator("#panel .piece.live").count()) > 0, name);
      }
    },
  );
});
