// A stick on the screen, for a finger. It walks within its ring, and runs when pulled beyond it.
import { MathUtils, Vector2 } from "three";
import { element } from "../ui/page.js";

const RUN_RADII = { from: 1, to: 1.6 };

export class Joystick {
  /** Right and ahead, in radii of the ring. */
  readonly pull = new Vector2();
  private readonly ring = element("stick", HTMLElement);
  private readonly knob = element("knob", HTMLElement);

  constructor() {
    const { ring } = this;
    ring.onpointerdown = (event) => {
      ring.setPointerCapture(event.pointerId);
      this.follow(event);
    };
    ring.onpointermove = (event) => {
      if (ring.hasPointerCapture(event.pointerId)) this.follow(event);
    };
    ring.onpointerup = ring.onpointercancel = () => this.moveTo(0, 0);
  }

  /** From 0 for a walk to 1 for a run. */
  get haste(): number {
    return MathUtils.smoothstep(this.pull.length(), RUN_RADII.from, RUN_RADII.to);
  }

  private follow({ clientX, clientY }: PointerEvent): void {
    const { left, top, width } = this.ring.getBoundingClientRect();
    this.moveTo((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / width);
  }

  private moveTo(right: number, ahead: number): void {
    const { x, y } = this.pull.set(right, ahead).clampLength(0, RUN_RADII.to);
    Object.assign(this.knob.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  }
}
