// What the server refuses, and what becomes of its jobs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { BINARY, ENDLESS, Server, gameText, replyIn, until } from "./server";

const QUICK = { rules: gameText("core/coins"), inputs: ["n=5"] };

/** A search that is long enough to have its rules compiled. */
const COMPILED = {
  rules: "state n: int\nmove take(k in 1..3) if popcount(n) != k:\n    score k\n    n -= k\n",
  inputs: ["n=10**15"],
};

async function withServer(
  options: string[],
  use: (server: Server) => Promise<void>,
  variables = {},
) {
  const server = await Server.start(options, variables);
  try {
    await use(server);
  } finally {
    await server.stop();
  }
}

describe("the server's guards", () => {
  let server: Server;
  let port: string;
  before(async () => {
    server = await Server.start();
    port = new URL(server.address).port;
  });
  after(() => server.stop());

  /** The statuses of all the replies to this text. */
  function statuses(head: string[], body = ""): Promise<number[]> {
    return new Promise((resolve) => {
      let heard = "";
      const socket = connect(Number(port), "127.0.0.1");
      socket.write(`${head.join("\r\n")}\r\n\r\n${body}`);
      socket.on("data", (data) => (heard += data.toString()));
      // A refusal may close the connection with the body unread, which resets it.
      socket.on("error", () => undefined);
      socket.on("close", () =>
        resolve([...heard.matchAll(/^HTTP\/1\.1 (\d+)/gm)].map((match) => Number(match[1]))),
      );
    });
  }
  const get = (path: string, ...headers: string[]) =>
    statuses([`GET ${path} HTTP/1.1`, ...headers]);
  const post = (body: string, ...headers: string[]) =>
    statuses(["POST /api/check HTTP/1.1", `Host: localhost:${port}`, ...headers], body);
  const JSON_TYPE = "Content-Type: application/json";
  const lengthOf = (body: string) => `Content-Length: ${body.length}`;

  test("listen on the loopback address alone", () => {
    const inHex = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const listening = new RegExp(`(\\w+):${inHex} 0+:0000 0A`, "g");
    const found = [...readFileSync("/proc/net/tcp", "utf8").matchAll(listening)];
    assert.deepEqual(
      found.map((match) => match[1]),
      ["0100007F"],
    );
  });

  test("check Host", async () => {
    for (const host of [`127.0.0.1:${port}`, `localhost:${port}`, "localhost"])
      assert.deepEqual(await get("/", `Host: ${host}`), [200]);
    for (const host of ["other.test", `localhost.other.test:${port}`, "localhost:1@other.test"])
      assert.deepEqual(await get("/", `Host: ${host}`), [403]);
    assert.deepEqual(await get("/"), [403]);
  });

  test("check Origin", async () => {
    const body = JSON.stringify({ rules: "" });
    const from = (origin: string) => post(body, JSON_TYPE, lengthOf(body), `Origin: ${origin}`);
    assert.deepEqual(await from(`http://localhost:${port}`), [200]);
    for (const origin of ["http://other.test", "http://localhost:1", "null"])
      assert.deepEqual(await from(origin), [403]);
  });

  test("do not take a refused body for a request", async () => {
    const body = `GET / HTTP/1.1\r\nHost: localhost\r\n\r\n`;
    assert.deepEqual(await post(body, "Content-Type: text/plain", lengthOf(body)), [415]);
  });

  test("limit the body", async () => {
    const padded = (size: number) => `{"rules":""}`.padEnd(size);
    const send = (body: string) => post(body, JSON_TYPE, lengthOf(body));
    assert.deepEqual(await send(padded(2 ** 20)), [200]);
    assert.deepEqual(await send(padded(2 ** 20 + 1)), [413]);
    assert.deepEqual(
      await post("2\r\n{}\r\n0\r\n\r\n", JSON_TYPE, "Transfer-Encoding: chunked"),
      [411],
    );
    assert.deepEqual(await post("", JSON_TYPE), [411]);
    assert.deepEqual(await post("{}", JSON_TYPE, lengthOf("{}"), "Content-Encoding: gzip"), [415]);
  });

  test("say what is wrong with a request", async () => {
    const deep = `{"rules":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    for (const body of ["", "[]", "{", `{"rules":1}`, deep])
      assert.deepEqual(await post(body, JSON_TYPE, lengthOf(body)), [400]);
    const { error } = await server.ask("solve", { ...QUICK, grundy: "yes" });
    assert.deepEqual([error?.kind, error?.cause], ["request", "'grundy' has to be true or false"]);
    assert.equal((await server.post("guess", QUICK)).status, 404);
  });

  test("serve the page under a policy, and no other file", async () => {
    const page = await fetch(server.address);
    assert.match(page.headers.get("Content-Security-Policy") ?? "", /default-src 'none'/);
    assert.match(await (await fetch(`${server.address}/licences.txt`)).text(), /@codemirror\/view/);
    for (const path of ["/package.json", "/../README.md", "/..", `/${"a".repeat(8000)}`])
      assert.deepEqual(await get(path, "Host: localhost"), [404]);
  });

  test("say that a port is in use", () => {
    const { status, stderr } = spawnSync(BINARY, ["serve", "--port", port], { encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`the port ${port} is in use[^]*--port`));
  });

  test("say what is missing without the companion", () => {
    const alone = join(server.folder, "whowins");
    copyFileSync(BINARY, alone);
    const { status, stderr } = spawnSync(alone, ["serve", "--port", "0"], { encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, /built without the playground[^]*Node\.js/);
  });

  test("answer twenty clients at once", async () => {
    const clients = Array.from({ length: 20 }, (_, n) =>
      server.ask("solve", { ...QUICK, inputs: [`n=${n}`] }),
    );
    (await Promise.all(clients)).forEach(({ result }, n) => {
      assert.equal(result?.outcome, n % 3 === 0 ? "loss" : "win");
    });
  });
});

describe("a job", () => {
  test("ends at its limit of time, which a request cannot raise", () =>
    withServer(["--time", "0.3"], async (server) => {
      const { error } = await server.ask("solve", { ...ENDLESS, seconds: 1e9 });
      assert.equal(error?.kind, "limit");
      assert.match(error.cause, /0\.3 s/);
    }));

  test("ends at its limit of memory", () =>
    withServer(["--memory", "32M"], async (server) => {
      const rules = "state xs: list = [0] * 10**8\nmove drop if len(xs) > 0:\n    xs = xs[1:]\n";
      const { error } = await server.ask("solve", { rules });
      assert.equal(error?.kind, "limit");
      assert.match(error.cause, /memory/);
    }));

  test("waits its turn, or is refused if the queue is full", () =>
    withServer(["--jobs", "1", "--queue", "1"], async (server) => {
      const client = new AbortController();
      await server.post("solve", ENDLESS, client.signal);
      const waiting = await server.post("solve", QUICK);
      const refused = await server.post("solve", QUICK);
      assert.equal(refused.status, 503);
      assert.match(replyIn(await refused.text()).error?.cause ?? "", /busy/);
      assert.ok((await server.ask("check", { rules: QUICK.rules })).result);
      client.abort();
      assert.equal(replyIn(await waiting.text()).result?.outcome, "win");
    }));

  /** Runs `end` while a job waits for a compiler that has a child, and which would never end. */
  async function endsAll(
    end: (server: Server, client: AbortController, reply: Response) => unknown,
  ) {
    const folder = mkdtempSync(join(tmpdir(), "whowins-compiler-"));
    const [compiler, mark] = [join(folder, "cxx"), join(folder, "running")];
    const script = `#!/bin/sh\ntrap '' TERM\nsetsid sleep 600 &\ntouch '${mark}'\nwait\n`;
    writeFileSync(compiler, script, { mode: 0o755 });
    const use = async (server: Server) => {
      const client = new AbortController();
      const reply = await server.post("solve", COMPILED, client.signal);
      await until(() => existsSync(mark), "the compiler runs");
      assert.ok(server.processes().length >= 4);
      await end(server, client, reply);
      await until(() => server.processes().length === 0, "all its processes have ended");
    };
    await withServer(["--time", "1000"], use, { WHOWINS_CXX: compiler });
    rmSync(folder, { recursive: true });
  }

  test("ends, with all that it started, when its client leaves", () =>
    endsAll((_, client) => client.abort()));

  test("ends, with all that it started, when the server is killed", () =>
    endsAll(async (server, _, reply) => {
      server.child.kill("SIGKILL");
      // Some versions of Node.js take a cut reply for a whole one.
      assert.doesNotMatch(await reply.text().catch(() => ""), /"result"/);
    }));

  test("that is killed gives an error, and the server goes on", () =>
    endsAll(async (server, _, reply) => {
      const parentOf = (id: number) =>
        Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
      const keeper = server.processes().find((id) => parentOf(id) === server.child.pid);
      const worker = server.processes().find((id) => parentOf(id) === keeper);
      assert.ok(worker);
      process.kill(worker, "SIGKILL");
      assert.equal(replyIn(await reply.text()).error?.kind, "internal");
      assert.equal((await server.ask("solve", QUICK)).result?.outcome, "win");
    }));
});
