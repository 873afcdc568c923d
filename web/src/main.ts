// The page as `whowins serve` sends it. Its questions go to that server.
import { ApiError } from "./api";
import { start } from "./start";

function lost(): never {
  throw new ApiError({
    kind: "connection",
    cause: "the server does not answer",
    hint: "start it again with 'whowins serve'; your rules are kept in this browser",
    notes: [],
  });
}

start({
  catalog: async () => (await fetch("/api/catalog").catch(lost)).text(),
  async *send(task, body, signal) {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`/api/${task}`, { method: "POST", headers, body, signal }).catch(
      lost,
    );
    const reader = (reply.body ?? lost()).pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const { done, value } = await reader.read().catch(lost);
      if (done) return;
      yield value;
    }
  },
});
