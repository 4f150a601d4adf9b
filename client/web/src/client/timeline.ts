// The frames that have lately arrived, and the world at any time between them.
import type { Overlay } from "../generated/footfall/v1/frame_pb.js";
import type { Event, Platform } from "../generated/footfall/v1/tick_pb.js";
import type { Vector3 } from "three";
import { type Pose, blend } from "./pose.js";

const KEEP_S = 20;
const KEEP_FLOATS = 16 << 20;

export interface Snapshot {
  /** On the world's clock. */
  timeS: number;
  /** Their roots are in the world, whatever platform they ride. */
  poses: Map<bigint, Pose>;
  /** Since the snapshot before. */
  events: Event[];
  platforms: Platform[];
  stimuli: Map<bigint, Vector3>;
  overlays: Overlay[];
}

function floatsOf({ poses }: Snapshot): number {
  return [...poses.values()].reduce((sum, pose) => sum + pose.joints.length, 0);
}

function blendEach<T>(
  from: Map<bigint, T>,
  to: Map<bigint, T>,
  between: (start: T, end: T) => T,
): Map<bigint, T> {
  return new Map([...from].map(([id, start]) => [id, between(start, to.get(id) ?? start)]));
}

export class Timeline {
  /** Rises when it is cleared. Times from before then are on another clock. */
  era = 0;
  private floats: number;

  /** `snapshots` are in the order of their times. */
  constructor(readonly snapshots: Snapshot[] = []) {
    this.floats = snapshots.reduce((sum, snapshot) => sum + floatsOf(snapshot), 0);
  }

  get startS(): number {
    return this.snapshots[0]?.timeS ?? 0;
  }

  get endS(): number {
    return this.snapshots.at(-1)?.timeS ?? 0;
  }

  /** A tick that is shown again replaces itself, and keeps its events. */
  push(snapshot: Snapshot): void {
    const last = this.snapshots.at(-1);
    if (last?.timeS === snapshot.timeS) {
      snapshot = { ...snapshot, events: [...last.events, ...snapshot.events] };
    }
    while (this.snapshots.length > 0 && this.endS >= snapshot.timeS) this.remove(-1);
    this.snapshots.push(snapshot);
    this.floats += floatsOf(snapshot);
    const isFull = (): boolean => this.endS - this.startS > KEEP_S || this.floats > KEEP_FLOATS;
    while (this.snapshots.length > 2 && isFull()) this.remove(0);
  }

  clear(): void {
    this.snapshots.length = this.floats = 0;
    this.era++;
  }

  /** Of the last snapshot that is not after `timeS`, or else of the first. */
  indexAt(timeS: number): number {
    let index = Math.max(this.snapshots.length - 1, 0);
    while (index > 0 && (this.snapshots[index]?.timeS ?? 0) > timeS) index--;
    return index;
  }

  /** Poses and stimuli are blended. The rest is that of the snapshot before. */
  sample(timeS: number): Snapshot | undefined {
    const index = this.indexAt(timeS);
    const [from, to] = [this.snapshots[index], this.snapshots[index + 1]];
    if (!from || !to || timeS <= from.timeS) return from;
    const share = (timeS - from.timeS) / (to.timeS - from.timeS);
    const poses = blendEach(from.poses, to.poses, (start, end) => blend(start, end, share));
    const stimuli = blendEach(from.stimuli, to.stimuli, (start, end) =>
      start.clone().lerp(end, share),
    );
    return { ...from, timeS, poses, stimuli };
  }

  /** The snapshots that cover the times from `fromS` to `toS`. */
  covering(fromS: number, toS: number): Snapshot[] {
    return this.snapshots.slice(this.indexAt(fromS), this.indexAt(toS) + 2);
  }

  /** Those after `fromS`, up to `toS`. Passing each time shown, and the last, gives each once. */
  eventsBetween(fromS: number, toS: number): Event[] {
    return this.covering(fromS, toS).flatMap(({ events }) =>
      events.filter(({ timeS }) => timeS > fromS && timeS <= toS),
    );
  }

  private remove(index: number): void {
    for (const snapshot of this.snapshots.splice(index, 1)) this.floats -= floatsOf(snapshot);
  }
}
