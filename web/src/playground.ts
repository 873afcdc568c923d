// Keeps the page in step with the sheet: an edit is checked, and then the open panels are asked.
import { AnswerPanel } from "./answer";
import { type Catalog, type Description, type Fault, ask, faultOf } from "./api";
import { button, byId, fill, h } from "./dom";
import { Editor } from "./editor/editor";
import { InputForm } from "./form";
import { type Panel, completeInputs, gameOf } from "./game";
import { makeTabs, shareButton } from "./header";
import { LawPanel } from "./law";
import { PatternPanel } from "./pattern/panel";
import { Picker } from "./picker";
import { PlayPanel } from "./play/panel";
import { type Sheet, type Tab, readSheet, writeSheet } from "./sheet";
import { loadSheet, saveDraft, saveSheet } from "./storage";
import { faultView, sentence } from "./words";

// Keys that are pressed closer together than this start one job, not several.
const TYPING_MILLISECONDS = 40;

function tell(words: string): void {
  const notice = byId("notice");
  fill(
    notice,
    h("span", {}, words),
    button("Close", () => fill(notice)),
  );
}

export class Playground {
  private sheet: Sheet;
  private readonly picker: Picker;
  private readonly editor: Editor;
  private readonly form = new InputForm(byId("inputs"), () => this.soon());
  private readonly answer = new AnswerPanel((fault) => this.editor.mark(fault));
  private readonly showTab = makeTabs(byId("tabs"), (tab) => this.openTab(tab));
  private readonly panels: Record<Tab, Panel> = {
    pattern: new PatternPanel({
      view: () => this.sheet.view,
      viewChanged: () => this.save(),
      open: (inputs) => this.setInputs(inputs),
    }),
    law: new LawPanel(),
    play: new PlayPanel(),
  };
  private checked?: { rules: string; about: Description };
  private checking?: AbortController;
  private isFormStale = true;
  /** Nothing on the page is about this sheet yet. */
  private isNew = true;
  private canSave = true;
  private timer?: number;

  constructor(catalog: Catalog) {
    this.picker = new Picker(catalog, (sheet) => this.open({ ...sheet, tab: this.sheet.tab }));
    this.editor = new Editor(byId("editor"), catalog.builtins, (rules) => {
      this.sheet.rules = rules;
      this.soon();
    });
    this.sheet = loadSheet() ?? this.picker.firstSheet;
    const link = () => `${location.origin}/#${writeSheet(this.sheet)}`;
    byId("controls").prepend(this.picker.element, shareButton(link));
    fill(byId("answer"), this.answer.element);
    window.onhashchange = () => this.openLink();
    if (!this.openLink()) this.open(this.sheet);
  }

  // The link leaves the address, or a reload would undo the edits that follow.
  private openLink(): boolean {
    if (location.hash.length <= 1) return false;
    const sheet = readSheet(location.hash.slice(1));
    if (typeof sheet === "string") {
      tell(`This link cannot be opened: ${sheet}.`);
      return false;
    }
    history.replaceState(null, "", location.pathname);
    this.open(sheet);
    return true;
  }

  private open(sheet: Sheet): void {
    if (sheet !== this.sheet && this.picker.isEdited(this.sheet)) saveDraft(this.sheet);
    this.sheet = sheet;
    this.isFormStale = this.isNew = true;
    this.editor.setText(sheet.rules);
    this.picker.show(sheet, true);
    this.openTab(sheet.tab);
  }

  private openTab(tab: Tab): void {
    this.sheet.tab = tab;
    this.showTab(tab);
    for (const panel of Object.values(this.panels)) if (panel !== this.panels[tab]) panel.pause();
    fill(byId("panel"), this.panels[tab].element);
    void this.refresh();
  }

  private setInputs(inputs: Map<string, string>): void {
    for (const [name, text] of inputs) this.sheet.inputs.set(name, text);
    this.isFormStale = true;
    void this.refresh();
  }

  private save(): void {
    if (saveSheet(this.sheet) || !this.canSave) return;
    this.canSave = false;
    tell("This browser does not keep your edits. Use Share to keep them in a link.");
  }

  private soon(): void {
    this.save();
    this.checking?.abort();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.refresh(), TYPING_MILLISECONDS);
  }

  private async refresh(): Promise<void> {
    clearTimeout(this.timer);
    this.checking?.abort();
    const { signal } = (this.checking = new AbortController());
    const { sheet } = this;
    const { rules } = sheet;
    this.save();
    this.picker.show(sheet, false);
    if (this.checked?.rules !== rules) {
      byId("results").classList.add("outdated");
      try {
        this.checked = { rules, about: await ask("check", { rules }, { signal }) };
      } catch (error) {
        if (!signal.aborted) this.showFault(faultOf(error));
        return;
      }
    }
    this.showGame(this.checked.about);
  }

  private showGame(about: Description): void {
    completeInputs(this.sheet, about);
    this.save();
    fill(byId("check"), h("p", { class: "quiet" }, `✓ ${sentence(about.kind)}`));
    this.isNew = false;
    this.setBroken(false);
    this.form.show(this.sheet, about, this.isFormStale);
    this.isFormStale = false;
    const game = gameOf(this.sheet, about);
    this.answer.show(game);
    this.panels[this.sheet.tab].show(game);
  }

  private showFault(fault: Fault): void {
    this.editor.mark(fault);
    const action = fault.place
      ? button("Show me", () => this.editor.goTo(fault))
      : button("Try again", () => void this.refresh());
    fill(byId("check"), faultView(fault, action));
    this.setBroken(true);
    for (const panel of [this.answer, ...Object.values(this.panels)]) panel.pause();
  }

  private setBroken(isBroken: boolean): void {
    byId("results").classList.toggle("outdated", isBroken);
    byId("results").inert = byId("inputs").inert = isBroken;
    byId("results").hidden = byId("position").hidden = this.isNew;
    byId("broken").hidden = !isBroken;
  }
}
