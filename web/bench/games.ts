// Takes a picture of each game of the catalog after a few moves, into the folder that is named.
// Further arguments name the games.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { launch, link, settled } from "../test/browser";
import { Server, catalogNames } from "../test/server";

const MOVES = 2;

const [folder = "games", ...named] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
// The browser comes first: if it fails to start, no server is left running.
const browser = await launch();
const server = await Server.start();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
  await page.goto(server.address + link("", {}, { tab: "play" }));
  for (const name of named.length > 0 ? named : catalogNames()) {
    await page.getByLabel("Game", { exact: true }).selectOption(name);
    await settled(page);
    const moves = page.locator("#panel button.move");
    for (let made = 0; made < MOVES && (await moves.count()) > 0; made++) {
      await moves.nth(Math.floor((await moves.count()) / 3)).press("Enter");
      await settled(page);
    }
    await page.locator("#play-status").focus();
    await page.locator("#panel .content").screenshot({ path: join(folder, `${name}.png`) });
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
