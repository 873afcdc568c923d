// A `whowins serve` of the tests' own, and a plain client for it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fault, News } from "../src/api";
import { parseExact } from "../src/exact";

// The tests run in web/.
export const ROOT = resolve("..");
export const BINARY = resolve(ROOT, process.env.WHOWINS_BUILD ?? "build", "whowins");
export const PATIENCE_MILLISECONDS = 60_000;

export const gameText = (path: string) => readFileSync(join(ROOT, "games", `${path}.game`), "utf8");

export const catalogNames = () =>
  ["core", "classic"].flatMap((group) =>
    readdirSync(join(ROOT, "games", group)).map((file) => file.replace(/\.game$/, "")),
  );

/** A question that no test waits long enough for. It needs little memory, and has no law. */
export const ENDLESS = {
  rules:
    "param top: int\nstate n: int = 1\nmove take(k in 1..top) if popcount(k + n) == 63:\n    score k\n",
  inputs: ["top=10**17"],
};

export async function until(holds: () => boolean, what: string): Promise<void> {
  const end = Date.now() + PATIENCE_MILLISECONDS;
  while (!holds()) {
    if (Date.now() > end) throw new Error(`waited in vain until ${what}`);
    await sleep(20);
  }
}

export type Line = News & { result?: Record<string, unknown>; error?: Fault };

export class Server {
  private constructor(
    readonly child: ChildProcess,
    readonly address: string,
    readonly folder: string,
  ) {}

  static async start(options: string[] = [], variables = {}): Promise<Server> {
    const folder = mkdtempSync(join(tmpdir(), "whowins-web-"));
    const child = spawn(BINARY, ["serve", "--port", "0", "--no-browser", ...options], {
      env: { ...process.env, WHOWINS_CACHE: join(folder, "cache"), ...variables },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [said] = (await Promise.race([once(child.stdout, "data"), once(child, "exit")])) as [
      unknown,
    ];
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(String(said))?.[0];
    if (!address) throw new Error("the server did not start");
    return new Server(child, address, folder);
  }

  /** The ids of all that it has started, however far down, known by the cache that they inherit. */
  processes(): number[] {
    const isOurs = (id: number) => {
      try {
        return readFileSync(`/proc/${id}/environ`, "latin1").includes(this.folder);
      } catch {
        return false;
      }
    };
    return readdirSync("/proc")
      .map(Number)
      .filter((id) => id > 0 && id !== this.child.pid && isOurs(id));
  }

  async stop(): Promise<void> {
    this.child.kill();
    await until(() => this.processes().length === 0, "the jobs have ended");
    rmSync(this.folder, { recursive: true, force: true });
  }

  post(task: string, body: unknown, signal?: AbortSignal): Promise<Response> {
    return fetch(`${this.address}/api/${task}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
  }

  /** The last line, with the cells of all. */
  async ask(task: string, body: unknown): Promise<Line> {
    return replyIn(await (await this.post(task, body)).text());
  }
}

export function replyIn(text: string): Line {
  const lines = text.trimEnd().split("\n").map(parseExact) as Line[];
  return { ...lines.at(-1), cells: lines.flatMap(({ cells }) => cells ?? []) };
}
