// Takes docs/playground.png.
import { join } from "node:path";
import { launch, link, settled } from "../test/browser";
import { ROOT, Server, gameText } from "../test/server";

// The browser comes first: if it fails to start, no server is left running.
const browser = await launch();
const server = await Server.start();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 960 } });
  const view = { axes: ["a", "b"], ranges: ["0..59", "0..39"] };
  await page.goto(
    server.address + link(gameText("classic/wythoff"), { a: "9", b: "14" }, { view }),
  );
  await settled(page);
  await page.screenshot({ path: join(ROOT, "docs", "playground.png") });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
