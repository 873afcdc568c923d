// Times the playground in Chromium, and prints the seconds as one JSON object for
// bench/playground.cpp. Each answer is checked before its time counts.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { launch, link, settled } from "../test/browser";
import { ENDLESS, Server, gameText } from "../test/server";

const RUNS = 5;
const PICTURE = { name: /^Picture/ };

/** From the key that `act` presses to the frame after both the answer and the picture are drawn. */
async function timeKey(page: Page, act: () => Promise<void>): Promise<number> {
  const timing = await page.evaluateHandle(() => ({
    seconds: new Promise<number>((resolve) => {
      let began = 0;
      addEventListener("keydown", ({ timeStamp }) => (began = timeStamp), {
        once: true,
        capture: true,
      });
      // The legend is filled anew with each picture, which is drawn in the same step.
      let isDrawn = false;
      const observer = new MutationObserver((changes) => {
        isDrawn ||= changes.some(({ target }) => target === document.querySelector(".legend"));
        const isWhole = !document.querySelector("#panel")?.textContent.includes("not worked out");
        if (!isDrawn || !isWhole || document.querySelector("#answer [aria-busy], .outdated"))
          return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - began) / 1000)));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    }),
  }));
  await act();
  return timing.evaluate(({ seconds }) => seconds);
}

async function median(time: (run: number) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await time(run));
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN;
}

async function timeEdit(page: Page, game: string, inputs: Record<string, string>, says: string) {
  await page.goto(server.address + link(`${gameText(`core/${game}`)}let edit = 1`, inputs));
  await settled(page);
  return median(async () => {
    await page.locator(".cm-content").press("Control+End");
    const seconds = await timeKey(page, () => page.keyboard.press("1"));
    await settled(page);
    assert.equal(await page.locator("#headline").textContent(), `The player to move ${says}`);
    return seconds;
  });
}

async function timeMap(page: Page): Promise<number> {
  const view = { axes: ["a", "b"], ranges: ["0..9", "0..499"] };
  // To its right is the loss whose heaps differ by 190: 190 times the golden ratio is 307.4.
  const inputs = { a: "306", b: "497" };
  await page.goto(server.address + link(gameText("classic/wythoff"), inputs, { view }));
  await settled(page);
  return median(async (run) => {
    await page.getByLabel("Range of a").fill(`${run}..${run + 499}`);
    const seconds = await timeKey(page, () => page.keyboard.press("Enter"));
    await settled(page);
    await page.getByRole("application", PICTURE).press("ArrowRight");
    assert.equal(await page.locator(".tip:visible").textContent(), "a=307 b=497: loss");
    return seconds;
  });
}

async function timeClients(): Promise<number> {
  const began = performance.now();
  const rules = gameText("core/coins");
  const replies = await Promise.all(
    Array.from({ length: 20 }, (_, n) => server.ask("solve", { rules, inputs: [`n=${1000 + n}`] })),
  );
  replies.forEach(({ result }, n) => assert.equal(result?.outcome, n % 3 === 2 ? "loss" : "win"));
  return (performance.now() - began) / 1000;
}

async function timeEditBesideSolve(page: Page): Promise<number> {
  const client = new AbortController();
  await server.post("solve", ENDLESS, client.signal);
  const seconds = await timeEdit(page, "coins", { n: "100" }, "wins");
  client.abort();
  return seconds;
}

// The browser comes first: if it fails to start, no server is left running.
const browser = await launch();
const server = await Server.start();
try {
  const page = await browser.newPage();
  const seconds = {
    coins: await timeEdit(page, "coins", { n: "99" }, "loses"),
    divisor: await timeEdit(page, "divisor", { n: "100" }, "wins"),
    kayles: await timeEdit(page, "kayles", { n: "27" }, "wins"),
    "can-i-win": await timeEdit(page, "can-i-win", { top: "10", total: "11" }, "loses"),
    "valued-coins": await timeEdit(page, "valued-coins", { coins: "1,2,4" }, "loses by 1 point"),
    map: await timeMap(page),
    clients: await median(timeClients),
    beside: await timeEditBesideSolve(page),
  };
  console.log(JSON.stringify(seconds));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
