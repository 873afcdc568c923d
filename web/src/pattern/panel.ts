// The pattern of wins and losses over one or two inputs.
import { button, fill, h, refill, select, textField } from "../dom";
import { type Game, type Host, type Panel, inputNames, questionOf } from "../game";
import { Work } from "../work";
import {
  type Axis,
  type Frame,
  axesOf,
  inputsAt,
  presentCell,
  readFrame,
  showRange,
  usualAxes,
} from "./axes";
import { fillGallery } from "./gallery";
import { Picture } from "./picture";
import { type Table, fillChosen, fillUsual, usualFrame } from "./table";

const SIDES = ["Across", "Up"];

export class PatternPanel implements Panel {
  private readonly controls = h("div", { class: "row" });
  private readonly work = new Work("Filling the picture");
  readonly element = h("div", {}, this.controls, this.work.element);
  private readonly picture: Picture;
  private fields: HTMLInputElement[] = [];
  private game?: Game;
  private axes: Axis[] = [];
  /** Of the picture that is shown. */
  private frame?: Frame;
  private asked = "";
  private reach = "";
  /** The axes that the controls were made for. */
  private controlled = "";

  constructor(private readonly host: Host) {
    this.picture = new Picture(
      () => host.sheet().view,
      host.save,
      (cell) => {
        if (this.game && this.frame) host.open(inputsAt(this.game, this.frame, cell));
      },
      () => this.zoom(1),
    );
  }

  show(game: Game): void {
    this.game = game;
    const all = axesOf(game);
    const { view } = this.host.sheet();
    const named = [...new Set(view.axes)].flatMap((name) =>
      all.filter((axis) => axis.name === name),
    );
    const isChosen = named.length > 0 && named.length === view.axes?.length;
    this.axes = isChosen ? named.slice(0, SIDES.length) : usualAxes(all);
    if (this.axes.length === 0) {
      this.showGallery(game);
      return;
    }
    const texts = isChosen ? view.ranges : undefined;
    const frame = texts ? readFrame(this.axes, texts) : usualFrame(game, this.axes);
    const varied = this.axes.map(({ input }) => input.name);
    const subject = JSON.stringify([
      texts,
      all.map(({ name }) => name),
      this.axes.map(({ name }) => name),
      questionOf(game, varied),
      typeof frame !== "string" && [...inputsAt(game, frame, 0)],
    ]);
    const reach = typeof frame === "string" ? "" : frame.ranges.map(showRange).join();
    // A picture that holds the present position stays, so a click on a cell does not change it.
    if (subject !== this.asked || (reach !== this.reach && this.presentCell() === undefined)) {
      [this.asked, this.reach] = [subject, reach];
      this.showControls(
        all,
        texts ?? (typeof frame === "string" ? [] : frame.ranges.map(showRange)),
      );
      this.draw(game, frame, texts !== undefined);
    }
    this.markPresent();
  }

  pause(): void {
    if (!this.work.isRunning) return;
    this.asked = "";
    this.work.cancel();
  }

  private draw(game: Game, frame: Frame | string, isChosen: boolean): void {
    if (typeof frame === "string") {
      this.work.show(h("div", { class: "fault", role: "alert" }, `⚠ ${frame}`));
      return;
    }
    const show = (table: Table) => {
      this.frame = table.frame;
      if (!this.work.content.contains(this.picture.element))
        fill(this.work.content, this.picture.element);
      this.work.fresh();
      this.picture.show(table);
      this.markPresent();
      table.frame.ranges.forEach((range, i) => {
        const field = this.fields[i];
        if (field && !isChosen && field !== document.activeElement) field.value = showRange(range);
      });
    };
    this.work.run((watch) =>
      isChosen
        ? fillChosen(game, frame, watch, show)
        : fillUsual(game, frame, watch, show, this.frame),
    );
  }

  private showGallery(game: Game): void {
    const asked = JSON.stringify(questionOf(game, inputNames(game.about)));
    if (asked === this.asked) return;
    this.asked = asked;
    this.controlled = "";
    fill(this.controls);
    this.work.run((watch) => {
      this.work.fresh();
      return fillGallery(this.work.content, game, watch, this.host.open);
    });
  }

  private presentCell(): number | undefined {
    return this.frame && presentCell({ ...this.frame, axes: this.axes });
  }

  private markPresent(): void {
    this.picture.markPresent(this.presentCell());
  }

  private choose(axes: string[], ranges?: string[]): void {
    Object.assign(this.host.sheet().view, { axes, ranges });
    this.host.save();
    if (this.game) this.show(this.game);
  }

  private zoom(factor: number): void {
    const ranges = this.frame?.ranges.map(({ from, count }) =>
      showRange({ from, count: Math.max(2, Math.round(count * factor)) }),
    );
    this.choose(
      this.axes.map(({ name }) => name),
      ranges,
    );
  }

  private showControls(all: Axis[], texts: string[]): void {
    const names = this.axes.map(({ name }) => name);
    const options = all.map(({ name }): [string, string] => [name, name]);
    // New fields would lose the click or the typing that is under way in the old ones.
    const controlled = JSON.stringify([names, options]);
    if (controlled === this.controlled) {
      this.fields.forEach((field, i) => {
        if (field.value !== texts[i]) field.value = texts[i] ?? "";
      });
      return;
    }
    this.controlled = controlled;
    const typed = () =>
      this.choose(
        names,
        this.fields.map(({ value }) => value),
      );
    this.fields = names.map((name, i) =>
      textField({
        class: "range",
        "aria-label": `Range of ${name}`,
        value: texts[i],
        onchange: typed,
      }),
    );
    // Taking the other side's axis swaps the two.
    const pick = (side: number) => (name: string) => {
      const picked = names.map((other) => (other === name ? (names[side] ?? "") : other));
      picked[side] = name;
      this.choose(picked.filter(Boolean));
    };
    refill(
      this.controls,
      SIDES.slice(0, all.length).map((side, i) =>
        h(
          "span",
          { class: "axis" },
          side,
          select(side, i === 0 ? options : [["", "nothing"], ...options], names[i] ?? "", pick(i)),
          this.fields[i],
        ),
      ),
      button("More", () => this.zoom(2), { title: "Double the ranges" }),
      button("Less", () => this.zoom(0.5), { title: "Halve the ranges" }),
    );
  }
}
