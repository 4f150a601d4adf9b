// Replication in Node, with packets that the game carries itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";
import { toPlatform } from "../../src/client/followed.js";
import { toQuaternion, toVector } from "../../src/client/index.js";
import * as c from "../../src/package/core.js";
import { footfallCommand, readWasm, run, work } from "./support.js";

const TICK_S = 1 / 60;
const core = await c.Core.load(readWasm());
const { calls } = core;
run(footfallCommand, ["pack", "quadruped", "--out", join(work, "quadruped.creature")]);
const file = readFileSync(join(work, "quadruped.creature"));
const rig = calls.footfall_rig_load(file, file.length, c.FOOTFALL_CONVENTION_GLTF);

void test("a follower shows the creatures that were asked for, through losses", () => {
  const world = calls.footfall_world_create(null);
  for (const creature of [1n, 2n]) calls.footfall_world_spawn(world, { creature, rig });
  const replicator = core.createReplicator(world, { creatures: [2n] });
  const follower = core.createFollower({ delay_s: 0.2 });
  follower.addRig(rig);
  let [sent, plants, shown] = [0, 0, follower.step(TICK_S)];
  assert.deepEqual(shown.poses, []);
  for (let tick = 1; tick <= 300; tick++) {
    calls.footfall_creature_set_root(world, 2n, { position_m: { z: tick * TICK_S } });
    calls.footfall_world_step(world, TICK_S);
    for (const packet of replicator.write()) if (++sent % 10 !== 0) follower.receive(packet);
    const reply = follower.acknowledge();
    if (reply.length > 0) replicator.receive(reply);
    shown = follower.step(TICK_S);
    plants += shown.events.filter(({ type }) => type === c.FOOTFALL_EVENT_PLANT).length;
  }
  const [pose, ...others] = shown.poses;
  assert.ok(pose?.creature === 2n && others.length === 0);
  assert.ok(Math.abs(shown.time_s - 4.8) < 0.05, `it shows ${shown.time_s} s`);
  assert.ok(Math.abs(pose.root.position_m.z - shown.time_s) < 0.02);
  assert.equal(pose.joints.length, 10 * calls.footfall_rig_get_info(rig).joint_count);
  assert.ok(plants > 15, `${plants} plants`);

  replicator.dispose();
  follower.dispose();
  assert.throws(() => follower.step(TICK_S), { status: c.FOOTFALL_INVALID_HANDLE });
});

void test("a creature waits for its rig, and then rides its platform", () => {
  const world = calls.footfall_world_create(null);
  const rotation = { x: 0.1, y: 0.7, z: 0.1, w: 0.7 };
  const platform = { id: 7, position_m: { x: 5, y: 1, z: -2 }, rotation };
  calls.footfall_world_set_platform(world, platform);
  calls.footfall_world_spawn(world, { creature: 1n, rig, root: { platform: 7 } });
  const [replicator, follower] = [core.createReplicator(world), core.createFollower()];
  const pass = (): c.FollowedTick[] =>
    Array.from({ length: 30 }, () => {
      calls.footfall_world_step(world, TICK_S);
      for (const packet of replicator.write()) follower.receive(packet);
      return follower.step(TICK_S);
    });
  const [failure] = pass().flatMap(({ failures }) => failures);
  assert.match(failure?.message ?? "", /rig/);
  follower.addRig(rig);
  assert.equal(pass().at(-1)?.poses[0]?.root.platform, 7);
  const found = toPlatform(follower.getPlatform(7));
  assert.ok(toVector(found.positionM).distanceTo(new Vector3(5, 1, -2)) < 0.005);
  assert.ok(toQuaternion(found.rotation).angleTo(new Quaternion().copy(rotation)) < 0.005);
});

void test("bad packets and options are refused in words", () => {
  const follower = core.createFollower();
  const refused = { name: "FootfallError", status: c.FOOTFALL_DAMAGED, message: /packet/ };
  assert.throws(() => follower.receive(new Uint8Array(1)), refused);
  assert.equal(follower.acknowledge().length, 0);
  assert.throws(() => core.createFollower({ delay_s: 2 }), /delay_s/);
  const world = calls.footfall_world_create(null);
  assert.throws(() => core.createReplicator(world, { bytes_per_s: 1 }), /bytes_per_s/);
});
