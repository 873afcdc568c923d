import { type Browser, type Page, chromium } from "playwright-core";
import { existsSync } from "node:fs";
import { join } from "node:path";

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(":").map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.WHOWINS_CHROMIUM ?? onPath.find((path) => existsSync(path)),
    chromiumSandbox: false,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** Waits until all that the page has asked for has come. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => !document.querySelector("[aria-busy], .outdated") && document.querySelector("#check p"),
  );
}
