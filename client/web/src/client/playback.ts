// Which moment of a timeline to show: a little behind the newest frame, or wherever it was put.
import { MathUtils } from "three";
import { type Snapshot, Timeline } from "./timeline.js";

const CATCH_UP_S = 0.5; // To close most of a lag, so that the network's jitter does not show.
const MAX_LAG_S = 0.5;

export class Playback {
  timeS = 0;
  /** Whether it follows the newest frames. */
  live = true;
  /** On the world's time, when not live. */
  speed = 1;
  /** When not live, keeps the frames around the moment that is shown from expiring. */
  private held: Timeline | undefined;
  /** The latest time that has been played of `held`. */
  private reachedS = 0;
  private isPaused = false;
  private era = 0;

  constructor(
    private readonly source: Timeline,
    private readonly delayS = 0.1,
  ) {}

  get timeline(): Timeline {
    return this.held ?? this.source;
  }

  get paused(): boolean {
    return this.isPaused;
  }

  advance(elapsedS: number): void {
    if (this.era !== this.source.era) {
      this.era = this.source.era;
      this.goLive();
      this.timeS = this.source.endS - this.delayS;
    }
    if (!this.paused) {
      this.timeS += elapsedS * this.speed;
      this.reachedS = Math.max(this.reachedS, this.timeS);
    }
    if (this.held) this.slide(this.held);
    if (this.paused) return;
    const lagS = this.source.endS - this.delayS - this.timeS;
    if (this.speed === 1 && lagS <= 0) this.goLive();
    if (this.live) {
      this.timeS += Math.abs(lagS) > MAX_LAG_S ? lagS : lagS * Math.min(elapsedS / CATCH_UP_S, 1);
    }
    this.timeS = MathUtils.clamp(this.timeS, this.timeline.startS, this.timeline.endS);
  }

  pause(): void {
    if (!this.held) this.hold();
    this.isPaused = true;
  }

  /** Goes on from where it is, at up to the world's own speed. */
  play(speed = this.speed): void {
    if (speed < 1 && !this.held) this.hold();
    this.isPaused = false;
    this.speed = speed;
  }

  goLive(): void {
    this.play(1);
    this.held = undefined;
    this.live = true;
  }

  /** Pauses there. */
  seek(timeS: number): void {
    this.pause();
    if (timeS > this.timeline.endS) this.hold();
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

  private hold(): void {
    this.held = new Timeline([...this.source.snapshots]);
    this.reachedS = this.held.endS;
    this.live = false;
  }

  /**
   * Keeps as many frames behind and ahead as the source holds. If the next ones expire before there
   * is room for them, playback skips to the present on reaching the gap, and keeps its speed.
   */
  private slide(held: Timeline): void {
    const { source } = this;
    const [spanS, endS] = [source.endS - source.startS, held.endS];
    if (source.startS <= endS) {
      const isNext = ({ timeS }: Snapshot): boolean =>
        timeS > endS && timeS <= this.reachedS + spanS;
      held.snapshots.push(...source.snapshots.filter(isNext));
    } else if (this.timeS > endS) {
      this.hold();
      this.timeS = source.endS - this.delayS;
    }
    if (!this.paused) held.snapshots.splice(0, held.indexAt(this.timeS - spanS));
  }
}
