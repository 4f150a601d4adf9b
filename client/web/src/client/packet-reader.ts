// Reads frames of packets. The follower is stepped once for each frame, on the world's clock, so
// its poses fill a timeline as decoded ones do, and can be paused and played again.
import { MathUtils } from "three";
import type { Core } from "../core/core.js";
import type { FollowedTick, Follower } from "../core/follower.js";
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import { toEvent, toPlatform, toPose } from "./followed.js";
import { type Annotations, type FrameReader, annotationsOf } from "./frame-reader.js";
import { type Pose, worldRoot } from "./pose.js";
import type { Snapshot } from "./timeline.js";

// The stream loses nothing and a playback hides its jitter, so this need only cover uneven ticks.
const DELAY_S = 0.05;
const STEP_S = { least: 0.001, most: 1 };
const MAX_WAITING_FRAMES = 256;

export class PacketReader implements FrameReader {
  readonly follower: Follower;
  private readonly rigs = new Map<bigint, Rig>();
  /** Of the frames that the follower has not yet passed, oldest first. */
  private waiting: Annotations[] = [];
  /** Of the stream's earliest frame. Before then the follower has nobody to show. */
  private beganS = Infinity;
  private shownS = 0;

  constructor(core: Core) {
    this.follower = core.createFollower({ delay_s: DELAY_S });
  }

  restart(): void {
    this.follower.reset();
    this.waiting = [];
    this.beganS = Infinity;
  }

  addRig(rig: Rig): void {
    this.rigs.set(rig.id, rig);
  }

  read(frame: Frame): Snapshot | undefined {
    // Until a new stream's first packet, the follower would go on with the old one.
    if (this.waiting.length === 0 && frame.packets.length === 0) return undefined;
    for (const packet of frame.packets) this.follower.receive(packet);
    this.beganS = Math.min(this.beganS, frame.timeS);
    const intervalS = frame.timeS - (this.waiting.at(-1)?.timeS ?? frame.timeS);
    const earlier = this.waiting.filter(({ timeS }) => timeS < frame.timeS);
    this.waiting = [...earlier.slice(-MAX_WAITING_FRAMES), annotationsOf(frame)];

    const tick = this.follower.step(MathUtils.clamp(intervalS, STEP_S.least, STEP_S.most));
    if (tick.time_s === this.shownS || tick.time_s < this.beganS) return undefined;
    this.shownS = tick.time_s;
    return { ...this.takeAnnotations(frame), ...this.creaturesOf(tick), timeS: tick.time_s };
  }

  /** Those of the frame that is nearest to what the follower shows. */
  private takeAnnotations(newest: Frame): Annotations {
    const offS = (index: number): number =>
      Math.abs((this.waiting[index]?.timeS ?? Infinity) - this.shownS);
    while (offS(1) < offS(0)) this.waiting.shift();
    return this.waiting[0] ?? annotationsOf(newest);
  }

  private creaturesOf(tick: FollowedTick): Omit<Snapshot, keyof Annotations> {
    const ridden = new Set(tick.poses.flatMap(({ root }) => root.platform || []));
    const platforms = [...ridden].map((id) => toPlatform(this.follower.getPlatform(id)));
    const poses = new Map<bigint, Pose>();
    for (const followed of tick.poses) {
      const rig = this.rigs.get(followed.rig_id);
      if (!rig) throw new Error(`creature ${followed.creature}: its rig has not been sent`);
      const pose = toPose(followed, rig);
      poses.set(pose.id, { ...pose, root: worldRoot(pose.root, platforms) });
    }
    return { poses, platforms, events: tick.events.map(toEvent) };
  }
}
