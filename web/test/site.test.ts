// What only the static site has: its prover, its own build of the solver, and other browsers.
import assert from "node:assert/strict";
import type { Catalog, Trial } from "../src/api";
import { describe, test } from "node:test";
import type { Page } from "playwright-core";
import { runSolver } from "../src/site/solver";
import { launchFirefox, link, settled } from "./browser";
import { PATIENCE_MILLISECONDS, gameText, replyIn } from "./server";
import type { Site } from "./site";
import { LOSES, WINS, field, openTab, press, sees, typeAtEnd, visits } from "./visit";

async function claim(page: Page, text: string, verdict: string): Promise<void> {
  await field(page, "Your claim").fill(text);
  await field(page, "Your claim").press("Enter");
  await sees(page, "form + .work .content:not(.stale) .badge", verdict);
}

describe("the static site", () => {
  const { visit, stage } = visits();
  const site = () => stage.host as Site;

  visit(
    "fetches Z3 once, on first use, and needs no header",
    link(gameText("core/divisor")),
    async (page) => {
      const fetches = () => site().sent.filter((name) => name === "z3.bin").length;
      await settled(page);
      assert.equal(await page.evaluate(() => crossOriginIsolated), false);
      assert.equal(fetches(), 0);
      await openTab(page, "Law");
      await sees(page, ".finding.proved", "n % 2 == 1");
      await claim(page, "n % 2 != 0", "Proved");
      // Only the prover can find so large a counterexample.
      await claim(page, "n % 2 == 1 and n != 10**15 + 1", "Refuted");
      assert.equal(fetches(), 1);
    },
  );

  // A law is worked out in unbounded integers, which are not GMP's here.
  visit(
    "works with numbers past 64 bits",
    link(gameText("core/coins"), {}, { tab: "law" }),
    async (page) => {
      const big = "(n * 3**70 + 3**75)";
      const same = [
        `-${big} // 2**65 == -((${big} + 2**65 - 1) >> 65)`,
        `(-${big} - 1) >> 3 == ~${big} // 8`,
        `-${big} % 7 == (7 - ${big} % 7) % 7`,
        `(-${big} & ${big}) ^ (-${big} | ${big}) == -${big} ^ ${big}`,
        `isqrt(${big}**2 + 1) == gcd(-${big} * 2, ${big} * 5)`,
        `popcount((2**100 - 1) << 3) == bit_length(2**99)`,
      ].join(" and ");
      await field(page, "Your claim").fill(`n % 3 == 0 and (n != 6 or not (${same}))`);
      await field(page, "Your claim").press("Enter");
      await sees(page, ".finding.refuted", /n ?= ?6\b/);
    },
  );

  test("finds the known answers of the catalog", () => {
    const solver = new WebAssembly.Module(
      site().files.get("whowins.wasm") as Uint8Array<ArrayBuffer>,
    );
    const run = (task: string, request: object) => {
      let reply = "";
      const job = { task, body: JSON.stringify(request), seconds: 0.5, solver };
      runSolver(job, { print: (text) => (reply += text), prove: () => "unknown" });
      return reply;
    };
    let held = 0;
    for (const { name, rules } of (JSON.parse(run("catalog", {})) as Catalog).games) {
      const trial = replyIn(run("test", { rules })).result as unknown as Trial | undefined;
      assert.deepEqual(trial?.conflicts, [], name);
      held += trial.held;
    }
    assert.ok(held > 0);
  });

  test("calls a law a conjecture if Z3 cannot be fetched", async () => {
    const page = await stage.browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    try {
      await page.route("**/z3.bin", (route) => route.fulfill({ status: 404 }));
      await page.goto(stage.address + link(gameText("core/divisor"), {}, { tab: "law" }));
      await sees(page, ".badge", "? Conjecture, not proved");
      await openTab(page, "Program");
      await page.getByLabel("Take a conjecture").check();
      await sees(page, ".finding.conjecture .program", "UNPROVED");
    } finally {
      await page.close();
    }
  });

  test("answers, proves and plays in Firefox", async () => {
    const browser = await launchFirefox();
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      await page.goto(`${stage.address}/`);
      await sees(page, "#headline", WINS);
      await field(page, "Game").selectOption("divisor");
      await field(page, "n").fill("9");
      await sees(page, "#headline", LOSES);
      await page.getByRole("application", { name: /^Picture/ }).press("ArrowRight");
      await sees(page, ".tip", "n=10: win");
      await openTab(page, "Law");
      await sees(page, ".finding.proved", "n % 2 == 1");
      await openTab(page, "Program");
      await sees(page, ".program", "n % 2");
      await typeAtEnd(page, "move sweep if n == 9: n = 1");
      await sees(page, "#answer .move.win", "sweep");
      await openTab(page, "Play");
      await press(page, "sweep");
      await sees(page, "#play-status", "You win!");
    } finally {
      await browser.close();
    }
  });
});
