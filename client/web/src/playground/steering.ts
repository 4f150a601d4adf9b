import { Vector2 } from "three";

const KEYS: Record<string, [x: number, y: number]> = {
  KeyW: [0, 1],
  ArrowUp: [0, 1],
  KeyS: [0, -1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  ArrowLeft: [-1, 0],
  KeyD: [1, 0],
  ArrowRight: [1, 0],
};
/** The push that a key gives without Shift. */
const WALK = 0.58;

function editsField({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement && target.type !== "range") return true;
  const takesArrows = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  return takesArrows && code.startsWith("Arrow");
}

/** The keys and the stick on the screen. */
export class Steering {
  /** Whether either has been touched. */
  used = false;
  private readonly held = new Set<string>();
  private readonly stick = new Vector2();
  private running = false;

  constructor(private readonly pad: HTMLElement) {
    addEventListener("keydown", (event) => this.onKey(event, true));
    addEventListener("keyup", (event) => this.onKey(event, false));
    addEventListener("blur", () => this.held.clear());
    pad.onpointerdown = (event) => {
      pad.setPointerCapture(event.pointerId);
      pad.onpointermove = (move) => this.onPointer(move);
      this.onPointer(event);
    };
    pad.onlostpointercapture = () => {
      pad.onpointermove = null;
      this.moveStick(0, 0);
    };
  }

  /** To the right and up the screen, with a length of at most 1. */
  read(push: Vector2): Vector2 {
    push.set(0, 0);
    for (const code of this.held) push.set(push.x + KEYS[code]![0], push.y + KEYS[code]![1]);
    return push
      .setLength(this.running ? 1 : WALK)
      .add(this.stick)
      .clampLength(0, 1);
  }

  private onKey(event: KeyboardEvent, down: boolean): void {
    this.running = event.shiftKey;
    if (!down) this.held.delete(event.code);
    if (!down || !(event.code in KEYS) || event.ctrlKey || event.metaKey) return;
    if (editsField(event)) return;
    event.preventDefault(); // Or a letter would choose from the list that was used last.
    this.held.add(event.code);
    this.used = true;
  }

  private onPointer({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.pad.getBoundingClientRect();
    this.moveStick((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    this.used = true;
  }

  private moveStick(right: number, up: number): void {
    const { x, y } = this.stick.set(right, up).clampLength(0, 1);
    (this.pad.firstElementChild as HTMLElement).style.translate = `${75 * x}% ${-75 * y}%`;
  }
}
