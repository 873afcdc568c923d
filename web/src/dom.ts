// The only way in which the page makes elements. A string becomes a text node, never HTML.
export type Child = Node | string | false | null | undefined | Child[];
type Attribute = string | number | boolean | undefined | (() => void);

function nodesOf(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child || []));
}

/** An attribute such as `onclick` takes a function; one that is false or undefined is left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodesOf(children));
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function button(label: Child, onclick: () => void, more: Record<string, Attribute> = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

export function checkbox(label: Child, checked: boolean, change: (checked: boolean) => void) {
  const box = h("input", { type: "checkbox", checked });
  box.onchange = () => change(box.checked);
  return h("label", { class: "check" }, box, label);
}

// For text that is code, which a phone must not correct.
const PLAIN = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };

export function textField(attributes: Record<string, Attribute>): HTMLInputElement {
  return h("input", { type: "text", ...PLAIN, ...attributes });
}

export function textArea(attributes: Record<string, Attribute>): HTMLTextAreaElement {
  return h("textarea", { ...PLAIN, ...attributes });
}

export function select(
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  change: (value: string) => void,
): HTMLSelectElement {
  const element = h(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  element.onchange = () => change(element.value);
  return element;
}

export function styled<Styled extends HTMLElement>(
  element: Styled,
  properties: Record<string, string | number>,
): Styled {
  for (const [name, value] of Object.entries(properties))
    element.style.setProperty(name, `${value}`);
  return element;
}

export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number>,
  ...children: Child[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...nodesOf(children));
  return element;
}

/** Fills the element anew, and gives the focus to the control that takes the place of its holder. */
export function refill(element: HTMLElement, ...children: Child[]): void {
  const controls = () => [
    ...element.querySelectorAll<HTMLElement>("button, input, select, textarea"),
  ];
  const place = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...children);
  controls()[place]?.focus({ preventScroll: true });
}

/** A button that copies text, and says for a moment whether it could. */
export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const tell = (words: string) => {
    element.textContent = words;
    setTimeout(() => (element.textContent = label), 1500);
  };
  const element = button(label, () => {
    navigator.clipboard.writeText(text()).then(
      () => tell("Copied ✓"),
      () => tell("Select it to copy"),
    );
  });
  return element;
}
