// The inputs of the rules, as a form.
import type { Description, Fault, Input } from "./api";
import { type Child, button, checkbox, fill, h, refill, select, textField } from "./dom";
import { parseInteger } from "./exact";
import { gameOf, inputNames } from "./game";
import { type Sheet, splitWord } from "./sheet";
import { findTypo } from "./typo";
import { faultView } from "./words";

const MOST_EXAMPLES = 100;
// The characters that are shown on each side of a typo.
const EXCERPT = 20;

export class InputForm {
  private drawn = "";
  private readonly fields = new Map<string, { field: HTMLInputElement; type: string }>();

  constructor(
    private readonly element: HTMLElement,
    private readonly complaint: HTMLElement,
    private readonly changed: () => void,
  ) {}

  /** It edits the sheet. While someone types in it, it is left as it is. */
  show(sheet: Sheet, about: Description, force: boolean): void {
    const { grundy, misere } = gameOf(sheet, about);
    const shape = JSON.stringify([{ ...about, description: "" }, grundy, misere]);
    if (shape === this.drawn && !force) return;
    this.drawn = shape;
    this.fields.clear();
    const option = (name: "grundy" | "misere") => (checked: boolean) => {
      sheet[name] = checked;
      this.changed();
    };
    refill(
      this.element,
      h(
        "div",
        { class: "fields" },
        about.inputs.map((input) => this.field(sheet, input)),
        about.partizan &&
          this.choice(sheet, "turn", [
            ["", "first player"],
            ["1", "second player"],
          ]),
        this.examples(sheet, about),
      ),
      h(
        "div",
        { class: "row" },
        !about.scoring && checkbox("Misère: who cannot move wins", misere, option("misere")),
        about.grundy && !misere && checkbox("Grundy values", grundy, option("grundy")),
      ),
    );
  }

  /** Marks the input that cannot be read, or those that a broken `require` line names. */
  mark(fault: Fault | undefined, rules: string): void {
    const line = fault?.place?.file === "rules" ? rules.split("\n")[fault.place.line - 1] : "";
    const required = line?.startsWith("require") ? line.split(/[^\p{L}\p{N}_]+/u) : [];
    for (const [name, { field }] of this.fields)
      field.setAttribute("aria-invalid", `${name === fault?.input || required.includes(name)}`);
    const blamed = this.fields.get(fault?.input ?? "");
    fill(this.complaint, fault && blamed && InputForm.explain(fault, blamed.field, blamed.type));
  }

  private static explain(fault: Fault, field: HTMLInputElement, type: string): HTMLElement {
    const text = field.value;
    const typo = findTypo(text, type);
    if (!typo) return faultView(fault);
    const { from, to, item } = typo;
    const show = () => {
      field.focus();
      field.setSelectionRange(from, to);
      field.scrollLeft = (field.scrollWidth * from) / text.length - field.clientWidth / 2;
    };
    const cause = `item ${item.toLocaleString("en")} of ${fault.input ?? ""} is not a whole number`;
    return faultView(
      { ...fault, cause, hint: "" },
      h(
        "p",
        {},
        h(
          "code",
          {},
          from > EXCERPT && "…",
          text.slice(Math.max(0, from - EXCERPT), from),
          h("mark", {}, text.slice(from, to)),
          text.slice(to, to + EXCERPT),
          to + EXCERPT < text.length && "…",
        ),
      ),
      button("Show me", show),
    );
  }

  private choice(sheet: Sheet, name: string, options: [string, string][]): HTMLElement {
    const given = sheet.inputs.get(name) ?? "";
    const isListed = options.some(([value]) => value === given);
    const list = select(name, isListed ? options : [...options, [given, given]], given, (value) => {
      sheet.inputs.set(name, value);
      this.changed();
    });
    return h("label", { class: "field" }, h("code", {}, name), list);
  }

  private field(sheet: Sheet, { name, type, optional }: Input): HTMLElement {
    if (type === "bool") {
      const truths = ["true", "false"].map((truth): [string, string] => [truth, truth]);
      return this.choice(sheet, name, optional ? [["", "as in the rules"], ...truths] : truths);
    }
    const field = textField({
      "aria-label": name,
      value: sheet.inputs.get(name),
      placeholder: optional ? "as in the rules" : type,
    });
    this.fields.set(name, { field, type });
    const take = () => {
      sheet.inputs.set(name, field.value);
      this.changed();
    };
    field.oninput = take;
    // A field of type "number" would round large values, and refuse 10**18.
    field.onkeydown = (event) => {
      const step = event.key === "ArrowUp" ? 1n : event.key === "ArrowDown" ? -1n : 0n;
      const number = parseInteger(field.value);
      if (type !== "int" || step === 0n || number === undefined) return;
      event.preventDefault();
      field.value = `${number + step}`;
      take();
    };
    return h(
      "label",
      { class: `field ${type === "int" ? "" : "wide"}` },
      h(
        "span",
        {},
        h("code", {}, name),
        h("span", { class: "quiet" }, ` ${type}`),
        optional && h("span", { class: "quiet override" }, ", not as in the rules"),
      ),
      field,
    );
  }

  private examples(sheet: Sheet, about: Description): Child {
    const examples = about.examples.slice(0, MOST_EXAMPLES);
    const options = examples.map(({ inputs }, index): [string, string] => [
      `${index}`,
      inputs.join(" ") || "the start",
    ]);
    const open = (index: string) => {
      const example = index === "" ? undefined : examples[Number(index)];
      if (!example) return;
      for (const name of inputNames(about)) sheet.inputs.delete(name);
      for (const word of example.inputs) sheet.inputs.set(...splitWord(word));
      this.show(sheet, about, true);
      this.changed();
    };
    return (
      examples.length > 0 &&
      select("Positions that the rules list", [["", "Try a position…"], ...options], "", open)
    );
  }
}
