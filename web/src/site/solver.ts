// Runs whowins.wasm. The other side of these calls is src/apps/wasm/host.hpp.
import type { Job } from "./messages";

export interface Services {
  print(text: string): void;
  prove(script: string, seconds: number): string;
}

interface Program {
  memory: WebAssembly.Memory;
  _initialize(): void;
  answer(size: bigint, seconds: number): void;
}

const SUCCESS = 0;
const NO_SUCH_FILE = 8;

/** Each job gets a new instance, as it would a process. Returns the bytes that this came to. */
export function runSolver(job: Job, services: Services): number {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  let held = encoder.encode(`${job.task}\n${job.body}`);
  const bytesAt = (at: bigint, size: bigint | number) =>
    new Uint8Array(program.memory.buffer, Number(at), Number(size));
  const setWord = (at: bigint, word: bigint) =>
    new DataView(program.memory.buffer).setBigUint64(Number(at), word, true);
  const imports = {
    host: {
      print: (at: bigint, size: bigint) => services.print(decoder.decode(bytesAt(at, size))),
      prove(at: bigint, size: bigint, seconds: number) {
        held = encoder.encode(services.prove(decoder.decode(bytesAt(at, size)), seconds));
        return BigInt(held.length);
      },
      take: (at: bigint) => bytesAt(at, held.length).set(held),
    },
    env: { emscripten_notify_memory_growth: () => undefined },
    // The C library asks for these. There is a clock, but no file and no environment.
    wasi_snapshot_preview1: {
      clock_time_get(_clock: number, _precision: bigint, at: bigint) {
        setWord(at, BigInt(Math.round(performance.now() * 1e6)));
        return SUCCESS;
      },
      environ_sizes_get(count: bigint, size: bigint) {
        for (const at of [count, size]) setWord(at, 0n);
        return SUCCESS;
      },
      environ_get: () => SUCCESS,
      fd_write: () => NO_SUCH_FILE,
      fd_seek: () => NO_SUCH_FILE,
      fd_close: () => NO_SUCH_FILE,
    },
  };
  const program = new WebAssembly.Instance(job.solver, imports).exports as unknown as Program;
  program._initialize();
  program.answer(BigInt(held.length), job.seconds);
  return program.memory.buffer.byteLength;
}
