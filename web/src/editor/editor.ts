import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { EditorView, basicSetup } from "codemirror";
import type { Fault } from "../api";
import { inPageTerms } from "../terms";
import { rulesLanguage } from "./language";

const byProgram = Annotation.define<true>();

/** Takes the chosen completion, or else the first. */
function complete(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

export class Editor {
  private readonly view: EditorView;

  /** `edited` hears the text after each change that a person makes. */
  constructor(parent: HTMLElement, builtins: string[], edited: (text: string) => void) {
    this.view = new EditorView({
      parent,
      extensions: [
        // Until an arrow key chooses a completion, Enter is a new line.
        autocompletion({ selectOnOpen: false, interactionDelay: 0 }),
        keymap.of([{ key: "Tab", run: complete }]),
        basicSetup,
        rulesLanguage(builtins),
        lintGutter(),
        keymap.of([indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Rules", "aria-describedby": "keys" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((one) => one.annotation(byProgram)))
            edited(state.doc.toString());
        }),
      ],
    });
  }

  setText(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: byProgram.of(true),
    });
  }

  /** It replaces the marks of the same source. Faults that lie outside the rules get none. */
  mark(source: string, faults: Fault[]): void {
    const marks: Diagnostic[] = [];
    forEachDiagnostic(this.view.state, (mark, from, to) => {
      if (mark.source !== source) marks.push({ ...mark, from, to });
    });
    for (const fault of faults) {
      const range = this.rangeOf(fault);
      const message = [fault.cause, inPageTerms(fault.hint)].filter(Boolean).join("\n");
      if (range) marks.push({ ...range, severity: "error", message, source });
    }
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(fault: Fault): void {
    const range = this.rangeOf(fault);
    if (range) this.view.dispatch({ selection: { anchor: range.from }, scrollIntoView: true });
    this.view.focus();
  }

  // The server counts columns in characters, and the editor in UTF-16 units.
  private rangeOf({ place }: Fault): { from: number; to: number } | undefined {
    if (place?.file !== "rules") return undefined;
    const { doc } = this.view.state;
    const line = doc.line(Math.min(place.line, doc.lines));
    const offset = Array.from(line.text)
      .slice(0, place.column - 1)
      .join("").length;
    const token = /^([\p{L}\p{N}_]+|.)/u.exec(line.text.slice(offset))?.[0] ?? "";
    return { from: line.from + offset, to: line.from + offset + token.length };
  }
}
