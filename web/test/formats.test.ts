// The page's own formats, with no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseExact, parseInteger } from "../src/exact";
import { seenPeriod } from "../src/pattern/table";
import { judgesWords } from "../src/program/sample";
import { inPageTerms } from "../src/terms";
import { findTypo } from "../src/typo";
import { type Sheet, readSheet, writeSheet } from "../src/sheet";

test("JSON keeps large integers, and leaves strings and fractions alone", () => {
  const json = String.raw`[9007199254740991,-9007199254740993,"\"9007199254740993",0.12345678901234567,1e+300]`;
  assert.deepEqual(parseExact(json), [
    9007199254740991,
    -9007199254740993n,
    '"9007199254740993',
    0.12345678901234566,
    1e300,
  ]);
});

test("the ends of ranges are read exactly", () => {
  assert.equal(parseInteger("10**18 + 1"), 1000000000000000001n);
  assert.equal(parseInteger("-2**2"), -4n);
  assert.equal(parseInteger("2e18-1"), 1999999999999999999n);
  assert.equal(parseInteger("1.5"), undefined);
});

test("a sheet reads back as itself", () => {
  const sheet: Sheet = {
    rules: "# Misère & more: 100% + 🎲\nstate s: str\n",
    inputs: new Map([
      ["s", "a=b&c"],
      ["__proto__", ""],
    ]),
    grundy: false,
    misere: true,
    tab: "law",
    view: { axes: ["xs[0]", "n"], ranges: ["0..9", "10**18..10**18+9"], fold: 12 },
    match: { moves: [{ move: 'say("1:2")', part: 3 }, "take(1) in n=5"], person: 1, hints: true },
    judge: new Map([["sample", "2\n1=1\n"]]),
  };
  assert.deepEqual(readSheet(writeSheet(sheet)), sheet);
});

test("a link that is cut short anywhere, or is of a later version, is refused", () => {
  const link = readFileSync("test/link-1.txt", "utf8").trim();
  assert.equal(typeof readSheet(link), "object");
  for (let length = 0; length < link.length; length++)
    assert.equal(readSheet(link.slice(0, length)), "it is cut short or damaged");
  assert.equal(readSheet(link.replace("v=1", "v=2")), "it was made by a later version of whowins");
});

test("a period is seen after a start that breaks it", () => {
  const cells = Array.from({ length: 120 }, (_, n) => (n < 30 ? n : n % 7));
  assert.equal(seenPeriod(cells, 100), 7);
  assert.equal(seenPeriod([...cells, 9], 100), undefined);
});

test("advice names the page's controls, and no option that it lacks", () => {
  const cases: [said: string, shown: string][] = [
    [
      "try smaller inputs or a longer --time, and check that play always ends",
      "try smaller inputs, and check that play always ends",
    ],
    [
      "write one value, such as 10**6; 'whowins table' takes ranges",
      "write one value, such as 10**6",
    ],
    [
      "leave --grundy out: endless play is then a draw",
      "untick “Grundy values”: endless play is then a draw",
    ],
    [
      "write, for example, --words First,Second or --words A,B,Tie",
      "write, for example, First,Second or A,B,Tie",
    ],
    ["write, for example, --output '{score // 2}'", "write, for example, {score // 2}"],
    ['write, for example, b="110|011"', "write, for example, 110|011"],
    ["try --without canonical-forms", ""],
    ["write 'n -= 1' in place of n--one", "write 'n -= 1' in place of n--one"],
  ];
  for (const [said, shown] of cases) assert.equal(inPageTerms(said, "b"), shown);
});

test("a typo is found among numbers, and not in an expression", () => {
  assert.deepEqual(findTypo("a = [1, 10**6, 3..5, 4x, 2]", "list[int]"), {
    from: 21,
    to: 23,
    item: 4,
  });
  assert.equal(findTypo("[1, 2, 3] + [x for x in 1..3", "list[int]"), undefined);
  assert.equal(findTypo("1,2,b", "list[str]"), undefined);
});

test("a judge's words are offered only where the sample agrees with them", () => {
  assert.deepEqual(judgesWords("loss\nwin\nloss\n", "NO\r\nYES\r\nNO"), ["YES", "NO"]);
  assert.equal(judgesWords("loss\nwin\nloss\n", "NO\nYES\nYES"), undefined);
  assert.equal(judgesWords("win\n", "YES"), undefined);
});
