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
}

export interface MoveName {
  move: string;
  part: number;
}

export interface Move extends MoveName, Partial<Verdict> {
  after: Parts;
}

export interface Position {
  history: (MoveName & { player: number; before?: Parts; after?: Parts })[];
  params: { name: string; type: string; value: Value }[];
  variables: { name: string; type: string }[];
  parts: Parts;
  position?: string;
  turn: number;
  repeats: boolean;
  over: boolean;
  points?: [string, string];
  outcome?: Outcome;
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
  solve: [Question, Answer];
  table: [TableQuestion, { count: number }];
  law: [Question & { claim?: string }, Finding];
  emit: [Question & { language: string }, { form: string; code: string }];
  play: [
    Question & { moves?: MoveName[]; person?: number; values?: boolean; skip?: number },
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
  progress?: { seconds: number; positions: Int };
  note?: string;
  cells?: (Int | null)[];
}

export interface Watch {
  signal: AbortSignal;
  hear?: (news: News) => void;
}

function lost(): never {
  throw new ApiError({
    kind: "connection",
    cause: "the server does not answer",
    hint: "start it again with 'whowins serve'; your rules are kept in this browser",
    notes: [],
  });
}

async function* linesOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unended = "";
  for (;;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = decoder.decode(value, { stream: true }).split("\n");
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
  const { body } = await fetch(`/api/${task}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal: watch.signal,
  }).catch(lost);
  for await (const line of linesOf(body ?? lost())) {
    watch.signal.throwIfAborted();
    const message = parseExact(line) as News & { result?: Tasks[Task][1]; error?: Fault };
    if (message.error) throw new ApiError(message.error);
    if (message.result) return message.result;
    watch.hear?.(message);
  }
  return lost();
}

export async function fetchCatalog(): Promise<Catalog> {
  return (await (await fetch("/api/catalog").catch(lost)).json()) as Catalog;
}
