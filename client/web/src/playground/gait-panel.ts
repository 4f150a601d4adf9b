// The controls that edit a spec's gait.
import type { Rig } from "../three/rig.js";
import { SLIDER_SECTIONS, STEP_SLIDERS, type Slider, gaitsOf, rowSliders } from "./gait-sliders.js";
import { element, make } from "./panel.js";
import { type Field, type GaitKind, PRESETS, SpecDraft, presetValue } from "./spec-draft.js";

const DEBOUNCE_MS = 200;
const UNSET = "usual";

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const nameOf = ({ name, group, row }: Field): string =>
  [group ?? row, name].filter(Boolean).join(".");

function section(title: string, controls: Node[]): Node {
  return make("details", {}, make("summary", {}, title), ...controls);
}

function reactiveNote({ spec }: Rig): Node[] {
  const { stepping } = spec as { stepping?: { mode?: string } };
  if (stepping?.mode !== "STEPPING_MODE_REACTIVE") return [];
  return [make("p", { className: "hint" }, "It steps reactively, so these do not time its feet.")];
}

/** What is not a number goes to the core as it was typed, to be refused there. */
function parseFootfalls(text: string): (number | string)[] | undefined {
  const words = text.match(/[^\s,;[\]]+/g);
  return words?.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word));
}

export class GaitPanel {
  private draft = new SpecDraft();
  private refreshers: (() => void)[] = [];
  private timer: number | undefined;

  /** `apply` is called once the controls have been still for a moment. */
  constructor(private readonly apply: (spec: object) => void) {
    element("#reset").onclick = () => {
      this.draft.reset();
      this.noteChange();
    };
  }

  /** Starts again from the spec that came with a model. */
  show(rig: Rig, spec: object | undefined): void {
    this.cancel();
    this.draft = new SpecDraft(spec);
    this.refreshers = [];
    const sliders = (list: Slider[]): Node[] => list.map((slider) => this.slider(slider));
    const legCount = rig.legs.length;
    element("#controls").replaceChildren(
      this.presetChoice(),
      ...sliders(STEP_SLIDERS),
      ...Object.entries(SLIDER_SECTIONS).map(([title, list]) => section(title, sliders(list))),
      ...gaitsOf(legCount).map((row) =>
        section(capitalised(row), [
          ...reactiveNote(rig),
          ...sliders(rowSliders(row, legCount)),
          ...this.footfallsField(row, rig),
        ]),
      ),
    );
    this.refresh();
  }

  /** Applies a change that is still waiting. */
  flush(): void {
    if (this.timer === undefined) return;
    this.cancel();
    this.apply(this.draft.spec);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  private noteChange(): void {
    this.refresh();
    this.cancel();
    this.timer = window.setTimeout(() => this.flush(), DEBOUNCE_MS);
  }

  private set(field: Field, value: unknown): void {
    this.draft.set(field, value);
    this.noteChange();
  }

  private presetChoice(): Node {
    const field = { name: "preset" };
    const options = PRESETS.map((preset) => new Option(capitalised(preset), presetValue(preset)));
    const select = make("select", field, new Option(capitalised(UNSET), ""), ...options);
    select.onchange = () => this.set(field, select.value || undefined);
    this.refreshers.push(() => {
      select.selectedIndex = 1 + options.findIndex(({ value }) => value === this.draft.get(field));
    });
    return make("label", { className: "row" }, "Preset", select);
  }

  private slider(slider: Slider): Node {
    const { label, min, max, step, neutral = (min + max) / 2, unit = "" } = slider;
    const range = { min: String(min), max: String(max), step: String(step) };
    const input = make("input", { type: "range", name: nameOf(slider), ...range });
    const clear = make("button", { title: `Make it ${UNSET} again` });
    input.oninput = () => this.set(slider, input.valueAsNumber);
    clear.onclick = () => this.set(slider, undefined);
    this.refreshers.push(() => {
      const value = this.draft.get(slider);
      clear.disabled = value === undefined;
      clear.textContent = clear.disabled ? UNSET : `${Number(Number(value).toFixed(2))}${unit} ↺`;
      input.valueAsNumber = Number(value ?? neutral);
      input.classList.toggle("unset", clear.disabled);
    });
    return make("div", { className: "row" }, make("label", {}, label, input), clear);
  }

  private footfallsField(row: GaitKind, { legs, jointNames }: Rig): Node[] {
    const field = { name: "footfalls", row };
    const input = make("input", { type: "text", name: nameOf(field), placeholder: UNSET });
    input.onchange = () => this.set(field, parseFootfalls(input.value));
    this.refreshers.push(() => {
      input.value = ((this.draft.get(field) ?? []) as unknown[]).join(" ");
    });
    const feet = legs.map(({ foot }) => jointNames[foot]).join(", ");
    return [
      make("label", { className: "row" }, "Footfalls", input),
      make("p", { className: "hint" }, `When each foot lands, from 0 to 1: ${feet}.`),
    ];
  }
}
