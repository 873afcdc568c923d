// The controls that are about the page, not about a game: tabs, the link and the theme.
import { button, byId, copyButton, fill, h, textField } from "./dom";
import { TABS, type Tab } from "./sheet";
import { loadTheme, saveTheme } from "./storage";

const TITLES: Record<Tab, string> = {
  pattern: "Pattern",
  law: "Law",
  program: "Program",
  value: "Value",
  play: "Play",
};

/** Returns the function that shows which tab is open. */
export function makeTabs(list: HTMLElement, choose: (tab: Tab) => void): (tab: Tab) => void {
  const buttons = TABS.map((tab, index) => {
    const attributes = { role: "tab", id: `tab-${tab}`, "aria-controls": "panel" };
    const element = button(TITLES[tab], () => choose(tab), attributes);
    element.onkeydown = ({ key }) => {
      const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      const next = buttons.at((index + step) % TABS.length);
      if (step === 0 || !next) return;
      next.focus();
      next.click();
    };
    return element;
  });
  fill(list, buttons);
  return (open) => {
    buttons.forEach((element, index) => {
      element.setAttribute("aria-selected", `${TABS[index] === open}`);
      element.tabIndex = TABS[index] === open ? 0 : -1;
    });
    byId("panel").setAttribute("aria-labelledby", `tab-${open}`);
  };
}

export function shareButton(link: () => string): HTMLElement {
  const field = textField({ readonly: true, "aria-label": "Link" });
  const dialog = h(
    "dialog",
    { "aria-label": "Share" },
    h(
      "p",
      {},
      "This link holds the rules, the inputs and the game so far. No server is told of them.",
    ),
    h(
      "div",
      { class: "row" },
      field,
      copyButton("Copy the link", () => field.value),
      button("Close", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  return button("Share", () => {
    field.value = link();
    dialog.showModal();
    field.select();
  });
}

/** The page follows the system until this is used. Each change is a "theme" event of the window. */
export function themeButton(): HTMLElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = loadTheme();
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    element.textContent = isDark() ? "Light" : "Dark";
    window.dispatchEvent(new Event("theme"));
  };
  const element = button("", () => {
    chosen = isDark() ? "light" : "dark";
    saveTheme(chosen);
    apply();
  });
  system.onchange = apply;
  apply();
  return element;
}
