// What the page and a worker say to each other.

export interface Job {
  task: string;
  body: string;
  seconds: number;
  solver: WebAssembly.Module;
  /** Undefined until a job has needed it, and null if it could not be fetched. */
  prover?: WebAssembly.Module | null;
}

export type Report =
  | { kind: "lines"; text: string }
  /** The job has ended, and has to be sent again with the prover. */
  | { kind: "needs-prover" }
  /** A worker that `isSpent` holds much memory, and is not to be used again. */
  | { kind: "done"; isSpent: boolean };

export function errorLine(kind: string, cause: string, hint: string): string {
  return `${JSON.stringify({ error: { kind, cause, hint, notes: [] } })}\n`;
}
