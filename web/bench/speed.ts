// Times the playground in Chromium, and prints the seconds as one JSON object for
// bench/playground.cpp. Each answer is checked before its time counts.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { launch } from "../test/browser";
import { ENDLESS, Server, gameText } from "../test/server";
import { median, timeEdit, timeMap, timeSeeds } from "./timing";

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
  const seconds = await timeEdit(page, server.address, "coins", { n: "100" }, "wins");
  client.abort();
  return seconds;
}

// The browser comes first: if it fails to start, no server is left running.
const browser = await launch();
const server = await Server.start();
try {
  const page = await browser.newPage();
  const seconds = {
    ...(await timeSeeds(page, server.address)),
    map: await timeMap(page, server.address),
    clients: await median(timeClients),
    beside: await timeEditBesideSolve(page),
  };
  console.log(JSON.stringify(seconds));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
