// What the keyboard and the gamepads ask for, as a stick.
import { Vector2 } from "three";

// By place on the keyboard, so that the keys stay together in any layout.
const DIRECTIONS = new Map<string, [right: number, ahead: number]>([
  ["KeyW", [0, 1]],
  ["KeyA", [-1, 0]],
  ["KeyS", [0, -1]],
  ["KeyD", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowLeft", [-1, 0]],
  ["ArrowDown", [0, -1]],
  ["ArrowRight", [1, 0]],
]);
const DEAD_ZONE = 0.15;
const RUN_BUTTON = 7; // The right trigger.

export interface Stick {
  /** Right and ahead, of at most unit length. */
  tilt: Vector2;
  /** From 0 for a walk to 1 for a run. */
  haste: number;
}

/** Whether a key is the browser's, or that of the control that has the focus. */
export function isTaken({ ctrlKey, metaKey, altKey, code, target }: KeyboardEvent): boolean {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const isControl = isField || target instanceof HTMLButtonElement;
  const isOwnKey = (isField && code.startsWith("Arrow")) || (isControl && code === "Space");
  return ctrlKey || metaKey || altKey || isOwnKey;
}

export class Controls {
  private readonly held = new Set<string>();
  private shift = false;

  constructor(onKey: () => void) {
    addEventListener("keydown", (event) => {
      this.shift = event.shiftKey;
      if (!DIRECTIONS.has(event.code) || isTaken(event)) return;
      event.preventDefault(); // A list that has the focus would jump to the letter.
      this.held.add(event.code);
      onKey();
    });
    addEventListener("keyup", (event) => {
      this.shift = event.shiftKey;
      if (this.held.delete(event.code)) onKey();
    });
    addEventListener("blur", () => this.held.clear());
  }

  read(): Stick {
    const tilt = new Vector2();
    for (const code of this.held) tilt.add(new Vector2(...(DIRECTIONS.get(code) ?? [])));
    let haste = Number(this.shift);
    // Browsers offer gamepads only to pages on localhost or HTTPS.
    for (const pad of navigator.getGamepads?.() ?? []) {
      const lean = new Vector2(pad?.axes[0], -(pad?.axes[1] ?? 0));
      tilt.add(lean.setLength(Math.max(lean.length() - DEAD_ZONE, 0) / (1 - DEAD_ZONE)));
      haste = Math.max(haste, pad?.buttons[RUN_BUTTON]?.value ?? 0);
    }
    return { tilt: tilt.clampLength(0, 1), haste };
  }
}
