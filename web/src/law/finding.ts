// A law with its standing, and its proof: the reason first, and the rest on a click.
import type { Finding } from "../api";
import { type Child, button, copyButton, fill, h } from "../dom";
import { inPageTerms } from "../terms";
import { sentence } from "../words";

const SHOWN_EXCEPTIONS = 40;

// Where a sentence was wrapped for a terminal. A formula is indented by seven.
const WRAP = /(?<=^(?! {7}).{70,})\n {0,5}(?=[a-z("])/gm;

const HEADINGS: Record<Finding["status"], [title: string, meaning: string]> = {
  proved: ["✓ Proved", "This is a theorem. It holds for inputs of every size."],
  conjecture: ["? Conjecture, not proved", "It fits the cases that were tried. It may be false."],
  refuted: ["✗ Refuted", "This claim is false."],
  none: ["No law found", "There may still be one. The answers above are exact either way."],
};

export function heading(status: Finding["status"], meaning = HEADINGS[status][1]): HTMLElement {
  return h("div", { class: "row" }, h("strong", { class: "badge" }, HEADINGS[status][0]), meaning);
}

function openFile(name: string, text: string | null): void {
  const dialog = h("dialog", { class: "file", "aria-label": name, onclose: () => dialog.remove() });
  fill(
    dialog,
    h(
      "div",
      { class: "row" },
      h("h2", {}, name),
      text !== null && copyButton("Copy the file", () => text),
      button("Close", () => dialog.close()),
    ),
    h("pre", { tabindex: 0 }, text ?? "It is over 1 MB. 'whowins law --proof DIR' writes it."),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** The words, in which the name of each file opens it. */
function withFiles(proof: string, files: NonNullable<Finding["files"]>): Child {
  return proof
    .replace(WRAP, " ")
    .split(/([\w-]+\.\w+)/)
    .map((word) => {
      const file = files.find(({ name }) => name === word);
      return file ? button(word, () => openFile(word, file.text), { class: "link" }) : word;
    });
}

function proofView({ proof, gist = "", files = [] }: Finding): Child {
  const steps = gist.split("\n").filter(Boolean);
  return (
    proof && [
      steps.length > 0 && [
        h("h3", {}, "Why"),
        h(
          "ul",
          { class: "gist" },
          steps.map((step) => h("li", {}, sentence(step))),
        ),
      ],
      h(
        "details",
        { open: steps.length === 0 },
        h("summary", {}, "The whole proof, and its files"),
        h("pre", { class: "proof" }, withFiles(proof, files)),
      ),
    ]
  );
}

export function findingView(finding: Finding, grundy: boolean): HTMLElement {
  const { status, law, period, preperiod, exceptions = [] } = finding;
  const listed = exceptions
    .slice(0, SHOWN_EXCEPTIONS)
    .map(([index, value]) => `${index} (${grundy ? value : value ? "win" : "loss"})`);
  const more = exceptions.length - listed.length;
  return h(
    "div",
    { class: `finding ${status}`, role: "status" },
    heading(status),
    h("p", { class: "statement" }, finding.statement),
    law !== undefined && !finding.statement.includes(law) && h("pre", { tabindex: 0 }, law),
    period !== undefined && h("p", {}, `Period ${period}, from ${preperiod ?? 0} on.`),
    listed.length > 0 &&
      h("p", {}, `Exceptions: ${listed.join(", ")}`, more > 0 ? ` and ${more} more.` : "."),
    proofView(finding),
    h("p", { class: "quiet" }, inPageTerms(finding.basis)),
  );
}
