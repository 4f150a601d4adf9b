// One creature at one moment, and what lies between two such moments.
import { Quaternion, Vector3 } from "three";
import type { Point, Quat, Vec3 } from "../generated/footfall/v1/geometry_pb.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import type { Gait, Platform } from "../generated/footfall/v1/tick_pb.js";

/** Rotation x, y, z, w and translation x, y, z. */
export const FLOATS_PER_JOINT = 7;

export interface Root {
  /** Local to `platform`, as the yaw and the tilt are. */
  positionM: Vector3;
  yawRad: number;
  /** Turns the whole root after its yaw, as on a wall. */
  tilt: Quaternion;
  /** Zero for the world itself. */
  platform: number;
}

export interface Pose {
  id: bigint;
  rig: Rig;
  root: Root;
  scale: number;
  /** Local transforms, in the skeleton's order. Top joints are relative to the root. */
  joints: Float32Array;
  /** One for each of the rig's `scaledJoints`. Other joints keep the scale of the rest pose. */
  scales: Vector3[];
  gait: Gait;
  /** Bit i is leg i. */
  plantedLegs: number;
  /** Do not blend from the pose before. */
  cut: boolean;
}

export function toVector(message: Point | Vec3 | undefined): Vector3 {
  return new Vector3(message?.x, message?.y, message?.z);
}

export function toScale(message: Vec3 | undefined): Vector3 {
  return message ? toVector(message) : new Vector3(1, 1, 1);
}

export function toQuaternion(message: Quat | undefined): Quaternion {
  return new Quaternion(message?.x, message?.y, message?.z, message?.w);
}

/** A creature does not lean with its platform, so only the platform's heading turns it. */
export function worldRoot(root: Root, platforms: readonly Platform[]): Root {
  const platform = platforms.find(({ id }) => id === root.platform);
  if (!platform) return root;
  const rotation = toQuaternion(platform.rotation);
  const twistRad = 2 * Math.atan2(rotation.y, rotation.w);
  const { x, y, z } = new Vector3().copy(root.tilt).applyAxisAngle(new Vector3(0, 1, 0), twistRad);
  return {
    positionM: root.positionM.clone().applyQuaternion(rotation).add(toVector(platform.positionM)),
    yawRad: root.yawRad + twistRad,
    tilt: new Quaternion(x, y, z, root.tilt.w),
    platform: 0,
  };
}

/**
 * The pose `share` of the way from `from` to `to`, turning the short way round. Across a cut or a
 * change of rig or platform there is nothing between the two, and `from` holds until `share` is 1.
 */
export function blend(from: Pose, to: Pose, share: number): Pose {
  if (share >= 1) return to;
  const joined = !to.cut && from.rig.id === to.rig.id && from.root.platform === to.root.platform;
  if (share <= 0 || !joined) return from;

  const joints = new Float32Array(from.joints.length);
  const [rotation, endRotation] = [new Quaternion(), new Quaternion()];
  const [place, endPlace] = [new Vector3(), new Vector3()];
  for (let at = 0; at < joints.length; at += FLOATS_PER_JOINT) {
    rotation.fromArray(from.joints, at).slerp(endRotation.fromArray(to.joints, at), share);
    place.fromArray(from.joints, at + 4).lerp(endPlace.fromArray(to.joints, at + 4), share);
    rotation.toArray(joints, at);
    place.toArray(joints, at + 4);
  }
  const turnRad = to.root.yawRad - from.root.yawRad;
  const root = {
    positionM: from.root.positionM.clone().lerp(to.root.positionM, share),
    yawRad: from.root.yawRad + share * Math.atan2(Math.sin(turnRad), Math.cos(turnRad)),
    tilt: from.root.tilt.clone().slerp(to.root.tilt, share),
    platform: from.root.platform,
  };
  const scales = from.scales.map((scale, i) => scale.clone().lerp(to.scales[i] ?? scale, share));
  return { ...from, root, joints, scales };
}
