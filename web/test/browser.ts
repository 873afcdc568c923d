import { existsSync } from "node:fs";
import { join } from "node:path";
import playwright, { type Browser, type Page, chromium } from "playwright-core";
import { type Sheet, sheetOf, writeSheet } from "../src/sheet";

function onPath(program: string): string | undefined {
  const paths = (process.env.PATH ?? "").split(":").map((folder) => join(folder, program));
  return paths.find((path) => existsSync(path));
}

/** The Firefox of the system, by WebDriver BiDi. */
export function launchFirefox(): Promise<Browser> {
  const executablePath = process.env.WHOWINS_FIREFOX ?? onPath("firefox-esr");
  return playwright._bidiFirefox.launch({ executablePath });
}

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.WHOWINS_CHROMIUM ?? onPath("chromium"),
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
