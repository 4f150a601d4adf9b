// Makes three.js clips of the C library's loops on the spot.
import {
  AnimationClip,
  type KeyframeTrack,
  MathUtils,
  Object3D,
  PropertyBinding,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { FOOTFALL_MAX_JOINTS, type Structs } from "../generated/footfall_h.js";
import { Bones, partsOf } from "./bones.js";
import type { Rig } from "./rig.js";
import type { World } from "./world.js";

// Of a rest value's size. A property that stays nearer to it than this needs no track.
const UNMOVED = 1e-6;
const PROPERTIES = ["quaternion", "position", "scale"] as const;

export interface FootMarker {
  /** In seconds from the loop's start. */
  time: number;
  type: "plant" | "lift";
  /** The joint that carries the sole. */
  foot: string;
}

/** What `footfall bake --cycles` writes as an animation's `extras`. */
export interface CycleInfo {
  speed_mps: number;
  /** The feet hold under a creature that moves so. +Z is ahead of it, and +X to its left. */
  velocity_mps: [number, number, number];
  /** To the left. */
  turn_deg_per_s: number;
  markers: FootMarker[];
}

/** A seamless loop on the spot, which starts in the middle of the hindmost left foot's stance. */
export type Cycle = AnimationClip & { userData: CycleInfo };

type Property = (typeof PROPERTIES)[number];
/** A joint's values in every frame. */
type Keys = Record<Property, number[]>;

interface SampledCycle {
  name: string;
  durationS: number;
  timesS: number[];
  joints: Keys[];
  info: CycleInfo;
}

function infoOf({ core }: World, rig: Rig, cycle: Structs["FootfallCycleInfo"]): CycleInfo {
  const { x, y, z } = cycle.velocity_mps;
  const markers = Array.from({ length: cycle.marker_count }, (_, index): FootMarker => {
    const { leg, plants, time_s } = core.heap.read("FootfallFootMarker", cycle.markers, index);
    const foot = rig.jointNames[rig.legs[leg]!.foot]!;
    return { time: time_s, type: plants ? "plant" : "lift", foot };
  });
  return {
    speed_mps: Math.hypot(x, y, z),
    velocity_mps: [x, y, z],
    turn_deg_per_s: MathUtils.radToDeg(cycle.turn_radps),
    markers,
  };
}

/** Nodes that take the poses in place of the model's, which are left alone. */
function standInsFor(joints: readonly Object3D[]): Bones {
  const nodes = joints.map(() => new Object3D());
  nodes[0]!.add(...nodes.filter((_, joint) => joints[joint]!.parent === joints[0]));
  return new Bones(nodes);
}

function sample(world: World, rig: Rig, bones: Bones, cycles: number, index: number): SampledCycle {
  const { core, scratch } = world;
  const cycle = core.calls.footfall_cycles_get_info(cycles, index);
  const joints = bones.nodes.map((): Keys => ({ quaternion: [], position: [], scale: [] }));
  const timesS: number[] = [];
  for (let frame = 0; frame < cycle.frame_count; frame++) {
    core.calls.footfall_cycles_copy_pose(cycles, index, frame, scratch, FOOTFALL_MAX_JOINTS);
    bones.write(core.heap.floats, scratch / 4, rig.rootToModel);
    timesS.push((cycle.duration_s * frame) / (cycle.frame_count - 1));
    for (const [joint, node] of bones.nodes.entries()) {
      for (const property of PROPERTIES) joints[joint]![property].push(...node[property]);
    }
  }
  const name = core.heap.readText(cycle.name);
  return { name, durationS: cycle.duration_s, timesS, joints, info: infoOf(world, rig, cycle) };
}

/** The same for every loop, so that they blend in any engine. */
function animatedProperties(rig: Rig, cycles: SampledCycle[], joint: number): Property[] {
  const { rotation, translation, scale } = partsOf(rig.rest[joint]!);
  const atRest = { quaternion: [...rotation], position: [...translation], scale: [...scale] };
  return PROPERTIES.filter((property) => {
    const rest = atRest[property];
    const slack = UNMOVED * Math.hypot(...rest);
    const differs = (value: number, i: number): boolean =>
      Math.abs(value - rest[i % rest.length]!) > slack;
    return cycles.some(({ joints }) => joints[joint]![property].some(differs));
  });
}

/** Its name, which also finds it in a clone, unless a track could not find it by that. */
function trackTarget(model: Object3D, node: Object3D): string {
  const { name } = node;
  const isPlain = PropertyBinding.sanitizeNodeName(name) === name;
  return isPlain && PropertyBinding.findNode(model, name) === node ? name : node.uuid;
}

function toClips(rig: Rig, joints: readonly Object3D[], cycles: SampledCycle[]): Cycle[] {
  const channels = joints.flatMap((node, joint) => {
    if (joint === 0) return [];
    const target = trackTarget(joints[0]!, node);
    return animatedProperties(rig, cycles, joint).map((property) => ({ joint, target, property }));
  });
  return cycles.map(({ name, durationS, timesS, joints: keys, info }) => {
    const tracks = channels.map(({ joint, target, property }): KeyframeTrack => {
      const Track = property === "quaternion" ? QuaternionKeyframeTrack : VectorKeyframeTrack;
      return new Track(`${target}.${property}`, timesS, keys[joint]![property]);
    });
    return Object.assign(new AnimationClip(name, durationS, tracks), { userData: info });
  });
}

/** `scale` is the metres in each of the model's own units. */
export function bakeCycles(
  world: World,
  rig: Rig,
  joints: readonly Object3D[],
  scale: number,
  rateHz: number,
): Cycle[] {
  const { calls } = world.core;
  const created = new Uint32Array(1);
  const length = calls.footfall_cycles_create(rig.handle, scale, rateHz, created);
  const handle = created[0]!;
  try {
    const bones = standInsFor(joints);
    const cycles = Array.from({ length }, (_, index) => sample(world, rig, bones, handle, index));
    return toClips(rig, joints, cycles);
  } finally {
    calls.footfall_cycles_destroy(handle);
  }
}
