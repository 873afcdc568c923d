// Keeps the page in step with the sheet: an edit is checked, and then the open panels are asked.
import { AnswerPanel } from "./answer";
import { type Catalog, type Description, type Fault, ask, faultOf } from "./api";
import { button, byId, fill, h } from "./dom";
import { Editor } from "./editor/editor";
import { InputForm } from "./form";
import { type Host, type Panel, completeInputs, gameOf, newlyOptional, startOf } from "./game";
import { makeTabs, shareButton } from "./header";
import { Keeper } from "./keeper";
import { LawPanel } from "./law/panel";
import { PatternPanel } from "./pattern/panel";
import { Picker } from "./picker";
import { PlayPanel } from "./play/panel";
import { ProgramPanel } from "./program/panel";
import { Scope } from "./scope";
import { type Sheet, type Tab, readSheet, writeSheet } from "./sheet";
import { loadSheet } from "./storage";
import { RulesTrial } from "./trial";
import { ValuePanel } from "./value/panel";
import { faultView, sentence } from "./words";

// Keys that are pressed closer together than this start one job, not several.
const TYPING_MILLISECONDS = 40;

/** With no words, it takes the notice away. */
function tell(words?: string): void {
  fill(byId("notice"), words && [h("span", {}, words), button("Close", () => tell())]);
}

export class Playground {
  private sheet: Sheet;
  private readonly picker: Picker;
  private readonly keeper: Keeper;
  private readonly editor: Editor;
  private readonly host: Host = {
    sheet: () => this.sheet,
    save: () => this.save(),
    open: (inputs) => this.setInputs(inputs),
    mark: (fault) => {
      this.editor.mark("fault", fault ? [fault] : []);
      this.form.mark(fault, this.sheet.rules);
    },
  };
  private readonly form = new InputForm(byId("inputs"), byId("input-fault"), () => this.soon());
  private readonly trial: RulesTrial;
  private readonly answer = new AnswerPanel(this.host);
  private readonly showTab = makeTabs(byId("tabs"), (tab) => this.openTab(tab));
  private readonly scope = new Scope();
  private readonly panels: Record<Tab, Panel> = {
    pattern: new PatternPanel(this.host),
    law: new LawPanel(this.scope),
    program: new ProgramPanel(this.host, this.scope),
    value: new ValuePanel(),
    play: new PlayPanel(this.host, this.answer),
  };
  private checked?: { rules: string; about: Description };
  private checking?: AbortController;
  /** Undefined while nothing on the page is about this sheet. */
  private shown?: { about: Description; start: string };
  /** Inputs that gave way to a value in the rules. They come back if that goes. */
  private readonly setAside = new Map<string, string>();
  private isFormStale = true;
  private wasBroken = false;
  private canSave = true;
  private timer?: number;

  constructor(catalog: Catalog) {
    this.picker = new Picker(catalog, (sheet) => this.open({ ...sheet, tab: this.sheet.tab }));
    this.keeper = new Keeper((rules) => this.picker.nameOf(rules));
    this.editor = new Editor(byId("editor"), catalog.builtins, (rules) => {
      this.sheet.rules = rules;
      this.soon();
    });
    this.trial = new RulesTrial(byId("trial"), this.editor);
    this.sheet = loadSheet() ?? this.picker.firstSheet;
    const link = () => `${location.origin}${location.pathname}#${writeSheet(this.sheet)}`;
    byId("controls").prepend(this.picker.element, shareButton(link));
    fill(byId("answer"), this.answer.element);
    window.onhashchange = () => this.openLink();
    if (location.hash.length <= 1 || !this.openLink()) this.open(this.sheet, true);
  }

  // The link leaves the address, or a reload would undo the edits that follow.
  private openLink(): boolean {
    const sheet = readSheet(location.hash.slice(1));
    history.replaceState(null, "", location.pathname);
    if (typeof sheet === "string") tell(`This link cannot be opened: ${sheet}.`);
    else this.open(sheet);
    return typeof sheet !== "string";
  }

  private open(sheet: Sheet, keepsNotice = false): void {
    if (!keepsNotice) tell();
    this.sheet = sheet;
    this.shown = undefined;
    this.isFormStale = true;
    this.setAside.clear();
    this.keeper.begin(sheet);
    for (const part of [this.scope, ...Object.values(this.panels)]) part.reset?.();
    this.editor.setText(sheet.rules);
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
    if (this.keeper.save(this.sheet) || !this.canSave) return;
    this.canSave = false;
    tell("This browser does not keep your edits. Use Share to keep them in a link.");
  }

  private soon(): void {
    if (this.canSave) tell();
    this.save();
    this.checking?.abort();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.refresh(), TYPING_MILLISECONDS);
  }

  private async refresh(): Promise<void> {
    clearTimeout(this.timer);
    this.checking?.abort();
    const { signal } = (this.checking = new AbortController());
    const { rules } = this.sheet;
    this.save();
    this.picker.show(rules);
    if (this.checked?.rules !== rules) {
      byId("results").classList.add("outdated");
      this.trial.clear();
      try {
        this.checked = { rules, about: await ask("check", { rules }, { signal }) };
      } catch (error) {
        if (!signal.aborted) this.showFault(faultOf(error));
        return;
      }
    }
    this.showGame(this.checked.about);
  }

  /** A value that was typed for an input must not mask one that an edit has put in the rules. */
  private fitInputs(about: Description): void {
    const { inputs } = this.sheet;
    for (const name of newlyOptional(this.shown?.about ?? about, about)) {
      this.setAside.set(name, inputs.get(name) ?? "");
      inputs.delete(name);
    }
    for (const { name, optional } of about.inputs) {
      const text = this.setAside.get(name);
      if (text && !optional && !inputs.has(name)) inputs.set(name, text);
    }
    completeInputs(this.sheet, about);
  }

  private showGame(about: Description): void {
    const { sheet } = this;
    this.fitInputs(about);
    const game = gameOf(sheet, about);
    const start = startOf(game);
    if (this.shown && this.shown.start !== start) sheet.match = { ...sheet.match, moves: [] };
    this.shown = { about, start };
    this.save();
    fill(byId("check"), h("p", { class: "quiet" }, sentence(about.kind)));
    this.setBroken(false);
    this.form.show(sheet, about, this.isFormStale);
    this.isFormStale = false;
    // The Play tab tells the panel above it where the game stands.
    if (sheet.tab !== "play") this.answer.show(game);
    this.panels[sheet.tab].show(game);
    this.trial.show(game, this.picker.nameOf(sheet.rules) === undefined);
  }

  private showFault(fault: Fault): void {
    this.host.mark(fault);
    const action = fault.place
      ? button("Show me", () => this.editor.goTo(fault))
      : button("Try again", () => void this.refresh());
    fill(byId("check"), faultView(fault, action));
    this.checked = undefined;
    this.setBroken(true);
    for (const panel of [this.answer, ...Object.values(this.panels)]) panel.pause();
  }

  private setBroken(isBroken: boolean): void {
    byId("results").classList.toggle("outdated", isBroken);
    byId("results").inert = byId("inputs").inert = isBroken;
    byId("results").hidden = byId("position").hidden = !this.shown;
    byId("broken").hidden = !isBroken;
    if (!isBroken && this.wasBroken) this.host.mark();
    this.wasBroken = isBroken;
  }
}
