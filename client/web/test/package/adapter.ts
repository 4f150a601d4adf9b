// The three.js adapter, in Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as THREE from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { type Creature, type CreatureOptions, Footfall } from "../../src/package/index.js";
import { type Walk, makeStairs, measureWalk } from "./consumer/feet.js";
import { bake, load, readWasm } from "./support.js";

const DT = 1 / 60;
const wasm = await WebAssembly.compile(readWasm());
const hexapod = await load(bake("hexapod"));
const biped = await load(bake("biped"));
const duck = await load(bake("duck"));

const placeOf = (node: THREE.Object3D | undefined): THREE.Vector3 =>
  node!.getWorldPosition(new THREE.Vector3());
const poseOf = ({ joints }: Creature): number[] =>
  joints.slice(1).flatMap((node) => [...node.position, ...node.quaternion, ...node.scale]);

interface Scene {
  footfall: Footfall;
  ground: THREE.Group;
  model: THREE.Object3D;
  creature: Creature;
  /** Moves the model along +Z. */
  pass: (seconds: number, speed?: number, each?: () => void) => void;
  joint: (name: string) => THREE.Object3D;
}

async function start(gltf: GLTF, options?: CreatureOptions): Promise<Scene> {
  const [ground, model] = [makeStairs(), clone(gltf.scene)];
  const footfall = await Footfall.create({ ground, wasm });
  const creature = footfall.add(model, options);
  const pass: Scene["pass"] = (seconds, speed = 0, each) => {
    for (let frame = 0; frame < seconds / DT; frame++) {
      model.position.z += speed * DT;
      each?.();
      footfall.update(DT);
    }
  };
  return { footfall, ground, model, creature, pass, joint: (name) => model.getObjectByName(name)! };
}

function assertClimbed(walk: Walk, unit = 1): void {
  const { steps, slide, gap, top } = walk;
  const held = slide < 0.002 * unit && gap < 0.01 * unit;
  assert.ok(steps > 20 && held && Math.abs(top / unit - 0.24) < 0.005, JSON.stringify(walk));
}

/** Each changes the model or puts it under something, and gives what is then moved. */
const ARRANGEMENTS: Record<string, (model: THREE.Object3D) => THREE.Object3D> = {
  "as it is": (model) => model,
  "in centimetres": (model) => {
    model.children.forEach((child) => child.scale.multiplyScalar(100));
    model.scale.setScalar(0.01);
    return model;
  },
  "with Z up": (model) => {
    model.children.forEach((child) => child.rotateX(Math.PI / 2));
    return model.rotateX(-Math.PI / 2);
  },
  "facing X, off its origin": (model) => {
    model.children.forEach((child) => child.rotateY(Math.PI / 2).position.set(0, -0.3, 2));
    return model.rotateY(-Math.PI / 2);
  },
  "under turned and scaled parents": (model) => {
    const inner = new THREE.Group().rotateZ(0.7).rotateY(1).add(model);
    inner.scale.setScalar(3);
    model.scale.setScalar(0.4);
    model.quaternion.copy(inner.quaternion).invert();
    return new THREE.Group().add(inner);
  },
  mirrored: (model) => {
    model.scale.x = -1;
    return model;
  },
  stretched: (model) => {
    model.scale.set(1, 1.3, 0.9);
    return model;
  },
};

for (const [name, arrange] of Object.entries(ARRANGEMENTS)) {
  void test(`a model ${name} stays as it was drawn, and climbs stairs`, async () => {
    const [ground, model] = [makeStairs(), clone(hexapod.scene)];
    const mover = arrange(model);
    const head = model.getObjectByName("head");
    const before = placeOf(head).setY(0);
    const footfall = await Footfall.create({ ground, wasm });
    const creature = footfall.add(model);
    footfall.update(DT);
    assert.ok(placeOf(head).setY(0).distanceTo(before) < 0.02);
    const frame = (): void => {
      mover.position.z += 0.4 * DT;
      footfall.update(DT);
    };
    assertClimbed(measureWalk(creature, ground, 480, frame));
  });

  void test(`a model ${name} is steered up stairs`, async () => {
    const [ground, model] = [makeStairs(), clone(hexapod.scene)];
    arrange(model);
    const footfall = await Footfall.create({ ground, wasm });
    const creature = footfall.add(model, { steered: true });
    const before = placeOf(model);
    creature.steer({ x: 0, y: 0, z: 0.4 });
    assertClimbed(measureWalk(creature, ground, 480, () => footfall.update(DT)));
    assert.ok(placeOf(model).sub(before).setY(0).distanceTo({ x: 0, y: 0, z: 3.2 }) < 0.2);
  });
}

void test("a scene in centimetres walks as one in metres does", async () => {
  const walks: Walk[] = [];
  for (const unit of [1, 100]) {
    const [ground, model] = [makeStairs(), clone(hexapod.scene)];
    for (const each of [ground, model]) each.scale.setScalar(unit);
    const footfall = await Footfall.create({ ground, wasm, metresPerUnit: 1 / unit });
    const creature = footfall.add(model, { steered: true });
    creature.steer({ x: 0, y: 0, z: 0.4 * unit });
    walks.push(measureWalk(creature, ground, 480, () => footfall.update(DT)));
    assertClimbed(walks.at(-1)!, unit);
  }
  assert.ok(Math.abs(walks[0]!.steps - walks[1]!.steps) <= 3);
});

void test("a step names its foot, its place and the mesh there", async () => {
  const { creature, ground, pass } = await start(hexapod);
  const stairs = new Set<number>();
  creature.addEventListener("step", ({ foot, position, object }) => {
    assert.ok(placeOf(foot).distanceTo(position) < 0.03);
    if (object) stairs.add(ground.children.indexOf(object));
    if (object) assert.ok(Math.abs(position.y - object.position.y - 0.03) < 0.005);
  });
  pass(8, 0.4);
  assert.deepEqual([...stairs], [0, 1, 2, 3, 4]);
});

void test("a model is kept on the ground, unless it is airborne or told not to be", async () => {
  const { creature, model, pass } = await start(biped);
  model.position.set(0, -5, 10);
  pass(1);
  assert.ok(Math.abs(model.position.y - 0.24) < 1e-4);
  let landings = 0;
  creature.addEventListener("land", () => landings++);
  creature.setAirborne(true);
  model.position.y = 0.6;
  pass(0.3);
  assert.equal(model.position.y, 0.6);
  creature.setAirborne(false);
  pass(0.5);
  assert.ok(landings === 1 && model.position.y < 0.25);
  const free = await start(biped, { keepOnGround: false });
  free.pass(3, 1);
  assert.equal(free.model.position.y, 0);
});

void test("a placed body flinches where it is struck, and comes back", async () => {
  const { creature, model, pass, joint } = await start(biped);
  const headX = (): number => placeOf(joint("head")).x;
  pass(0.5);
  const before = headX();
  creature.strike("head", { x: 20, y: 0, z: 0 });
  pass(0.1);
  assert.ok(headX() - before > 0.05);
  pass(3);
  assert.ok(Math.abs(headX() - before) < 0.05 && model.position.x === 0);
});

void test("a steered body is shoved, moved by its model, and put on new ground", async () => {
  const { footfall, creature, model, ground, pass } = await start(biped, { steered: true });
  pass(0.5);
  creature.shove({ x: 80, y: 0, z: 0 });
  pass(2);
  assert.ok(model.position.x > 0.05);
  model.position.set(-4, 0, 8);
  pass(1);
  assert.ok(model.position.distanceTo({ x: -4, y: 0.24, z: 8 }) < 0.05);
  ground.position.y = 3;
  footfall.setGround(ground);
  creature.steer({ x: 0, y: 0, z: 0 }, 1);
  pass(3);
  assert.ok(Math.abs(model.position.y - 3.24) < 0.05 && Math.abs(model.rotation.y - 1) < 0.05);
});

void test("a style holds when the model is resized, from nothing too", async () => {
  const { creature, model, pass, joint } = await start(biped);
  const hips = (): number => placeOf(joint("pelvis")).y / model.scale.x;
  pass(1);
  const standing = hips();
  creature.setStyle({ height: 0.7 });
  for (const scale of [1, 0, 0.5]) {
    model.scale.setScalar(scale);
    pass(2);
    if (scale > 0) assert.ok(hips() < 0.8 * standing && hips() > 0.6 * standing);
  }
  assert.throws(() => creature.setStyle({ heigth: 0.7 } as never), /heigth/);
  creature.setStyle({ gait: "run" });
  pass(2, -0.5);
  assert.equal(creature.gait, "run");
});

void test("the head follows an object, and a hand a control", async () => {
  const { creature, pass, joint } = await start(biped);
  const target = new THREE.Object3D();
  creature.lookAt(target);
  for (const x of [3, -3]) {
    target.position.set(x, 1.5, 3);
    pass(1.5);
    assert.ok(joint("head").getWorldDirection(new THREE.Vector3()).x * Math.sign(x) > 0.5);
  }
  const position = { x: 0.35, y: 1.3, z: 0.3 };
  creature.hold("L_wrist_ik", { position });
  pass(1);
  assert.ok(placeOf(joint("wrist_l")).distanceTo(position) < 0.005);
  creature.release("L_wrist_ik");
  pass(1);
  assert.ok(placeOf(joint("wrist_l")).distanceTo(position) > 0.3);
});

const BENT = new THREE.Quaternion().setFromAxisAngle({ x: 1, y: 0, z: 0 }, -1.2);
const salute = new THREE.AnimationClip("salute", 1, [
  new THREE.QuaternionKeyframeTrack("elbow_l.quaternion", [0, 1], [...BENT, ...BENT]),
  new THREE.VectorKeyframeTrack("wrist_l.position", [0, 1], [0, -0.4, 0, 0, -0.4, 0]),
]);

void test("a clip plays as an action that ends, and as the base", async () => {
  const { creature, pass, joint } = await start(biped, { clips: [salute] });
  const saluting = (): boolean =>
    joint("elbow_l").quaternion.angleTo(BENT) < 0.02 &&
    Math.abs(joint("wrist_l").position.y + 0.4) < 0.01;
  const ended: number[] = [];
  creature.addEventListener("finished", ({ slot }) => ended.push(slot));
  creature.play("salute", { slot: 2, mask: { joints: ["elbow_l"] } });
  pass(0.5);
  assert.ok(saluting());
  pass(1.5);
  assert.ok(!saluting());
  assert.deepEqual(ended, [2]);
  creature.walkBy(["salute"]);
  pass(2);
  assert.ok(saluting());
});

void test("over a mixer, its pose is kept and the feet find the ground", async () => {
  const { creature, model, pass, joint } = await start(biped, { clips: [salute], overMixer: true });
  const mixer = new THREE.AnimationMixer(model);
  mixer.clipAction(salute).play();
  const play = (seconds: number): void => pass(seconds, 0, () => mixer.update(DT));
  play(1);
  const level = poseOf(creature);
  const ankles = (): number[] => creature.feet.map((foot) => placeOf(foot).y);
  // Sideways, with one foot on the first stair.
  model.rotation.y = Math.PI / 2;
  model.position.z = 1;
  creature.teleport();
  play(2);
  assert.ok(joint("elbow_l").quaternion.angleTo(BENT) < 0.02);
  assert.ok(
    Math.abs(Math.max(...ankles()) - Math.min(...ankles()) - 0.06) < 0.005,
    String(ankles()),
  );
  // The mixer never writes the legs, so a pose that was fed back would leave a knee bent.
  model.position.z = -3;
  creature.teleport();
  play(3);
  const knee = creature.joints.indexOf(joint("knee_r")) - 1;
  const was = new THREE.Quaternion().fromArray(level, 10 * knee + 3);
  assert.ok(joint("knee_r").quaternion.angleTo(was) < 0.05);
});

void test("a spec is followed, and stretchy legs are scaled", async () => {
  const spec = JSON.parse(readFileSync("../assets/creatures/duck.json", "utf8")) as object;
  const { pass, joint } = await start(duck, { spec });
  const lengths: number[] = [];
  pass(2, -0.4, () => lengths.push(joint("leg_l").scale.y));
  assert.ok(Math.max(...lengths) - Math.min(...lengths) > 0.1);
});

void test("rigid parts walk without a skin, and are not their own ground", async () => {
  const box = (
    parent: THREE.Object3D,
    x: number,
    y: number,
    z: number,
    size: number[],
  ): THREE.Mesh => {
    const part = new THREE.Mesh(new THREE.BoxGeometry(...size).translate(0, -size[1]! / 2, 0));
    part.position.set(x, y, z);
    parent.add(part);
    return part;
  };
  const model = new THREE.Group();
  const body = box(model, 0, 0.7, 0, [0.3, 0.1, 0.8]);
  for (const [x, z] of [
    [1, 1],
    [-1, 1],
    [1, -1],
    [-1, -1],
  ] as const) {
    const thigh = box(body, 0.2 * x, -0.05, 0.35 * z, [0.06, 0.3, 0.06]);
    box(box(thigh, 0, -0.3, 0.05, [0.05, 0.3, 0.05]), 0, -0.3, -0.05, [0.06, 0.05, 0.08]);
  }
  const stairs = makeStairs();
  const footfall = await Footfall.create({ ground: new THREE.Group().add(model, stairs), wasm });
  const creature = footfall.add(model);
  assert.equal(creature.rig.legs.length, 4);
  const { steps, top } = measureWalk(creature, stairs, 480, () => {
    model.position.z += 0.4 * DT;
    footfall.update(DT);
  });
  // An ankle is 0.05 above its sole.
  assert.ok(steps > 20 && Math.abs(top - 0.29) < 0.005, `${steps} steps, up to ${top}`);
});

void test("clones share a rig, even one made in mid-stride, while the memory grows", async () => {
  const { footfall, creature, model, ground, pass } = await start(hexapod);
  pass(1, -0.4);
  const before = footfall.core.heap.bytes.length;
  const crowd = Array.from({ length: 200 }, (_, i) => footfall.add(clone(model).translateX(i + 2)));
  assert.ok(crowd.every(({ rig }) => rig === creature.rig));
  assertClimbed(measureWalk(creature, ground, 270, () => pass(DT / 2, 0.8)));
  footfall.core.heap.allocate(before);
  pass(0.1, 0.4);
  assert.ok(footfall.core.heap.bytes.length > before && poseOf(creature).every(Number.isFinite));
});

void test("disposing restores a model, at any moment, and frees its memory", async () => {
  const { footfall, creature, model, pass } = await start(biped);
  const rest = poseOf(creature);
  creature.addEventListener("step", () => creature.dispose());
  pass(2, 1);
  assert.deepEqual(poseOf(creature), rest);
  assert.throws(() => creature.setStyle({}), /disposed/);
  const sizes = Array.from({ length: 8 }, (_, round) => {
    const again = footfall.add(model, { clips: [salute] });
    again.play("salute");
    if (round % 2 === 0) pass(0.05);
    again.dispose();
    return footfall.core.heap.bytes.length;
  });
  assert.ok(sizes[7]! - sizes[1]! < 500_000, "less than one copy of the skin");
  assert.throws(() => footfall.core.calls.footfall_rig_get_info(creature.rig.handle), /destroyed/);
  footfall.add(model);
  pass(0.5, 1);
  footfall.dispose();
  assert.deepEqual(poseOf(creature), rest);
  assert.throws(() => footfall.update(DT), /disposed/);
});

for (const [name, arrange] of Object.entries(ARRANGEMENTS)) {
  void test(`the loops of a model ${name} hold its feet at their speed`, async () => {
    const model = clone(hexapod.scene);
    const top = arrange(model);
    const creature = (await Footfall.create({ wasm })).add(model);
    const rest = poseOf(creature);
    const walk = creature.bakeCycles().find((cycle) => cycle.name === "walk")!;
    assert.deepEqual(poseOf(creature), rest, "baking leaves the model alone");
    creature.dispose();

    const { markers, speed_mps } = walk.userData;
    const plant = markers.find(({ type }) => type === "plant")!;
    const lift = markers.find(({ foot, type }) => foot === plant.foot && type === "lift")!;
    const stanceS = (lift.time - plant.time + walk.duration) % walk.duration;
    const mixer = new THREE.AnimationMixer(top);
    mixer.clipAction(walk).play();
    const footAt = (share: number): THREE.Vector3 => {
      mixer.setTime(plant.time + share * stanceS);
      return placeOf(model.getObjectByName(plant.foot)).add(
        new THREE.Vector3(0, 0, speed_mps * share * stanceS),
      );
    };
    const slideM = footAt(0.3).distanceTo(footAt(0.6));
    assert.ok(slideM < 0.1 * speed_mps * 0.3 * stanceS, `${slideM} m at ${speed_mps} m/s`);
  });
}

void test("loops are named, closed and freed", async () => {
  const { footfall, creature } = await start(biped);
  const cycles = creature.bakeCycles(30);
  const names = "idle walk run backward strafe_left strafe_right turn_left turn_right";
  assert.equal(cycles.map(({ name }) => name).join(" "), names);
  for (const track of cycles.flatMap(({ tracks }) => tracks)) {
    const size = track.getValueSize();
    assert.deepEqual(track.values.slice(-size), track.values.slice(0, size), track.name);
  }
  const sizes = Array.from({ length: 8 }, () => {
    creature.bakeCycles();
    return footfall.core.heap.bytes.length;
  });
  assert.equal(sizes[7], sizes[1]);
  assert.throws(() => creature.bakeCycles(0), /rate_hz/);
  creature.dispose();
  assert.throws(() => creature.bakeCycles(), /disposed/);
});

void test("misuse says its cause, and the world goes on", async () => {
  const { footfall, creature, model, pass } = await start(biped);
  const add = (options: CreatureOptions): unknown => footfall.add(clone(biped.scene), options);
  assert.throws(() => footfall.add(new THREE.Mesh(new THREE.BoxGeometry())), /no bones/);
  assert.throws(() => footfall.add(biped as never), /give its scene/);
  assert.throws(() => footfall.add(biped.scene.clone()), /SkeletonUtils.clone/);
  assert.throws(() => footfall.add(model), /already/);
  assert.throws(() => add({ spec: { head: "haed" } }), /did you mean "head"/);
  assert.throws(() => add({ spec: { omit: ["BODY_PART_LEGS"] }, steered: true }), /with legs/);
  assert.throws(() => footfall.setGround(new THREE.Group()), /no triangles/);
  const vast = new THREE.InstancedMesh(new THREE.SphereGeometry(), undefined, 10_000);
  assert.throws(() => footfall.setGround(vast), /the limit is 4000000/);
  const batch = new THREE.BatchedMesh(1, 24, 36);
  batch.addInstance(batch.addGeometry(new THREE.BoxGeometry()));
  assert.throws(() => footfall.setGround(batch), /BatchedMesh/);
  assert.throws(() => footfall.update(NaN), /elapsedS/);
  assert.throws(() => creature.steer({ x: 1, y: 0, z: 0 }), /steered: true/);
  assert.throws(() => creature.hold("hand", {}), /no control "hand"/);
  assert.throws(() => creature.play("dance"), /no clip "dance"/);

  const errors: string[] = [];
  creature.addEventListener("error", ({ error }) => errors.push(error.message));
  const refusal = (spoil: () => unknown): string => {
    spoil();
    footfall.update(DT);
    return errors.splice(0).join("\n");
  };
  assert.match(
    refusal(() => model.position.setX(NaN)),
    /not finite/,
  );
  assert.equal(
    refusal(() => model.position.setX(0)),
    "",
  );
  assert.match(
    refusal(() => model.scale.setScalar(1e5)),
    /^[^\n]*scale[^\n]*$/,
  );
  assert.equal(
    refusal(() => model.scale.setScalar(1)),
    "",
  );
  assert.match(
    refusal(() => creature.setStyle({ height: 9 })),
    /height/,
  );
  for (const elapsedS of [0, 1e-6, 3600]) footfall.update(elapsedS);
  pass(1, -1);
  assert.ok(errors.length === 0 && poseOf(creature).every(Number.isFinite));
});
