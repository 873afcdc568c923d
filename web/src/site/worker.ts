// A worker of the static site. It does one job at a time.
import { type Job, type Report, errorLine } from "./messages";
import { Prover } from "./prover";
import { runSolver } from "./solver";

// A browser takes its time to free the memory of a job, unless the worker ends.
const LARGEST_KEPT_BYTES = 128 << 20;

class NeedsProver extends Error {}

const report = (message: Report) => postMessage(message);
const print = (text: string) => report({ kind: "lines", text });
const prover = new Prover();

function work(job: Job): Report {
  const prove = (script: string, seconds: number) => {
    if (job.prover === undefined) throw new NeedsProver();
    return job.prover ? prover.check(job.prover, script, seconds) : "it could not be fetched";
  };
  try {
    return { kind: "done", isSpent: runSolver(job, { print, prove }) > LARGEST_KEPT_BYTES };
  } catch (error) {
    if (error instanceof NeedsProver) return { kind: "needs-prover" };
    // Firefox has a name of its own for a stack that is full.
    const isLimit = error instanceof RangeError || (error as Error).name === "InternalError";
    const hint = "'whowins serve' has more room";
    print(
      isLimit
        ? errorLine("limit", "the answer is unknown: the browser's stack or memory ran out", hint)
        : errorLine("internal", `the solver failed: ${String(error)}`, "this is our fault"),
    );
    return { kind: "done", isSpent: true };
  }
}

onmessage = ({ data }: MessageEvent<Job>) => report(work(data));
