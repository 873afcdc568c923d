// The answers of the API, against the command line and against known values.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import type { Catalog, Description, Position } from "../src/api";
import { parseExact } from "../src/exact";
import { BINARY, ENDLESS, Server, gameText } from "./server";

const COINS = gameText("core/coins");

describe("the API", () => {
  let server: Server;
  before(async () => {
    server = await Server.start();
  });
  after(() => server.stop());

  async function play(game: string, more: object): Promise<Position> {
    const { result, error } = await server.ask("play", { rules: gameText(game), ...more });
    assert.equal(error, undefined);
    return result as unknown as Position;
  }

  test("lists the catalog", async () => {
    const catalog = (await (await fetch(`${server.address}/api/catalog`)).json()) as Catalog;
    assert.equal(catalog.games.find(({ name }) => name === "coins")?.rules, COINS);
    assert.ok(catalog.builtins.includes("isqrt"));
  });

  test("describes rules, and places their errors", async () => {
    const about = (await server.ask("check", { rules: COINS })).result as unknown as Description;
    assert.deepEqual(about.inputs, [{ name: "n", type: "int", role: "state", optional: false }]);
    assert.deepEqual(about.examples[0], { inputs: ["n=0"], expected: "loss" });
    const saved = "\uFEFFstate n: int\r\nmove halve:\r\n\tn = n / 2\r\n";
    const { error } = await server.ask("check", { rules: saved });
    assert.equal(error?.kind, "input");
    assert.deepEqual(error.place, { file: "rules", line: 3, column: 8 });
    assert.match(error.hint, /\/\//);
  });

  test("answers as the command line does", async () => {
    const printed = execFileSync(BINARY, ["solve", "kayles", "n=27", "--grundy", "--json"], {
      encoding: "utf8",
    });
    const { result } = await server.ask("solve", {
      rules: gameText("core/kayles"),
      inputs: ["n=27"],
      grundy: true,
    });
    assert.equal(result?.grundy, 8);
    assert.deepEqual({ ...result, ...(parseExact(printed) as object) }, result);
  });

  test("keeps integers above 2^53 exact", async () => {
    const request = { rules: gameText("core/valued-coins"), inputs: ["coins=[9007199254740993]"] };
    assert.equal((await server.ask("solve", request)).result?.score, 9007199254740993n);
    const { params, points } = await play("core/valued-coins", { ...request, person: 1 });
    assert.deepEqual(params[0]?.value, [9007199254740993n]);
    assert.deepEqual(points, ["9007199254740993", "0"]);
  });

  test("fills tables over ranges and over cases", async () => {
    const strip = await server.ask("table", { rules: COINS, inputs: ["n=-1..4"] });
    assert.deepEqual(strip.cells, [null, -1, 1, 1, -1, 1]);
    const cases = [["heaps=1,2"], ["heaps=-1"], ["heaps=5,5"]];
    const listed = await server.ask("table", {
      rules: gameText("classic/nim"),
      grundy: true,
      cases,
    });
    assert.deepEqual(listed.cells, [3, null, 0]);
  });

  test("fills a table up to its limit, and refuses a larger one", async () => {
    const table = (count: number) =>
      server.ask("table", { rules: COINS, inputs: [`n=1..${count}`] });
    assert.equal((await table(2 ** 20)).cells?.length, 2 ** 20);
    const { error, cells } = await table(2 ** 20 + 1);
    assert.match(error?.cause ?? "", /limit of 1,048,576/);
    assert.deepEqual(cells, []);
  });

  test("gives a proof only with a proved law", async () => {
    const proved = (await server.ask("law", { rules: COINS })).result;
    assert.equal(proved?.status, "proved");
    assert.equal(typeof proved.proof, "string");
    const refuted = (await server.ask("law", { rules: COINS, claim: "n % 2 == 0" })).result;
    assert.equal(refuted?.status, "refuted");
    assert.equal(refuted.proof, undefined);
  });

  test("plays in the part that is named, among equal parts", async () => {
    const moves = ["knock(1, 3)", { move: "knock(1, 0)", part: 1 }];
    const { parts, history } = await play("core/kayles", { inputs: ["n=7"], moves });
    assert.deepEqual(parts, [[3], [2]]);
    assert.deepEqual(
      history.map(({ player }) => player),
      [0, 1],
    );
  });

  test("passes the turn in every part of a partizan game", async () => {
    const moves = ["down(1)", { move: "across(1)", part: 1 }];
    const { position } = await play("classic/cutcake", { inputs: ["rows=2", "cols=3"], moves });
    assert.equal(position, "rows=2 cols=1 turn=0 + rows=1 cols=2 turn=0 + rows=1 cols=2 turn=0");
  });

  test("shows the board as the winning move leaves it", async () => {
    const end = await play("classic/tic-tac-toe", { inputs: ["board=XX.OO...."], person: 1 });
    assert.deepEqual([end.parts, end.over, end.outcome], [[["XXXOO...."]], true, "loss"]);
  });

  test("lists many moves by pages, and takes any of them", async () => {
    const page = await play("classic/nim", { inputs: ["heaps=[600]"], skip: 500, values: true });
    assert.deepEqual([page.moves.length, page.more], [100, false]);
    assert.equal(page.moves.at(-1)?.outcome, "win");
    const end = await play("classic/nim", { inputs: ["heaps=[600]"], moves: ["take(0, 600)"] });
    assert.equal(end.outcome, "win");
  });

  test("refuses moves that cannot be made", async () => {
    const causeOf = async (...moves: unknown[]) =>
      (await server.ask("play", { rules: COINS, inputs: ["n=2"], moves })).error?.cause ?? "";
    assert.match(await causeOf("take(3)"), /not a legal move/);
    assert.match(await causeOf("jump"), /not the name of a move/);
    assert.match(await causeOf({ move: "take(1)", part: 1 }), /no part 1/);
    assert.match(await causeOf("take(2)", "take(1)"), /game is over/);
  });

  test("reads no file that a request names", async () => {
    const path = join(server.folder, "number");
    writeFileSync(path, "2\n");
    const requests: [string, object, RegExp][] = [
      ["solve", { inputs: [`n=@${path}`] }, /names a file/],
      ["law", { inputs: [`n= @${path}`] }, /names a file/],
      ["table", { cases: [[`n=@${path}`]] }, /names a file/],
      ["play", { inputs: ["n=2"], moves: [`take(@${path})`] }, /cannot read/],
      ["solve", { inputs: ["n=2"], checkpoint: path }, /no field 'checkpoint'/],
    ];
    for (const [task, more, cause] of requests)
      assert.match((await server.ask(task, { rules: COINS, ...more })).error?.cause ?? "", cause);
    writeFileSync(path, COINS);
    for (const rules of [path, "coins"])
      assert.equal((await server.ask("check", { rules })).error?.kind, "input");
  });

  test("opens no file that an expect line names", async () => {
    // To open it would be to wait until the time is up.
    const pipe = join(server.folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    const rules = `${COINS}expect n=@${pipe}: win\n`;
    const requests = {
      check: {},
      law: {},
      emit: {},
      table: { inputs: ["n=1..3"] },
      solve: { inputs: ["n=1"] },
      play: { inputs: ["n=1"] },
    };
    for (const [task, more] of Object.entries(requests))
      assert.ok((await server.ask(task, { rules, ...more })).result, task);
  });

  test("says why a game ended, and keeps its trail", async () => {
    const won = await play("core/can-i-win", {
      inputs: ["top=10", "total=11"],
      moves: ["pick(3)"],
      trail: true,
    });
    const line = gameText("core/can-i-win").split("\n").indexOf("    win if need <= 0") + 1;
    assert.deepEqual(won.ending, { by: "move", player: 1, line });
    assert.deepEqual(
      won.history.map(({ after }) => after?.[0]?.[1]),
      [8, 0],
    );
    const stuck = await play("core/coins", { inputs: ["n=1"], moves: ["take(1)"] });
    assert.deepEqual(stuck.ending, { by: "stuck", player: 1 });
    const ruled = await play("classic/put-or-take", { inputs: ["n=0"] });
    assert.equal(ruled.ending?.by, "rule");
  });

  test("names the input that cannot be read", async () => {
    const rules = gameText("classic/wythoff");
    assert.equal((await server.ask("solve", { rules, inputs: ["a=1", "b=x"] })).error?.input, "b");
    const { error } = await server.ask("solve", { rules, inputs: ["a=1", "b=-1"] });
    assert.deepEqual([error?.kind, error?.input], ["input", undefined]);
  });

  test("finds a false 'expect' line behind one that takes for ever", async () => {
    const rules = `${ENDLESS.rules}expect top=10**17: score 1\nexpect top=1: score 0\nexpect top=2: score 5\n`;
    assert.deepEqual((await server.ask("test", { rules })).result, {
      held: 1,
      conflicts: [{ line: 7, expected: "score 5", found: "score 0" }],
      untested: 1,
    });
  });

  test("gives the distance, and answers a sample", async () => {
    const { result } = await server.ask("solve", {
      rules: COINS,
      inputs: ["n=10"],
      distance: true,
    });
    assert.equal(result?.distance, 7);
    const format = { cases: "to-end", output: "#{case} {outcome}", words: ["A", "B"] };
    const sample = await server.ask("sample", { rules: COINS, format, sample: "\uFEFF1\r\n3\r\n" });
    assert.deepEqual(sample.result, { output: "#1 A\n#2 B\n" });
    const { error } = await server.ask("emit", { rules: COINS, format: { word: [] } });
    assert.match(error?.cause ?? "", /no field 'word'/);
  });
});
