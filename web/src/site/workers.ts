// Each job has a worker to itself, with one thread. So nothing is shared, a host needs to send no
// special header, and a job is stopped by ending its worker.
import { ApiError, type Transport } from "../api";
import { type Job, type Report, errorLine } from "./messages";

const JOB_SECONDS = 60;
// The solver keeps to its time by itself, but cannot interrupt the prover.
const SECONDS_OF_SLACK = 10;
// A job that is no longer wanted may end by itself in less time than a new worker takes to start.
const GRACE_MILLISECONDS = 100;
const READY_WORKERS = 3;

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

// Not every host gives WebAssembly the type that compiling a stream asks for.
async function compile(body: ReadableStream | null): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await new Response(body).arrayBuffer());
}

async function fetchSolver(): Promise<WebAssembly.Module> {
  try {
    return await compile((await download("whowins.wasm")).body);
  } catch (error) {
    throw new ApiError({
      kind: "connection",
      cause: `the solver could not be loaded: ${String(error)}`,
      hint: "reload the page, in a browser of 2023 or later; your rules are kept",
      notes: [],
    });
  }
}

async function fetchProver(): Promise<WebAssembly.Module> {
  const { body } = await download("z3.bin");
  return compile(body?.pipeThrough(new DecompressionStream("gzip")) ?? null);
}

export class Workers implements Transport {
  private readonly solver = fetchSolver();
  private readonly ready = Array.from({ length: READY_WORKERS }, () => new Worker("worker.js"));
  private prover?: WebAssembly.Module;
  private fetching?: Promise<WebAssembly.Module>;

  async catalog(): Promise<string> {
    let text = "";
    for await (const piece of this.send("catalog", "{}", new AbortController().signal))
      text += piece;
    return text;
  }

  async *send(task: string, body: string, signal: AbortSignal): AsyncGenerator<string> {
    const { seconds = JOB_SECONDS } = JSON.parse(body) as { seconds?: number };
    const job: Job = { task, body, seconds, solver: await this.solver, prover: this.prover };
    for (;;) {
      let isDue = false;
      const reports = this.run(job, signal).getReader();
      for (let next = await reports.read(); !next.done; next = await reports.read()) {
        if (next.value.kind === "lines") yield next.value.text;
        isDue = next.value.kind === "needs-prover";
      }
      if (!isDue) return;
      yield `{"fetching":true}\n`;
      job.prover = await this.getProver();
    }
  }

  /** All jobs share one download, which goes on if they are stopped. */
  private async getProver(): Promise<WebAssembly.Module | null> {
    try {
      return (this.prover = await (this.fetching ??= fetchProver()));
    } catch {
      this.fetching = undefined;
      return null;
    }
  }

  private run(job: Job, signal: AbortSignal): ReadableStream<Report> {
    signal.throwIfAborted();
    // The latest to have worked is the likeliest to hold the prover.
    const worker = this.ready.pop() ?? new Worker("worker.js");
    const start = (reports: ReadableStreamDefaultController<Report>) => {
      const end = (isSpent: boolean, line?: string) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abandon);
        worker.onmessage = worker.onerror = null;
        this.release(worker, isSpent);
        if (line) reports.enqueue({ kind: "lines", text: line });
        reports.close();
      };
      const abandon = () => {
        clearTimeout(timer);
        timer = setTimeout(() => end(true), GRACE_MILLISECONDS);
      };
      const late = `the answer is unknown: the job was ended at the time limit of ${job.seconds} s`;
      let timer = setTimeout(
        () => end(true, errorLine("limit", late, "try smaller inputs")),
        1000 * (job.seconds + SECONDS_OF_SLACK),
      );
      signal.addEventListener("abort", abandon);
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        reports.enqueue(data);
        if (data.kind !== "lines") end(data.kind === "done" && data.isSpent);
      };
      worker.onerror = () =>
        end(true, errorLine("connection", "a worker could not be started", "reload the page"));
      worker.postMessage(job);
    };
    return new ReadableStream({ start });
  }

  private release(worker: Worker, isSpent: boolean): void {
    if (isSpent || this.ready.length > READY_WORKERS) worker.terminate();
    else this.ready.push(worker);
    if (this.ready.length < READY_WORKERS && isSpent) this.ready.unshift(new Worker("worker.js"));
  }
}
