// Which key presses are the viewer's own.
import { element } from "./page.js";

// A control that was clicked keeps the focus, but Space is meant only for one that Tab has reached.
let isTabbing = false;
addEventListener("keydown", ({ code }) => (isTabbing ||= code === "Tab"), { capture: true });
addEventListener("pointerdown", () => (isTabbing = false), { capture: true });

/** Whether a key is the browser's, or that of the control that has the focus. */
export function isTaken({ ctrlKey, metaKey, altKey, code, target }: KeyboardEvent): boolean {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const isTabbedTo = isTabbing && target !== document.body;
  const isOwnKey = (isField && code.startsWith("Arrow")) || (isTabbedTo && code === "Space");
  return ctrlKey || metaKey || altKey || isOwnKey;
}

/** Has a button and a key do the same. */
export function bind(id: string, code: string, act: () => void, { repeats = true } = {}): void {
  element(id, HTMLButtonElement).onclick = act;
  addEventListener("keydown", (event) => {
    if (event.code !== code || isTaken(event)) return;
    event.preventDefault();
    if (repeats || !event.repeat) act();
  });
}
