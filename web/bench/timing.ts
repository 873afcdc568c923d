// Times that a person waits in the page. Each answer is checked before its time counts.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { link, settled } from "../test/browser";
import { gameText } from "../test/server";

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

export async function median(time: (run: number) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await time(run));
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN;
}

export async function timeEdit(
  page: Page,
  address: string,
  game: string,
  inputs: Record<string, string>,
  says: string,
) {
  await page.goto(address + link(`${gameText(`core/${game}`)}let edit = 1`, inputs));
  await settled(page);
  return median(async () => {
    await page.locator(".cm-content").press("Control+End");
    const seconds = await timeKey(page, () => page.keyboard.press("1"));
    await settled(page);
    assert.equal(await page.locator("#headline").textContent(), `The player to move ${says}`);
    return seconds;
  });
}

export async function timeMap(page: Page, address: string): Promise<number> {
  const view = { axes: ["a", "b"], ranges: ["0..9", "0..499"] };
  // To its right is the loss whose heaps differ by 190: 190 times the golden ratio is 307.4.
  const inputs = { a: "306", b: "497" };
  await page.goto(address + link(gameText("classic/wythoff"), inputs, { view }));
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

export async function timeSeeds(page: Page, address: string): Promise<Record<string, number>> {
  return {
    coins: await timeEdit(page, address, "coins", { n: "99" }, "loses"),
    divisor: await timeEdit(page, address, "divisor", { n: "100" }, "wins"),
    kayles: await timeEdit(page, address, "kayles", { n: "27" }, "wins"),
    "can-i-win": await timeEdit(page, address, "can-i-win", { top: "10", total: "11" }, "loses"),
    "valued-coins": await timeEdit(
      page,
      address,
      "valued-coins",
      { coins: "1,2,4" },
      "loses by 1 point",
    ),
  };
}
