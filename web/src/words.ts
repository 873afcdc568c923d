// Values, verdicts and faults, as people read them. No meaning is left to colour alone.
import type { Fault, MadeMove, MoveName, Outcome, Position, Value, Verdict } from "./api";
import { type Child, h } from "./dom";
import { inPageTerms } from "./terms";

export const SIGNS: Record<Outcome, string> = { win: "✓", loss: "✗", draw: "=" };

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** As the rules would write a value of this type. */
export function showValue(value: Value, type: string): string {
  if (value === null) return "(too long to show)";
  if (!Array.isArray(value)) return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  const items = value.map((item) => showValue(item, elementType(type))).join(",");
  return type === "set" ? `{${items}}` : type.startsWith("tuple") ? `(${items})` : `[${items}]`;
}

export function elementType(type: string): string {
  return /^list\[(.*)\]$/.exec(type)?.[1] ?? "int";
}

/** With the part that it is made in, if there are several. */
export function moveLabel({ move, part }: MoveName, position: Position): string {
  if (position.parts.length < 2) return move;
  const words = position.variables.map(
    ({ name, type }, index) => `${name}=${showValue(position.parts[part]?.[index] ?? null, type)}`,
  );
  return `${move} in ${words.join(" ")}`;
}

/** Those of the solver since the person's last. */
export function movesSince({ history }: Position, person: number): MadeMove[] {
  return history.slice(history.map(({ player }) => player).lastIndexOf(person) + 1);
}

/** For the player who makes the move. */
export function moveValue({ outcome, score, grundy }: Partial<Verdict>): Child {
  if (!outcome) return null;
  const verb = { win: "wins", loss: "loses", draw: "draws" }[outcome];
  const detail =
    score !== undefined
      ? `score ${score > 0 ? "+" : ""}${score}`
      : verb + (grundy === undefined ? "" : `, leaves ${grundy}`);
  return h("span", { class: "value" }, `${SIGNS[outcome]} ${detail}`);
}

export function faultView(fault: Fault, ...actions: Child[]): HTMLElement {
  const { file, line = 0 } = fault.place ?? {};
  const where = { rules: `Line ${line}: `, sample: `Line ${line} of the sample: ` }[file ?? ""];
  const isLimit = fault.kind === "limit";
  const cause = inPageTerms(fault.cause) || fault.cause;
  const advice = [...fault.notes, fault.hint].map((text) => inPageTerms(text, fault.input));
  return h(
    "div",
    { class: `fault ${isLimit ? "unknown" : ""}`, role: "alert" },
    h("strong", {}, isLimit ? "? " : "⚠ ", where ? where + cause : sentence(cause)),
    advice.map((text) => text && h("p", {}, sentence(text))),
    actions,
  );
}
