// The page in Chromium, used as a person would use it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { link, settled } from "./browser";
import { ENDLESS, PATIENCE_MILLISECONDS, Server, gameText } from "./server";
import { LOSES, PHONE, WINS, field, openTab, press, sees, typeAtEnd, visits } from "./visit";

describe("the page", () => {
  const { visit, stage } = visits();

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
    await page.getByRole("option", { name: "stones", exact: true }).click();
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
    link(
      gameText("classic/wythoff"),
      { a: "3", b: "4" },
      { view: { axes: ["a", "b"], ranges: ["0..19", "0..19"] } },
    ),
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
      await field(page, "Your claim").fill("n % 2 == 0");
      await field(page, "Your claim").press("Enter");
      await sees(page, ".finding.refuted .badge", "Refuted");
      await openTab(page, "Program");
      await press(page, "Python");
      await sees(page, ".program", "def ");
      await press(page, "Copy the program");
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /n % 3/);
    },
  );

  test(
    "calls a law a conjecture where a server has no prover",
    { skip: !!process.env.WHOWINS_SITE },
    async () => {
      const bare = await Server.start([], { PATH: "/nowhere" });
      const page = await stage.browser.newPage();
      try {
        await page.goto(bare.address + link(gameText("core/divisor"), {}, { tab: "law" }));
        await page.locator(".finding").waitFor({ timeout: PATIENCE_MILLISECONDS });
        assert.equal(await page.locator(".badge").textContent(), "? Conjecture, not proved");
        assert.equal(await page.locator(".proved, .proof").count(), 0);
      } finally {
        await Promise.all([page.close(), bare.stop()]);
      }
    },
  );

  visit(
    "stays usable during a long solve, and stops it",
    link(ENDLESS.rules, { top: "10**17" }),
    async (page) => {
      await sees(page, "#answer .progress", /Solving… \d/);
      await page.locator("#answer").getByRole("button", { name: "Stop" }).click();
      await sees(page, "#answer", "Stopped.");
      await stage.idle(page);
      await page.locator("#answer").getByRole("button", { name: "Try again" }).click();
      await sees(page, "#answer .progress", "Solving");
      await field(page, "top").fill("5");
      await sees(page, "#headline", "It is a draw");
    },
  );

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
      await openTab(page, "Pattern");
      await page.locator("#answer .move", { hasText: TAG }).click();
      await sees(page, "#reply", TAG);
      assert.equal(await page.locator("u, #stray").count(), 0);
    },
  );

  visit(
    "fits a phone, and follows its dark theme",
    link(gameText("core/kayles")),
    async (page) => {
      const lightness = () =>
        page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
      for (const tab of ["Pattern", "Law", "Program", "Value", "Play"]) {
        await page.getByRole("tab", { name: tab }).click();
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
      }
      assert.ok((await lightness()) < 50);
      await press(page, "Light");
      await page.reload();
      assert.ok((await lightness()) > 200);
    },
    { ...PHONE, colorScheme: "dark" },
  );

  visit(
    "keeps the answer in view on a phone, with cells to tap",
    link(gameText("core/coins"), { n: "5" }),
    async (page) => {
      await settled(page);
      const headline = await page.locator("#headline").boundingBox();
      assert.ok(headline && headline.y + headline.height < PHONE.viewport.height);
      await page.getByRole("button", { name: "Fold at 3" }).tap();
      const ring = page.locator(".ring.present:visible");
      await ring.scrollIntoViewIfNeeded();
      const cell = await ring.boundingBox();
      assert.ok(cell && cell.height >= 24 && cell.width >= 24);
      await page.touchscreen.tap(
        cell.x + cell.width / 2 - 2 * cell.width,
        cell.y + 1.5 * cell.height,
      );
      await sees(page, "#glance", LOSES);
      assert.equal(await field(page, "n").inputValue(), "6");
    },
    PHONE,
  );

  visit(
    "shows the reply to a move, and the distance",
    link(gameText("core/can-i-win"), { top: "10", total: "11" }),
    async (page) => {
      await page.locator("#answer .move", { hasText: "pick(3)" }).click();
      await sees(page, "#reply", "After pick(3), the best reply is pick(8), which wins at once.");
      // Where the machine is slow, it waits for a click.
      await page.evaluate(() => document.querySelector<HTMLElement>("#distance button")?.click());
      await sees(page, "#distance", "The end comes in 2 moves");
    },
  );

  visit(
    "gives the reason of a proof first, and its files on a click",
    link(gameText("core/divisor"), {}, { tab: "law" }),
    async (page) => {
      await sees(page, ".gist", "an odd number has only odd divisors");
      assert.ok(!(await page.locator(".proof").isVisible()));
      await page.getByText("The whole proof").click();
      await page.getByRole("button", { name: /loss-to-win\.smt2/ }).click();
      await sees(page, "dialog pre", "(check-sat)");
    },
  );

  visit(
    "forgets the ticks and the claim of the last game",
    link(gameText("core/coins"), {}, { tab: "law" }),
    async (page) => {
      await field(page, "Your claim").fill("n % 3 == 0");
      await page.locator("#panel").getByRole("checkbox").uncheck();
      await field(page, "Game").selectOption("mark");
      await page.locator("#panel :checked").waitFor();
      assert.equal(await field(page, "Your claim").inputValue(), "");
    },
  );

  visit(
    "fits a program to a judge's sample",
    link(gameText("core/coins"), {}, { tab: "program" }),
    async (page) => {
      await field(page, "Sample input").fill("3\n1\n3\n7\n");
      await field(page, "Sample output").fill("First\nSecond\nFirst\n");
      await press(page, "Read it as: a count, then the cases");
      await press(page, "Use the words First,Second");
      await sees(page, "#panel .move.win", "The rules give the sample's output");
      await sees(page, ".program", '"Second"');
      await page.reload();
      await field(page, "Sample output").fill("First\nFirst\nFirst\n");
      await sees(page, "#sample-output", "First\nSecond\nFirst");
      await field(page, "Function").fill("bool canWin(int n)");
      await sees(page, "#panel .fault", "“Function”");
      await field(page, "Cases").selectOption("one");
      await field(page, "Words").fill("");
      await sees(page, ".program", "bool canWin(int n)");
    },
  );

  visit(
    "shows the value and its thermograph",
    link(gameText("classic/domineering"), { rows: "2", cols: "3" }, { tab: "value" }),
    async (page) => {
      await sees(page, "#value", "{2|-1/2}");
      await sees(page, ".valuation dl", "Mean3/4Temperature5/4");
      await page
        .getByRole("img", { name: "Thermograph, with its mast at 3/4 from temperature 5/4" })
        .waitFor();
    },
  );

  visit(
    "loses no typing in the ranges of a map",
    link(gameText("classic/wythoff")),
    async (page) => {
      await settled(page);
      await field(page, "Range of a").fill("0..19");
      await field(page, "Range of b").click({ clickCount: 3 });
      await page.keyboard.type("0..9\n");
      await settled(page);
      await page.getByRole("application", { name: /^Picture/ }).press("End");
      await sees(page, ".tip", "a=19 b=9");
    },
  );

  visit(
    "keeps the picture still when a cell is clicked",
    link("state a: int\nstate b: int\nmove take if a > b: a -= 1", { a: "100", b: "3" }),
    async (page) => {
      await settled(page);
      const map = page.locator("#panel canvas:visible");
      await map.scrollIntoViewIfNeeded();
      const before = await map.boundingBox();
      await map.click({ position: { x: 60, y: 60 } });
      await settled(page);
      assert.notEqual(await field(page, "a").inputValue(), "100");
      assert.deepEqual(await map.boundingBox(), before);
    },
  );

  const long = { view: { axes: ["n"], ranges: ["0..19999"] } };
  visit(
    "folds a long strip where it says",
    link(gameText("core/coins"), {}, long),
    async (page) => {
      await press(page, "Fold at 6, a multiple of 3");
      await sees(page, ".fold", "6 in a row");
    },
  );

  visit(
    "marks the field and the word of a bad input",
    link(gameText("classic/nim")),
    async (page) => {
      const heaps = field(page, "heaps");
      await heaps.fill(Array.from({ length: 2000 }, (_, i) => (i === 1233 ? "1o" : i % 9)).join());
      await sees(page, "#input-fault", "Item 1,234 of heaps");
      assert.equal(await heaps.getAttribute("aria-invalid"), "true");
      await press(page, "Show me");
      assert.equal(await page.evaluate(() => getSelection()?.toString()), "1o");
      await heaps.fill("many");
      await sees(page, "#input-fault", "for example, 1,2,4");
      await heaps.fill("heaps = [1,2,3]");
      await sees(page, "#headline", LOSES);
      assert.equal(await page.locator(".fault, [aria-invalid=true]").count(), 0);
    },
  );

  visit("starts a declaration after an empty line", link("state n: int\n"), async (page) => {
    await typeAtEnd(page, "move take if n > 0:");
    await page.keyboard.type("\nn -= 1\n\nrequ");
    await page.getByRole("option", { name: "require", exact: true }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.type(" n >= 0 # \nstu");
    await page.getByRole("option", { name: "stuck", exact: true }).waitFor();
    await page.keyboard.press("Enter");
    const lines = await page.locator(".cm-line").allTextContents();
    assert.deepEqual(lines.slice(2), ["    n -= 1", "", "require n >= 0 # ", "stu", ""]);
  });

  const coins = "state n: int\nmove take(k in 1..2) if k <= n: n -= k";
  visit(
    "lets a new initial value count, and shows a false 'expect'",
    link(coins, { n: "10" }),
    async (page) => {
      await sees(page, "#headline", WINS);
      await page.locator(".cm-content").press("Control+Home");
      await page.keyboard.press("End");
      await page.keyboard.type(" = 9");
      await sees(page, "#headline", LOSES);
      await typeAtEnd(page, "\nexpect n=4: win");
      await sees(page, "#trial", "✓ 1 'expect' line holds");
      await typeAtEnd(page, "\nexpect n=3: win\n# look: round");
      await sees(page, "#trial .fault", "Line 4: this line expects win, but the rules give loss");
      await sees(page, "#trial .fault", "Line 5: there is no look 'round'");
      assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), [
        "expect",
        "round",
      ]);
    },
  );

  visit(
    "has a search field that can be read in the dark",
    "/",
    async (page) => {
      await page.locator(".cm-content").press("Control+f");
      const [ink, ground] = await page
        .locator(".cm-textfield")
        .first()
        .evaluate((element) => {
          const { color, backgroundColor } = getComputedStyle(element);
          return [color, backgroundColor].map((colour) => parseInt(colour.slice(4)));
        });
      assert.ok(ink && ground && ink > 200 && ground < 50);
    },
    { colorScheme: "dark" },
  );
});
