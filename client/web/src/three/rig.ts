import { type AnimationClip, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Core } from "../core/core.js";
import { FootfallError } from "../core/error.js";
import { FOOTFALL_BODY_STEERED, type Structs } from "../generated/footfall_h.js";
import { type Transform, partsOf, restOf, transformOf, withoutZeroScale } from "./bones.js";
import { type JointIndex, describeClip, indexJoints, translatedJoints } from "./clips.js";
import { meshesUnder } from "./meshes.js";
import { describeSkins, parentsOf, uniqueNames } from "./skeleton.js";

export interface RigOptions {
  /** What to take as given, in the form of `footfall rig --json`. Auto-rigging finds the rest. */
  spec?: object;
  /** Those that it will walk by or play, itself or through a mixer: usually `gltf.animations`. */
  clips?: readonly AnimationClip[];
}

interface Spec {
  layers?: { translating_joints?: string[] };
}

/** The model's scale on each axis over their mean, so that clones of any size share a rig. */
function proportionsOf(model: Object3D): Vector3 {
  const scale = new Vector3();
  model.matrixWorld.decompose(new Vector3(), new Quaternion(), scale);
  const mean = Math.cbrt(Math.abs(scale.x * scale.y * scale.z));
  if (!(mean > 0) || model.matrixWorld.determinant() === 0) return scale.setScalar(1);
  return scale
    .multiplyScalar(1e4 / mean)
    .round()
    .divideScalar(1e4);
}

function matrixOf({ translation, rotation, scale }: Structs["FootfallTransform"]): Matrix4 {
  const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  return new Matrix4().compose(new Vector3().copy(translation), turn, new Vector3().copy(scale));
}

function restPose(joints: Object3D[]): Transform[] {
  return joints.map((node, joint) =>
    joint === 0
      ? transformOf(new Vector3(), new Quaternion(), proportionsOf(node))
      : withoutZeroScale(restOf(node)),
  );
}

/** What auto-rigging made of a model. Its clones share it. */
export class Rig {
  /** With every field filled in. Edit a copy, and give it as the `spec` option. */
  readonly spec: object;
  /** What auto-rigging was not sure of, in words for the user. */
  readonly doubts: readonly string[];
  readonly jointNames: readonly string[];
  readonly controls: readonly string[];
  readonly channels: readonly string[];
  /** For each leg, the joints from its hip to its foot, and the one that carries its sole. */
  readonly legs: readonly { joints: readonly number[]; foot: number }[];
  /** In the model's own units, as the height is. */
  readonly legLength: number;
  readonly height: number;

  /** @internal */ readonly handle: number;
  /** @internal */ readonly rest: Transform[];
  /** @internal From the frame in which the rig stands, facing +Z, to the model's. */
  readonly rootToModel: Matrix4;
  /** @internal */ users = 0;

  private readonly index: JointIndex;
  private readonly clips: readonly AnimationClip[];
  private readonly builtClips = new Map<AnimationClip, number>();

  /** @internal Equal for models that would get the same rig. */
  static keyOf(joints: Object3D[], { spec, clips }: RigOptions): string {
    const shapes = meshesUnder(joints[0]!).map((mesh) => mesh.geometry.uuid);
    const uuids = clips?.map((clip) => clip.uuid);
    const skeleton = [uniqueNames(joints), parentsOf(joints), restPose(joints)];
    return JSON.stringify([shapes, skeleton, spec, uuids]);
  }

  /** @internal */
  constructor(
    private readonly core: Core,
    joints: Object3D[],
    { spec = {}, clips = [] }: RigOptions,
  ) {
    const { calls, heap } = core;
    this.jointNames = uniqueNames(joints);
    this.rest = restPose(joints);
    this.index = indexJoints(joints);
    this.clips = clips;
    const handle = (this.handle = this.create(joints, this.readyForClips(spec)));

    const info = calls.footfall_rig_get_info(handle);
    const list = <Item>(length: number, get: (rig: number, index: number) => Item): Item[] =>
      Array.from({ length }, (_, index) => get(handle, index));
    const nameOf = ({ name }: { name: number }): string => heap.readText(name);
    this.spec = JSON.parse(heap.readText(info.spec_json)) as object;
    this.doubts = list(info.doubt_count, calls.footfall_rig_get_doubt).map((at) =>
      heap.readText(at),
    );
    this.controls = list(info.control_count, calls.footfall_rig_get_control).map(nameOf);
    this.channels = list(info.channel_count, calls.footfall_rig_get_channel).map(nameOf);
    this.legs = list(info.leg_count, calls.footfall_rig_get_leg).map((leg) => ({
      joints: list(leg.joint_count, (_, i) => heap.read("i32", leg.joints, i)),
      foot: leg.foot_joint,
    }));
    this.legLength = info.leg_length;
    this.height = info.height;
    this.rootToModel = matrixOf(info.to_root)
      .multiply(matrixOf(partsOf(this.rest[0]!)))
      .invert();
  }

  /** @internal Only a spawn tells whether a body without legs is long enough to slither. */
  canBeSteered(): boolean {
    if (this.legs.length > 0) return true;
    const { calls } = this.core;
    const world = calls.footfall_world_create(null);
    try {
      const [rig, scale] = [this.handle, 1 / this.legLength];
      calls.footfall_world_spawn(world, { creature: 1n, mode: FOOTFALL_BODY_STEERED, rig, scale });
      return calls.footfall_world_step(world, 1 / 60).failure_count === 0;
    } finally {
      calls.footfall_world_destroy(world);
    }
  }

  /** @internal */
  clipHandle(wanted: string | AnimationClip): number {
    const clip = typeof wanted === "string" ? this.clipNamed(wanted) : wanted;
    const handle =
      this.builtClips.get(clip) ??
      this.core.calls.footfall_clip_create(
        this.handle,
        describeClip(clip, this.index, this.jointNames),
      );
    this.builtClips.set(clip, handle);
    return handle;
  }

  /** @internal */
  destroy(): void {
    for (const clip of this.builtClips.values()) this.core.calls.footfall_clip_destroy(clip);
    this.core.calls.footfall_rig_destroy(this.handle);
  }

  private clipNamed(name: string): AnimationClip {
    const clip = this.clips.find((each) => each.name === name);
    if (clip) return clip;
    const names = this.clips.map((each) => each.name).join(", ") || "none";
    throw new FootfallError(`no clip "${name}"; the "clips" option has ${names}`);
  }

  private readyForClips(spec: Spec): Spec {
    const moved = translatedJoints(this.clips, this.index, this.rest);
    const names = moved.map((joint) => this.jointNames[joint]!);
    const listed = new Set([...(spec.layers?.translating_joints ?? []), ...names]);
    return { ...spec, layers: { ...spec.layers, translating_joints: [...listed] } };
  }

  private create(joints: Object3D[], spec: Spec): number {
    const parents = parentsOf(joints);
    const skins = describeSkins(joints[0]!, joints);
    return this.core.calls.footfall_rig_create({
      joints: this.rest.map((rest, joint) => ({
        name: this.jointNames[joint],
        parent: parents[joint],
        rest_local: partsOf(rest),
      })),
      joint_count: joints.length,
      skins,
      skin_count: skins.length,
      spec_json: JSON.stringify(spec),
    });
  }
}
