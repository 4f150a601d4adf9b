// The timeline and its playback, on frames made here.
import assert from "node:assert/strict";
import { create } from "@bufbuild/protobuf";
import { Quaternion, Vector3 } from "three";
import { Playback, type Snapshot, Timeline, placeRoot, worldRoot } from "../src/client/index.js";
import { RigSchema } from "../src/generated/footfall/v1/rig_pb.js";
import { EventSchema, Gait, PlatformSchema } from "../src/generated/footfall/v1/tick_pb.js";

const UP = new Vector3(0, 1, 0);
const rig = create(RigSchema);

/** One creature that walks along +X at 1 m/s, with an event in every frame. */
function snapshotAt(timeS: number, yawRad = 0, cut = false, tilt = new Quaternion()): Snapshot {
  const turn = new Quaternion().setFromAxisAngle(UP, yawRad);
  const joints = Float32Array.of(...turn.toArray(), 0, 0, 0);
  const root = { positionM: new Vector3(timeS, 0, 0), yawRad, tilt, platform: 0 };
  const shape = { scale: 1, joints, scales: [] };
  const pose = { id: 1n, rig, root, ...shape, gait: Gait.WALK, plantedLegs: 0, cut };
  const events = [create(EventSchema, { timeS: timeS - 0.01 })];
  const poses = new Map([[1n, pose]]);
  return { timeS, poses, events, platforms: [], stimuli: new Map(), overlays: [] };
}

function assertNear(got: number | undefined, expected: number, tolerance = 1e-6): void {
  assert.ok(Math.abs((got ?? NaN) - expected) <= tolerance, `${got} is not ${expected}`);
}

{
  const timeline = new Timeline([snapshotAt(0, 3.1), snapshotAt(1, -3.1), snapshotAt(2, 0, true)]);
  const between = timeline.sample(0.5)?.poses.get(1n);
  assertNear(between?.root.yawRad, Math.PI);
  assertNear(between?.joints[1], 1);
  assertNear(between?.root.positionM.x, 0.5);
  assertNear(timeline.sample(1.9)?.poses.get(1n)?.root.positionM.x, 1);
}

// A tilt is blended, comes after the yaw, and turns with a platform's heading.
{
  const pitched = (rad: number): Quaternion =>
    new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), rad);
  const timeline = new Timeline([snapshotAt(0, 1), snapshotAt(1, 1, false, pitched(-2))]);
  const pose = timeline.sample(0.25)?.poses.get(1n) ?? assert.fail();
  const local = pitched(-0.5).multiply(new Quaternion().setFromAxisAngle(UP, 1));
  assertNear(placeRoot(pose).rotation.angleTo(local), 0);

  const heading = new Quaternion().setFromAxisAngle(UP, 2);
  const { x, y, z, w } = heading.clone().multiply(pitched(0.3));
  const platforms = [create(PlatformSchema, { id: 7, rotation: { x, y, z, w } })];
  const root = worldRoot({ ...pose.root, platform: 7 }, platforms);
  assertNear(placeRoot({ ...pose, root }).rotation.angleTo(heading.multiply(local)), 0);
}

const timeline = new Timeline();
const playback = new Playback(timeline);
const shown: number[] = [];
let frames = 0;

/** Frames come at 30 Hz, in pairs, and pictures are drawn at 60 Hz. */
function run(seconds: number): void {
  for (let picture = 0; picture < 60 * seconds; picture++) {
    if (picture % 4 === 0) for (let i = 0; i < 2; i++) timeline.push(snapshotAt(++frames / 30));
    const wasS = playback.timeS;
    playback.advance(1 / 60);
    shown.push(...playback.timeline.eventsBetween(wasS, playback.timeS).map(({ timeS }) => timeS));
  }
}

run(5);
assertNear(playback.timeS, timeline.endS - 0.1, 0.05);
assertNear(shown.length, frames - 3, 2);
shown.forEach((timeS, index) => assertNear(timeS, (index + 1) / 30 - 0.01));

const slowedS = playback.timeS;
playback.play(0.25);
run(4);
assertNear(playback.timeS, slowedS + 1);

playback.pause();
run(60);
assertNear(timeline.endS - timeline.startS, 20, 0.1);
assertNear(playback.timeline.sample(playback.timeS)?.poses.get(1n)?.root.positionM.x, slowedS + 1);

// It goes on from there, though the timeline has long dropped those frames.
playback.play(1);
run(10);
assertNear(playback.timeline.sample(playback.timeS)?.poses.get(1n)?.root.positionM.x, slowedS + 11);

// What it keeps has a limit. Past that it skips to the present, and stays slow.
playback.goLive();
run(1);
playback.play(0.1);
const [startS, startFrames] = [playback.timeS, frames];
while (playback.timeS < startS + 30) {
  run(1);
  assert.ok(playback.timeline.endS - playback.timeline.startS < 40.1);
}
assertNear((frames - startFrames) / 30, 240, 20);
assertNear(playback.timeS, timeline.endS, 1.1);
assert.equal(playback.speed, 0.1);

playback.goLive();
run(1);
assertNear(playback.timeS, timeline.endS - 0.1, 0.05);

// A world that has gone back to a checkpoint is shown live, even from a pause.
playback.pause();
timeline.clear();
frames -= 60;
run(1);
assert.equal(playback.timeline, timeline);
assertNear(playback.timeS, timeline.endS - 0.1, 0.05);
