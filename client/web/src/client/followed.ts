// A follower's poses, events and platforms, in the forms that a timeline holds.
import { create } from "@bufbuild/protobuf";
import { Quaternion, Vector3 } from "three";
import type { FollowedPose, FollowedTick, Follower } from "../core/follower.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import {
  type Event,
  EventSchema,
  type Platform,
  PlatformSchema,
} from "../generated/footfall/v1/tick_pb.js";
import { FLOATS_PER_JOINT, type Pose } from "./pose.js";

const FLOATS_WITH_SCALE = FLOATS_PER_JOINT + 3;

export function toPose(followed: FollowedPose, rig: Rig): Pose {
  const { position_m, yaw_rad, tilt, platform } = followed.root;
  const joints = new Float32Array(FLOATS_PER_JOINT * followed.joint_count);
  for (let joint = 0; joint < followed.joint_count; joint++) {
    for (let i = 0; i < FLOATS_PER_JOINT; i++) {
      joints[FLOATS_PER_JOINT * joint + i] = followed.joints[FLOATS_WITH_SCALE * joint + i] ?? 0;
    }
  }
  return {
    id: followed.creature,
    rig,
    root: {
      positionM: new Vector3().copy(position_m),
      yawRad: yaw_rad,
      tilt: new Quaternion().copy(tilt),
      platform,
    },
    scale: followed.scale,
    joints,
    scales: rig.scaledJoints.map((joint) =>
      new Vector3().fromArray(followed.joints, FLOATS_WITH_SCALE * joint + FLOATS_PER_JOINT),
    ),
    gait: followed.gait,
    plantedLegs: followed.planted_legs,
    cut: followed.cut,
  };
}

export function toEvent(event: FollowedTick["events"][number]): Event {
  const index = (value: number): number | undefined => (value < 0 ? undefined : value);
  const { creature, normal, surface, platform, guessed, target, impulse_ns: impulse } = event;
  return create(EventSchema, {
    ...{ creature, normal, surface, platform, guessed, target },
    type: event.type + 1, // The protos keep zero for an unspecified type.
    timeS: event.time_s,
    positionM: event.position_m,
    yawRad: event.yaw_rad,
    impactSpeedMps: event.impact_speed_mps,
    landsInS: event.lands_in_s,
    impulseNs: impulse.x || impulse.y || impulse.z ? impulse : undefined,
    leg: index(event.leg),
    arm: index(event.arm),
    slot: index(event.slot),
    marker: index(event.marker),
  });
}

export function toPlatform(platform: ReturnType<Follower["getPlatform"]>): Platform {
  const { id, position_m: positionM, rotation } = platform;
  return create(PlatformSchema, { id, positionM, rotation });
}
