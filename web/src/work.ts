// A place on the page that is filled by asking the solver: its progress, Stop button and faults.
import { type Fault, type News, type Watch, faultOf } from "./api";
import { type Child, button, fill, h } from "./dom";
import { counted } from "./exact";
import { inPageTerms } from "./terms";
import { faultView, sentence } from "./words";

// Quicker work would only make the bar flicker.
const QUIET_MILLISECONDS = 350;

export class Work {
  readonly content = h("div", { class: "content" });
  private readonly status = h("div");
  private readonly notes = h("div");
  readonly element = h("div", { class: "work" }, this.status, this.content, this.notes);
  private controller?: AbortController;
  private timer?: number;

  constructor(
    private readonly activity: string,
    private readonly onFault?: (fault: Fault) => void,
  ) {}

  /** Ends earlier work. Until the job calls `fresh` or returns, the content counts as out of date. */
  run(job: (watch: Watch) => Promise<void>): void {
    this.cancel();
    const controller = (this.controller = new AbortController());
    const again = button("Try again", () => this.run(job));
    const progress = h("span", { class: "progress" }, `${this.activity}…`);
    const stop = button("Stop", () => {
      this.cancel();
      fill(
        this.status,
        h("div", { class: "bar" }, h("span", { role: "status" }, "Stopped."), again),
      );
      this.dropStale();
      again.focus();
    });
    this.element.setAttribute("aria-busy", "true");
    this.content.classList.add("stale");
    fill(this.notes);
    this.timer = window.setTimeout(() => {
      fill(
        this.status,
        h("div", { class: "bar" }, h("span", { class: "spinner" }), progress, stop),
      );
      this.dropStale();
    }, QUIET_MILLISECONDS);
    job({ signal: controller.signal, hear: (news) => this.hear(news, progress) }).then(
      () => {
        if (controller.signal.aborted) return;
        this.rest();
        this.fresh();
      },
      (error: unknown) => {
        if (controller.signal.aborted) return;
        const fault = faultOf(error);
        this.rest();
        this.dropStale();
        fill(this.status, faultView(fault, fault.kind !== "input" && again));
        this.onFault?.(fault);
      },
    );
  }

  /** In place of work. */
  show(content: Child): void {
    this.clear();
    this.fresh();
    fill(this.content, content);
  }

  /** The content is now about the present question. */
  fresh(): void {
    this.content.classList.remove("stale");
    this.content.hidden = false;
  }

  /** The content is about an earlier question, and work on the present one is yet to begin. */
  outdate(): void {
    this.cancel();
    this.content.classList.add("stale");
    this.timer = window.setTimeout(() => this.dropStale(), QUIET_MILLISECONDS);
  }

  get isRunning(): boolean {
    return this.element.hasAttribute("aria-busy");
  }

  cancel(): void {
    this.controller?.abort();
    this.rest();
  }

  clear(): void {
    this.cancel();
    fill(this.content);
    fill(this.notes);
  }

  private rest(): void {
    clearTimeout(this.timer);
    this.element.removeAttribute("aria-busy");
    fill(this.status);
  }

  private dropStale(): void {
    this.content.hidden = this.content.classList.contains("stale");
  }

  private hear({ waiting, fetching, progress, note }: News, label: HTMLElement): void {
    if (waiting) label.textContent = "Waiting for other jobs to end…";
    if (fetching) label.textContent = "Fetching the prover Z3, which is needed only once…";
    if (progress) {
      const positions = progress.positions ? `, ${counted(progress.positions, "position")}` : "";
      label.textContent = `${this.activity}… ${progress.seconds.toFixed(1)} s${positions}`;
    }
    const words = inPageTerms(note ?? "");
    if (words && !this.notes.textContent.includes(sentence(words)))
      this.notes.append(h("p", { class: "quiet" }, sentence(words)));
  }
}
