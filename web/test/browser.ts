import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, type Page, chromium } from "playwright-core";
import { type Sheet, sheetOf, writeSheet } from "../src/sheet";

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(":").map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.WHOWINS_CHROMIUM ?? onPath.find((path) => existsSync(path)),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** Waits until all that the page has asked for has come. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => !document.querySelector("[aria-busy], .outdated") && document.querySelector("#check p"),
  );
}

/** The path of a link to these rules. */
export function link(
  rules: string,
  inputs: Record<string, string> = {},
  more: Partial<Sheet> = {},
) {
  return `/#${writeSheet({ ...sheetOf(rules), inputs: new Map(Object.entries(inputs)), ...more })}`;
}
