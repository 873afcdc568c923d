// Times the site of scripts/site beside `whowins serve`, and prints the table of docs/benchmarks.md.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { runSolver } from "../src/site/solver";
import { launch, settled } from "../test/browser";
import { Server, gameText, replyIn } from "../test/server";
import { Site } from "../test/site";
import { median, timeSeeds } from "./timing";

const SOLVES: [game: string, inputs: string, outcome: string][] = [
  ["classic/subtract-a-square", "n=10**7", "win"],
  ["classic/domineering", "rows=6 cols=6", "win"],
  ["classic/connect-four", "width=5 height=4", "draw"],
];

function printRow(work: string, ...seconds: (number | undefined)[]): void {
  console.log(`| ${work} | ${seconds.map((time) => `${time?.toFixed(2) ?? "?"} s`).join(" | ")} |`);
}

/** From the start of a first visit to the frame after the answer. */
async function timeColdLoad(address: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(`${address}/`, { waitUntil: "commit" });
  const time = await page.waitForFunction(
    () => document.querySelector("#headline") && performance.now(),
  );
  assert.equal(await page.locator("#headline").textContent(), "The player to move wins");
  const milliseconds = await time.jsonValue();
  await settled(page);
  await page.close();
  return (milliseconds ?? NaN) / 1000;
}

async function timePage(address: string): Promise<Record<string, number>> {
  const cold = await median(() => timeColdLoad(address));
  const page = await browser.newPage();
  const edits = Object.entries(await timeSeeds(page, address));
  await page.close();
  return {
    "From a cold load to the first answer": cold,
    ...Object.fromEntries(
      edits.map(([game, time]) => [`From a key to the answer and the picture, ${game}`, time]),
    ),
  };
}

async function timeSolves(): Promise<void> {
  const solver = new WebAssembly.Module(site.files.get("whowins.wasm") as Uint8Array<ArrayBuffer>);
  for (const [game, inputs, outcome] of SOLVES) {
    const request = { rules: gameText(game), inputs: inputs.split(" ") };
    const inWebAssembly = () => {
      let reply = "";
      const job = { task: "solve", body: JSON.stringify(request), seconds: 60, solver };
      runSolver(job, { print: (text) => (reply += text), prove: () => "unknown" });
      return Promise.resolve(replyIn(reply));
    };
    const times: number[] = [];
    for (const solve of [inWebAssembly, () => server.ask("solve", request)]) {
      const time = async () => {
        const { result } = await solve();
        assert.equal(result?.outcome, outcome, game);
        return Number(result.seconds);
      };
      times.push(await median(time));
    }
    printRow(`\`${game.replace(/.*\//, "")} ${inputs}\`, one thread`, ...times);
  }
}

// The browser comes first: if it fails to start, no server is left running.
const browser = await launch();
const site = await Site.start();
const server = await Server.start(["--threads", "1"]);
try {
  const [inSite, native] = [await timePage(site.address), await timePage(server.address)];
  console.log("| work | the site | `whowins serve` |\n| --- | --- | --- |");
  for (const work of Object.keys(inSite)) printRow(work, inSite[work], native[work]);
  await timeSolves();
  const sizes = [...new Set(site.sent)].map((name) => gzipSync(site.files.get(name) ?? "").length);
  console.log(
    `\nAll that was loaded is ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB in gzip.`,
  );
} finally {
  await Promise.all([browser.close(), site.stop(), server.stop()]);
}
