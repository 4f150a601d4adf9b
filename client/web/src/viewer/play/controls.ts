// What the keyboard, the gamepads and a finger ask for, as a stick.
import { Vector2 } from "three";
import { isTaken } from "../ui/keys.js";
import { Joystick } from "./joystick.js";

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

function pastDeadZone(lean: Vector2): Vector2 {
  return lean.clone().setLength(Math.max(lean.length() - DEAD_ZONE, 0) / (1 - DEAD_ZONE));
}

export class Controls {
  private readonly joystick = new Joystick();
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
    const tilt = pastDeadZone(this.joystick.pull);
    for (const code of this.held) tilt.add(new Vector2(...(DIRECTIONS.get(code) ?? [])));
    let haste = Math.max(Number(this.shift), this.joystick.haste);
    // Browsers offer gamepads only to pages on localhost or HTTPS.
    for (const pad of navigator.getGamepads?.() ?? []) {
      tilt.add(pastDeadZone(new Vector2(pad?.axes[0], -(pad?.axes[1] ?? 0))));
      haste = Math.max(haste, pad?.buttons[RUN_BUTTON]?.value ?? 0);
    }
    return { tilt: tilt.clampLength(0, 1), haste };
  }
}
