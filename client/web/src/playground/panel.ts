// The page's buttons and words.
import type { Rig } from "../three/rig.js";
import { type LoadedModel, stemOf } from "./files.js";

// Some browsers ask the user before they read a download.
const DOWNLOAD_START_MS = 60_000;

export function element<Type extends HTMLElement>(selector: string): Type {
  return document.querySelector<Type>(selector)!;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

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

/** Tells how many pixels of the view the open Gait panel hides, at the right or else below. */
export function onCovered(avoid: (right: number, below: number) => void): void {
  const footer = element("footer");
  new ResizeObserver(() => {
    const { offsetWidth, offsetHeight } = footer;
    if (!element<HTMLDetailsElement>("#gait").open) avoid(0, 0);
    else if (offsetWidth < 0.75 * innerWidth) avoid(offsetWidth, 0);
    else avoid(0, offsetHeight - element("header").offsetHeight);
  }).observe(footer);
}

export function addCreatureButton(label: string, onclick: () => void): void {
  element("#creatures").append(make("button", { onclick }, label));
}

export function showModel({ name, missing }: LoadedModel, rig: Rig): void {
  for (const button of element("#creatures").children) {
    button.setAttribute("aria-pressed", String(`${button.textContent}.glb` === name));
  }
  const legs = counted(rig.legs.length, "leg");
  const joints = counted(rig.jointNames.length - 1, "joint");
  element("#status").textContent = `${stemOf(name)} has ${legs} and ${joints}.`;
  const notes = [...rig.doubts, ...missing.map((file) => `${file} did not come with it.`)];
  const details = element<HTMLDetailsElement>("#doubts");
  details.hidden = notes.length === 0;
  details.open = rig.legs.length === 0;
  element("#doubts summary").textContent = counted(notes.length, "note");
  element("#doubts ul").replaceChildren(...notes.map((note) => make("li", {}, note)));
}

/** `choose` is given the index of a clip, or -1 for none. */
export function showClips(names: string[], chosen: number, choose: (index: number) => void): void {
  const select = element<HTMLSelectElement>("#clip");
  const options = names.map((name, index) => new Option(name || `Clip ${index + 1}`));
  select.replaceChildren(new Option("None"), ...options);
  select.selectedIndex = chosen + 1;
  select.onchange = () => choose(select.selectedIndex - 1);
  element("#compare").hidden = names.length === 0;
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

/** With no words, it hides the last. */
export function showError(words?: string): void {
  element("#error").hidden = words === undefined;
  element("#error span").textContent = words ?? "";
  element("#error button").onclick = () => showError();
}
