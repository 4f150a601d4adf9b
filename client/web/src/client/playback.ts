// Which moment of a timeline to show: a little behind the newest frame, or wherever it was put.
import { MathUtils } from "three";
import { Timeline } from "./timeline.js";

const CATCH_UP_S = 0.5; // To close most of a lag, so that the network's jitter does not show.
const MAX_LAG_S = 0.5;

export class Playback {
  timeS = 0;
  /** Whether it follows the newest frames. */
  live = true;
  /** On the world's time, when not live. */
  speed = 1;
  /** Keeps the frames around a pause from expiring. */
  private held: Timeline | undefined;
  private era = 0;

  constructor(
    private readonly source: Timeline,
    private readonly delayS = 0.1,
  ) {}

  get timeline(): Timeline {
    return this.held ?? this.source;
  }

  get paused(): boolean {
    return this.held !== undefined;
  }

  advance(elapsedS: number): void {
    if (this.era !== this.source.era) {
      this.era = this.source.era;
      this.goLive();
      this.timeS = this.source.endS - this.delayS;
    }
    if (this.paused) return;
    this.timeS += elapsedS * this.speed;
    const lagS = this.source.endS - this.delayS - this.timeS;
    if (this.speed === 1 && lagS <= 0) this.live = true;
    if (this.live) {
      this.timeS += Math.abs(lagS) > MAX_LAG_S ? lagS : lagS * Math.min(elapsedS / CATCH_UP_S, 1);
    }
    this.timeS = MathUtils.clamp(this.timeS, this.source.startS, this.source.endS);
  }

  pause(): void {
    this.held ??= new Timeline([...this.source.snapshots]);
    this.live = false;
  }

  /** Goes on from where it is, at up to the world's own speed. */
  play(speed = this.speed): void {
    this.held = undefined;
    this.speed = speed;
    if (speed < 1) this.live = false;
  }

  goLive(): void {
    this.play(1);
    this.live = true;
  }

  /** Pauses there. */
  seek(timeS: number): void {
    this.pause();
    if (timeS > this.timeline.endS) this.held = new Timeline([...this.source.snapshots]);
    this.timeS = MathUtils.clamp(timeS, this.timeline.startS, this.timeline.endS);
  }

  /** Pauses at the frame after, or at the frame before. */
  step(direction: 1 | -1): void {
    const times = [...this.timeline.snapshots, ...this.source.snapshots].map(({ timeS }) => timeS);
    const next =
      direction > 0
        ? times.find((timeS) => timeS > this.timeS)
        : this.timeline.snapshots.filter(({ timeS }) => timeS < this.timeS).at(-1)?.timeS;
    this.seek(next ?? this.timeS);
  }
}
