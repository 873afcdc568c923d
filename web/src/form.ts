// The inputs of the rules, as a form.
import type { Description, Input } from "./api";
import { type Child, checkbox, h, refill, select, textField } from "./dom";
import { parseInteger } from "./exact";
import { gameOf, inputNames } from "./game";
import { type Sheet, splitWord } from "./sheet";

const MOST_EXAMPLES = 100;

export class InputForm {
  private drawn = "";

  constructor(
    private readonly element: HTMLElement,
    private readonly changed: () => void,
  ) {}

  /** It edits the sheet. While someone types in it, it is left as it is. */
  show(sheet: Sheet, about: Description, force: boolean): void {
    const { grundy, misere } = gameOf(sheet, about);
    const shape = JSON.stringify([{ ...about, description: "" }, grundy, misere]);
    if (shape === this.drawn && !force) return;
    this.drawn = shape;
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
      h("span", {}, h("code", {}, name), h("span", { class: "quiet" }, ` ${type}`)),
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
