import type { Object3D } from "three";
import { FootfallError } from "../core/error.js";
import {
  FOOTFALL_BODY_PLACED,
  FOOTFALL_BODY_STEERED,
  FOOTFALL_MAX_JOINTS,
  OFFSETS,
} from "../generated/footfall_h.js";
import { Bones, MixerPose } from "./bones.js";
import type { CreatureOptions } from "./creature.js";
import type { Ground } from "./ground.js";
import type { LeapTimes } from "./inputs.js";
import type { Rig } from "./rig.js";
import { Root } from "./root.js";
import type { World } from "./world.js";

const STEP_UP_LEGS = 0.75;
// A creature's size is fixed when it spawns, so one whose model grows by more spawns again.
const RESIZE_SHARE = 1e-3;
// The library's limit. A smaller model is usually one that is being scaled in or out.
const SHORTEST_LEG_M = 1e-3;

/** Keeps a model and its creature in the C library in step: the root in, and the pose out. */
export class ModelLink {
  readonly root: Root;
  airborne = false;
  clings = false;
  teleports = false;
  /** Between these times from now, its owner moves the model through a leap. */
  flight: Required<LeapTimes> | undefined;
  private readonly bones: Bones;
  private readonly mixerPose: MixerPose | undefined;
  private spawnedScale = 0;
  private awaitsFirstPose = false;
  private snappedTo: Ground | undefined;

  constructor(
    private readonly world: World,
    private readonly id: bigint,
    private readonly rig: Rig,
    joints: readonly Object3D[],
    private readonly options: CreatureOptions,
  ) {
    this.root = new Root(joints[0]!, rig.rootToModel, world.metresPerUnit);
    this.bones = new Bones(joints);
    this.mixerPose = options.overMixer ? new MixerPose(joints, rig.rest) : undefined;
  }

  get isSpawned(): boolean {
    return this.spawnedScale !== 0;
  }

  /** Says whether the creature is new in this step, and so has none of its settings. */
  sendRoot(stepS: number): boolean {
    const { root, world } = this;
    if (this.awaitsFirstPose) this.spawnedScale = 0; // Its spawn was refused.
    this.countDown(stepS);
    // A steered body that has let go stays tilted until it has righted itself.
    const moved = root.measure(this.clings || (this.options.steered && root.isTilted));
    if (!Number.isFinite(root.positionM.lengthSq() + root.scale)) {
      throw new FootfallError("the model's position, rotation or scale is not finite");
    }
    if (moved || world.ground !== this.snappedTo) this.keepOnGround();
    if (!(Math.abs(root.scale / this.spawnedScale - 1) < RESIZE_SHARE)) return this.spawn();
    if (!moved && !this.teleports && this.options.steered) return false;
    const { core, handle, scratch } = world;
    root.write(core.heap.view, scratch);
    const jumps = this.teleports || this.options.steered;
    const send = jumps ? core.raw.footfall_creature_teleport : core.raw.footfall_creature_set_root;
    core.check(send(handle, this.id, scratch));
    this.teleports = false;
    return false;
  }

  sendMixerPose(): void {
    if (!this.mixerPose) return;
    const { core, handle, scratch } = this.world;
    core.heap.floats.set(this.mixerPose.read(), scratch / 4);
    this.bones.forgetPose();
    const count = this.bones.nodes.length;
    core.check(core.raw.footfall_creature_set_pose(handle, this.id, scratch, count));
  }

  /** `pose` is the address of the creature's FootfallPose. */
  applyPose(pose: number): void {
    const { core, handle, scratch } = this.world;
    this.awaitsFirstPose = false;
    if (this.options.steered) {
      this.root.moveModelTo(core.heap.view, pose + OFFSETS.FootfallPose.root);
    }
    core.check(core.raw.footfall_world_copy_pose(handle, this.id, scratch, FOOTFALL_MAX_JOINTS));
    this.bones.write(core.heap.floats, scratch / 4, this.root.poseToModel());
    this.mixerPose?.noteWritten();
  }

  dispose(): void {
    this.despawn();
    this.bones.restore();
  }

  private countDown(stepS: number): void {
    if (!this.flight) return;
    this.flight.takesOffInS -= stepS;
    this.flight.landsInS -= stepS;
    if (!(this.flight.landsInS > 0)) this.flight = undefined;
  }

  private keepOnGround(): void {
    const { root } = this;
    if (this.options.keepOnGround === false || root.scale === 0) return;
    const leaps = this.flight && this.flight.takesOffInS < 0;
    this.snappedTo = this.airborne || leaps ? undefined : this.world.ground;
    if (root.isTilted) return;
    const beforeM = root.positionM.y;
    const stepUpM = STEP_UP_LEGS * this.rig.legLength * root.scale;
    this.snappedTo?.snap(root.positionM, stepUpM);
    const riseM = root.positionM.y - beforeM;
    if (riseM !== 0) root.raiseModel(riseM);
    // New ground may have buried it.
    if (this.options.steered && riseM > stepUpM) this.teleports = true;
  }

  private spawn(): boolean {
    const { root, world } = this;
    this.despawn();
    if (root.scale * this.rig.legLength < SHORTEST_LEG_M) return false;
    world.core.calls.footfall_world_spawn(world.handle, {
      creature: this.id,
      mode: this.options.steered ? FOOTFALL_BODY_STEERED : FOOTFALL_BODY_PLACED,
      rig: this.rig.handle,
      root: { position_m: root.positionM, yaw_rad: root.yawRad, tilt: root.tilt },
      scale: root.scale,
    });
    this.spawnedScale = root.scale;
    this.awaitsFirstPose = true;
    return true;
  }

  private despawn(): void {
    if (this.isSpawned) this.world.core.calls.footfall_world_despawn(this.world.handle, this.id);
    this.spawnedScale = 0;
  }
}
