// Where a pose has carried the joints of its rig, and the controls that ride on them.
import { Matrix4, Quaternion, Vector3 } from "three";
import type { Control } from "../generated/footfall/v1/controls_pb.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import { FLOATS_PER_JOINT, type Pose, toQuaternion, toScale, toVector } from "./pose.js";

export interface Placement {
  positionM: Vector3;
  /** A turn from the rest pose. In the world, it includes the yaw and the tilt. */
  rotation: Quaternion;
}

const UP = new Vector3(0, 1, 0);

/** In the root's frame and the skeleton's units. Without `pose`, at rest. */
function frameOf(rig: Rig, joint: number, pose?: Pose): Matrix4 {
  const rest = rig.restPose[joint];
  if (!rest) return new Matrix4();
  const at = FLOATS_PER_JOINT * joint;
  const local = new Matrix4().compose(
    pose ? new Vector3().fromArray(pose.joints, at + 4) : toVector(rest.translation),
    pose ? new Quaternion().fromArray(pose.joints, at) : toQuaternion(rest.rotation),
    pose?.scales[rig.scaledJoints.indexOf(joint)] ?? toScale(rest.scale),
  );
  return frameOf(rig, rig.skeleton?.joints[joint]?.parent ?? -1, pose).multiply(local);
}

function turnOf(frame: Matrix4): Quaternion {
  const turn = new Quaternion();
  frame.decompose(new Vector3(), turn, new Vector3());
  return turn.normalize();
}

/** The root, whose axes are those of model space. */
export function placeRoot({ root }: Pose): Placement {
  const rotation = new Quaternion().setFromAxisAngle(UP, root.yawRad).premultiply(root.tilt);
  return { positionM: root.positionM.clone(), rotation };
}

/** A point that rides on a joint: by default the joint's own. `restPoint` is where it rests. */
export function placeJoint(pose: Pose, joint: number, restPoint?: Vector3): Placement {
  const rest = frameOf(pose.rig, joint);
  const point = restPoint?.clone() ?? new Vector3().setFromMatrixPosition(rest);
  const posed = frameOf(pose.rig, joint, pose);
  const turn = turnOf(posed).multiply(turnOf(rest).invert());
  const change = posed.multiply(rest.invert());

  const { positionM, rotation } = placeRoot(pose);
  positionM.add(point.applyMatrix4(change).multiplyScalar(pose.scale).applyQuaternion(rotation));
  return { positionM, rotation: rotation.multiply(turn) };
}

/** Where a control is while nobody holds it. The overlay has those that are held. */
export function placeControl(pose: Pose, { joint, restPosition }: Control): Placement {
  return placeJoint(pose, joint ?? -1, toVector(restPosition));
}
