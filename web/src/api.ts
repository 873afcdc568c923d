// The client of docs/http-api.md.
import { type Int, parseExact } from "./exact";

export type Outcome = "win" | "loss" | "draw";
/** Null if it is too large to draw. */
export type Value = Int | boolean | string | null | Value[];
/** For each part of a position, the value of each state variable. */
export type Parts = Value[][];

export interface Verdict {
  outcome: Outcome;
  score?: Int;
  grundy?: Int;
}

export interface Input {
  name: string;
  type: string;
  role: "state" | "param";
  optional: boolean;
}

export interface Description {
  description: string;
  kind: string;
  partizan: boolean;
  scoring: boolean;
  splits: boolean;
  grundy: boolean;
  inputs: Input[];
  examples: { inputs: string[]; expected: string }[];
}

export interface Answer extends Verdict {
  move: string | null;
  method_description: string;
  law?: string;
  distance?: Int | null;
}

export interface Finding {
  status: "proved" | "conjecture" | "refuted" | "none";
  law?: string;
  period?: Int;
  preperiod?: Int;
  exceptions?: [Int, Int][];
  statement: string;
  basis: string;
  proof?: string;
  gist?: string;
  files?: { name: string; text: string | null }[];
}

export interface Trial {
  held: number;
  conflicts: { line: number; expected: string; found: string }[];
  untested: number;
}

export interface Format {
  input?: string;
  output?: string;
  words?: string[];
  cases?: string;
}

/** Points of temperature and value, as fractions. */
export type Wall = [string, string][];

export interface Valuation {
  value: string | null;
  brief: string;
  class: string;
  left_stop: string;
  right_stop: string;
  mean: string;
  temperature: string;
  atomic_weight: string | null;
  birthday: string;
  thermograph: { left: Wall; right: Wall };
}

export interface MoveName {
  move: string;
  part: number;
}

export interface Move extends MoveName, Partial<Verdict> {
  after: Parts;
}

/** A move that is typed has no part. The solver then looks for the one that allows it. */
export type SentMove = MoveName | string;

export interface MadeMove extends MoveName {
  player: number;
  points?: Int;
  before?: Parts;
  after?: Parts;
}

export interface Constant {
  name: string;
  type: string;
  value: Value;
}

export interface Position {
  history: MadeMove[];
  params: Constant[];
  constants: Constant[];
  variables: { name: string; type: string }[];
  parts: Parts;
  position?: string;
  turn: number;
  repeats: boolean;
  over: boolean;
  points?: [string, string];
  ending?: { by: "move" | "rule" | "stuck" | "repetition"; player: number; line?: number };
  outcome?: Outcome;
  score?: Int;
  best?: MoveName;
  moves: Move[];
  more: boolean;
}

export interface Question {
  rules: string;
  inputs: string[];
  grundy: boolean;
  misere: boolean;
  seconds?: number;
}

export type TableQuestion = Question & { cases?: string[][] };

interface Tasks {
  check: [{ rules: string }, Description];
  test: [{ rules: string; seconds: number }, Trial];
  solve: [Question & { distance?: boolean }, Answer];
  table: [TableQuestion, { count: number }];
  law: [Question & { claim?: string }, Finding];
  value: [Question, Valuation];
  emit: [
    Question & { language: string; signature: string; conjecture: boolean; format: Format },
    { form: string; code: string },
  ];
  sample: [Question & { sample: string; format: Format }, { output: string }];
  play: [
    Question & {
      moves?: SentMove[];
      person?: number;
      values?: boolean;
      trail?: boolean;
      skip?: number;
    },
    Position,
  ];
}

export interface Catalog {
  games: { name: string; group: string; summary: string; rules: string }[];
  builtins: string[];
}

export interface Fault {
  kind: "input" | "limit" | "busy" | "request" | "internal" | "connection";
  cause: string;
  hint: string;
  place?: { file: string; line: number; column: number };
  /** The name of an input that cannot be read. */
  input?: string;
  notes: string[];
}

export class ApiError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.cause);
  }
}

export function faultOf(error: unknown): Fault {
  if (error instanceof ApiError) return error.fault;
  return { kind: "internal", cause: String(error), hint: "this is a fault of the page", notes: [] };
}

/** A line of a reply that comes before its last. */
export interface News {
  waiting?: true;
  /** The site fetches its prover, and then starts the job again from nothing. */
  fetching?: true;
  progress?: { seconds: number; positions: Int };
  note?: string;
  cells?: (Int | null)[];
}

export interface Watch {
  signal: AbortSignal;
  hear?: (news: News) => void;
}

/** The way to the solver: HTTP, or a worker. Both reject with an ApiError. */
export interface Transport {
  catalog(): Promise<string>;
  /** The reply, in pieces of any length. The signal ends the job. */
  send(task: string, body: string, signal: AbortSignal): AsyncIterable<string>;
}

let transport: Transport;

/** This comes before any question. */
export async function connect(chosen: Transport): Promise<Catalog> {
  transport = chosen;
  return JSON.parse(await transport.catalog()) as Catalog;
}

async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let unended = "";
  for await (const piece of pieces) {
    const lines = piece.split("\n");
    lines[0] = unended + (lines[0] ?? "");
    unended = lines.pop() ?? "";
    yield* lines;
  }
}

/** Rejects with an ApiError; and never resolves once the signal is aborted, which ends the job. */
export async function ask<Task extends keyof Tasks>(
  task: Task,
  request: Tasks[Task][0],
  watch: Watch,
): Promise<Tasks[Task][1]> {
  watch.signal.throwIfAborted();
  for await (const line of linesOf(transport.send(task, JSON.stringify(request), watch.signal))) {
    watch.signal.throwIfAborted();
    const message = parseExact(line) as News & { result?: Tasks[Task][1]; error?: Fault };
    if (message.error) throw new ApiError(message.error);
    if (message.result) return message.result;
    watch.hear?.(message);
  }
  throw new ApiError({
    kind: "connection",
    cause: "the solver ended without an answer",
    hint: "your rules are kept in this browser",
    notes: [],
  });
}

/** Undefined in place of a fault of one of these kinds. */
export async function unless<Result>(
  kinds: Fault["kind"][],
  asked: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await asked;
  } catch (error) {
    if (error instanceof ApiError && kinds.includes(error.fault.kind)) return undefined;
    throw error;
  }
}
