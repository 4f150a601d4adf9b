// Shows what a replicator sends. See docs/replication.md.
import { type Given, OFFSETS, type Structs } from "../generated/footfall_h.js";
import type { Core } from "./core.js";

const TRANSFORM_FLOATS = OFFSETS.FootfallTransform.bytes / 4;

export type FollowerOptions = Pick<Given["FootfallFollowerDef"], "convention" | "delay_s">;

export type FollowedPose = Structs["FootfallPose"] & {
  /** Ten floats a joint, in the skeleton's order: its local rotation, translation and scale. */
  joints: Float32Array;
};

/** All of it is copied, so it outlasts the next step. */
export interface FollowedTick {
  /** On the authority's clock, and zero until a packet has come. */
  time_s: number;
  poses: FollowedPose[];
  events: Structs["FootfallEvent"][];
  /** Such as that a creature waits for its rig. */
  failures: { creature: bigint; message: string }[];
}

/** `Core.createFollower` makes one. Its methods throw a `FootfallError`. */
export class Follower {
  /** For the core's other calls that read a world. */
  readonly handle: number;

  /** @internal */
  constructor(
    private readonly core: Core,
    options: FollowerOptions,
  ) {
    this.handle = core.calls.footfall_follower_create(options);
  }

  /** Takes handles of the same core. A rig brings the clips of its creature file. */
  addRig(rig: number, clips: readonly number[] = []): void {
    this.core.calls.footfall_follower_add_rig(this.handle, rig, clips, clips.length);
  }

  /** Takes a rig or a clip as a server's Watch sends it. */
  addAsset(bytes: Uint8Array): void {
    const { calls } = this.core;
    calls.footfall_rig_destroy(calls.footfall_follower_add_asset(this.handle, bytes, bytes.length));
  }

  /** In any order. A packet that is refused changes nothing. */
  receive(packet: Uint8Array): void {
    this.core.calls.footfall_follower_receive(this.handle, packet, packet.length);
  }

  /** The reply for the replicator. It is empty if no packet has come since the last. */
  acknowledge(): Uint8Array {
    return this.core.heap.readBytes(this.core.calls.footfall_follower_acknowledge(this.handle));
  }

  /** For a new connection: the next packet may be from any replicator. Rigs and clips are kept. */
  reset(): void {
    this.core.calls.footfall_follower_reset(this.handle);
  }

  /** Moves on by 0.0001 to 1 s. */
  step(elapsedS: number): FollowedTick {
    const { calls, heap } = this.core;
    const tick = calls.footfall_world_step(this.handle, elapsedS);
    const joints = new Float32Array(TRANSFORM_FLOATS * tick.joint_count);
    if (joints.length > 0) calls.footfall_world_copy_poses(this.handle, joints, tick.joint_count);
    return {
      time_s: tick.time_s,
      poses: heap.readList("FootfallPose", tick.poses, tick.pose_count).map((pose) => {
        const at = TRANSFORM_FLOATS * pose.first_joint;
        return { ...pose, joints: joints.subarray(at, at + TRANSFORM_FLOATS * pose.joint_count) };
      }),
      events: heap.readList("FootfallEvent", tick.events, tick.event_count),
      failures: heap
        .readList("FootfallFailure", tick.failures, tick.failure_count)
        .map(({ creature, message }) => ({ creature, message: heap.readText(message) })),
    };
  }

  /** One that a creature stands on, as of the last step. */
  getPlatform(id: number): Structs["FootfallPlatform"] {
    return this.core.calls.footfall_world_get_platform(this.handle, id);
  }

  /** Where a root that is local to a platform is in the world, as of the last step. */
  locate(root: Given["FootfallRoot"]): Structs["FootfallRoot"] {
    return this.core.calls.footfall_world_locate_root(this.handle, root);
  }

  dispose(): void {
    this.core.calls.footfall_world_destroy(this.handle);
  }
}
