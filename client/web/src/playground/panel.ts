// The page's buttons, sliders and words.
import type { Style } from "../three/inputs.js";
import type { Rig } from "../three/rig.js";
import type { LoadedModel } from "./files.js";

export function element<Type extends HTMLElement>(selector: string): Type {
  return document.querySelector<Type>(selector)!;
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
const sliders = (): HTMLInputElement[] => [
  ...document.querySelectorAll<HTMLInputElement>("footer input"),
];

export function readStyle(): Style {
  return Object.fromEntries(sliders().map(({ name, valueAsNumber }) => [name, valueAsNumber]));
}

export function onFiles(open: (files: File[]) => void): void {
  const input = element<HTMLInputElement>("#files");
  element("#pick").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) open([...input.files]);
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
    });
  }
}

export function addCreatureButton(label: string, onclick: () => void): void {
  const button = Object.assign(document.createElement("button"), { textContent: label, onclick });
  element("#creatures").append(button);
}

export function showModel({ name, missing }: LoadedModel, rig: Rig): void {
  const stem = name.replace(/\.\w+$/, "");
  for (const button of element("#creatures").children) {
    button.setAttribute("aria-pressed", String(`${button.textContent}.glb` === name));
  }
  const legs = counted(rig.legs.length, "leg");
  const joints = counted(rig.jointNames.length - 1, "joint");
  element("#status").textContent = `${stem} has ${legs} and ${joints}.`;
  const notes = [...rig.doubts, ...missing.map((file) => `${file} did not come with it.`)];
  const details = element<HTMLDetailsElement>("#doubts");
  details.hidden = notes.length === 0;
  details.open = rig.legs.length === 0;
  element("#doubts summary").textContent = counted(notes.length, "note");
  const item = (textContent: string): Node =>
    Object.assign(document.createElement("li"), { textContent });
  element("#doubts ul").replaceChildren(...notes.map(item));
}

/** With no words, it hides the last. */
export function showError(words?: string): void {
  element("#error").hidden = words === undefined;
  element("#error span").textContent = words ?? "";
  element("#error button").onclick = () => showError();
}
