// Visits to the page in Chromium. It comes from `whowins serve` or, if WHOWINS_SITE names a folder
// that scripts/site has built, from a static host.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launch, settled } from "./browser";
import { PATIENCE_MILLISECONDS, Server, until } from "./server";
import { Site } from "./site";

export const WINS = "The player to move wins";
export const LOSES = "The player to move loses";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const sees = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).first().waitFor();
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(text);
}

export async function clickPiece(page: Page, label: string): Promise<void> {
  await page.locator("#panel").getByLabel(label, { exact: true }).first().click();
  await settled(page);
}

class Stage {
  browser!: Browser;
  host!: Server | Site;

  get address(): string {
    return this.host.address;
  }

  /** Waits until no job runs. A worker that is at one does not answer. */
  async idle(page: Page): Promise<void> {
    const { host } = this;
    if (host instanceof Server)
      await until(() => host.processes().length === 0, "the job has ended");
    let asked = 0;
    for (const worker of page.workers()) {
      asked++;
      const answer = worker.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      void answer.catch(() => undefined).then(() => asked--);
    }
    await until(() => asked === 0, "each worker has answered or ended");
  }
}

/** For the tests of one suite. */
export function visits() {
  const stage = new Stage();
  before(async () => {
    // The browser comes first: if it fails to start, no server is left running.
    stage.browser = await launch();
    stage.host = await (process.env.WHOWINS_SITE ? Site.start() : Server.start(["--time", "1000"]));
  });
  after(() => Promise.all([stage.browser.close(), stage.host.stop()]));

  /** A first visit. It fails at any error of the page, and at any request to another host. */
  function visit(
    title: string,
    path: string,
    use: (page: Page) => Promise<void>,
    options: BrowserContextOptions = {},
  ) {
    test(title, async () => {
      const context = await stage.browser.newContext({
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
        (request) => request.url().startsWith(stage.address) || troubles.push(request.url()),
      );
      try {
        const page = await context.newPage();
        await page.goto(stage.address + path);
        await use(page);
        assert.deepEqual(troubles, []);
      } finally {
        await context.close();
      }
    });
  }
  return { visit, stage };
}
