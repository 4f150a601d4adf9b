// The three.js adapter's moves beyond walking, in Node.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { type Creature, type CreatureOptions, Footfall } from "../../src/package/index.js";
import { bake, load, readWasm } from "./support.js";

const DT = 1 / 60;
const WALL_Z = 4;
const wasm = await WebAssembly.compile(readWasm());
const hexapod = (await load(bake("hexapod"))).scene;
const quadruped = (await load(bake("quadruped"))).scene;

const placeOf = (node: THREE.Object3D | undefined): THREE.Vector3 =>
  node!.getWorldPosition(new THREE.Vector3());
const upOf = (model: THREE.Object3D): THREE.Vector3 =>
  new THREE.Vector3(0, 1, 0).applyQuaternion(model.quaternion);

/** A floor, and a wall ahead. */
function makeRoom(): THREE.Group {
  const floor = new THREE.BoxGeometry(40, 1, 40).translate(0, -0.5, 0);
  const wall = new THREE.BoxGeometry(40, 40, 1).translate(0, 19, WALL_Z + 0.5);
  return new THREE.Group().add(new THREE.Mesh(floor), new THREE.Mesh(wall));
}

/** A chain of boxes that lies along Z, with its head in front. */
function makeSnake(): THREE.Object3D {
  const model = new THREE.Group();
  const link = (parent: THREE.Object3D, name: string, z: number): THREE.Object3D => {
    const part = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(0.08, 0.08, 0.15)), { name });
    parent.add(part.translateZ(z));
    return part;
  };
  let last = link(model, "body", 0).translateY(0.04);
  link(link(last, "neck", 0.15), "head", 0.15);
  for (let i = 1; i <= 8; i++) last = link(last, `tail_${i}`, -0.15);
  return model;
}

interface Scene {
  model: THREE.Object3D;
  creature: Creature;
  errors: string[];
  pass: (seconds: number, each?: (timeS: number) => void) => void;
}

async function start(source: THREE.Object3D, options?: CreatureOptions, unit = 1): Promise<Scene> {
  const [ground, model] = [makeRoom(), clone(source)];
  for (const each of [ground, model]) each.scale.setScalar(unit);
  const footfall = await Footfall.create({ ground, wasm, metresPerUnit: 1 / unit });
  const creature = footfall.add(model, options);
  const errors: string[] = [];
  creature.addEventListener("error", ({ error }) => errors.push(error.message));
  const pass: Scene["pass"] = (seconds, each) => {
    for (let frame = 1; frame <= Math.round(seconds / DT); frame++) {
      each?.(frame * DT);
      footfall.update(DT);
    }
  };
  pass(0.5);
  return { model, creature, errors, pass };
}

function assertHoldsTheWall({ creature, errors }: Scene): void {
  const planted = creature.feet.filter((_, leg) => creature.isPlanted(leg)).map(placeOf);
  const onWall = planted.every(({ y, z }) => y > 0.3 && Math.abs(z - WALL_Z) < 0.02);
  assert.ok(planted.length >= 3 && onWall, JSON.stringify(planted));
  assert.deepEqual(errors, []);
}

void test("a posture holds when the model is resized, until it is told to stand", async () => {
  const { creature, model, pass } = await start(quadruped);
  const head = (): number => placeOf(model.getObjectByName("head")).y / model.scale.x;
  const standing = head();
  for (const posture of ["sleep", "collapse"] as const) {
    creature.setPosture(posture);
    pass(4);
    assert.ok(head() < 0.5 * standing, posture);
    model.scale.multiplyScalar(0.8);
    pass(4);
    assert.ok(head() < 0.5 * standing, `${posture}, resized`);
    creature.setPosture("stand");
    pass(5);
    assert.ok(head() > 0.9 * standing, `up from ${posture}`);
  }
  assert.throws(() => creature.setPosture("kneel" as never), /no posture "kneel"/);
});

void test("the mouth follows an object, and the head rises again", async () => {
  const { creature, model, pass } = await start(quadruped, {}, 100);
  const head = (): THREE.Vector3 => placeOf(model.getObjectByName("head"));
  const raised = head();
  const food = new THREE.Object3D();
  creature.mouthAt(food);
  for (const x of [15, -15]) {
    food.position.set(x, 0, raised.z + 10);
    pass(3);
    assert.ok(head().y < 0.5 * raised.y && head().x * x > 0, JSON.stringify(head()));
  }
  creature.mouthAt(null);
  pass(3);
  assert.ok(head().y > 0.9 * raised.y);
});

void test("a steered body leaps to its mark, in the scene's units", async () => {
  const { creature, model, errors, pass } = await start(quadruped, { steered: true }, 100);
  const landing = { x: 0, y: 0, z: 200 };
  let top = 0;
  creature.leap(landing);
  pass(3, () => (top = Math.max(top, model.position.y)));
  assert.ok(top > 10 && model.position.distanceTo(landing) < 20, JSON.stringify(model.position));
  assert.deepEqual(errors, []);
});

void test("a placed body leaves the ground between the times of its leap", async () => {
  const { creature, model, errors, pass } = await start(quadruped);
  const landing = { x: 0, y: 0, z: 1.2 };
  assert.throws(() => creature.leap(landing), /landsInS/);
  creature.leap(landing, { takesOffInS: 0.4, landsInS: 1 });
  pass(0.3, () => (model.position.y = 0.1));
  assert.ok(model.position.y < 1e-4, "it gathers on the ground");
  pass(0.1);
  const fly = (timeS: number): unknown =>
    model.position.set(0, 4.9 * timeS * (0.6 - timeS), 2 * timeS);
  pass(0.3, fly);
  assert.ok(model.position.y > 0.4 && creature.feet.every((foot) => placeOf(foot).y > 0.3));
  pass(0.3, (timeS) => fly(0.3 + timeS));
  pass(1, () => (model.position.y = 0.1));
  assert.ok(model.position.y < 1e-4 && creature.feet.every((_, leg) => creature.isPlanted(leg)));

  creature.leap(landing, { landsInS: 1000 });
  pass(0.1, () => (model.position.y = 0.1));
  assert.match(errors.join(), /lands_in_s/);
  assert.ok(model.position.y < 1e-4, "a refused leap leaves it on the ground");
});

void test("a placed body that clings leans as its model does, and no other", async () => {
  const scene = await start(hexapod);
  const { creature, model, pass } = scene;
  creature.setClings(true);
  model.position.set(0, 2, WALL_Z);
  model.rotateX(-Math.PI / 2).rotateY(0.6);
  creature.teleport();
  pass(3, () => model.translateZ(0.3 * DT));
  assertHoldsTheWall(scene);
  assert.ok(model.position.y > 2.7);

  creature.setClings(false);
  model.position.z = 0;
  creature.teleport();
  pass(2);
  assert.ok(model.position.y < 1e-4 && creature.feet.every((foot) => placeOf(foot).y < 0.02));
});

void test("a steered body climbs a wall with its model, and drops when it lets go", async () => {
  const scene = await start(hexapod, { steered: true });
  const { creature, model, pass } = scene;
  creature.setClings(true);
  creature.steer({ x: 0, y: 0, z: 0.5 });
  pass(14);
  assertHoldsTheWall(scene);
  assert.ok(model.position.y > 1.5 && upOf(model).z < -0.99, JSON.stringify(model.position));

  creature.steer({ x: 0, y: 0, z: 0 });
  pass(1);
  creature.setClings(false);
  const height = model.position.y;
  pass(0.1);
  assert.ok(model.position.y > height - 0.6 && upOf(model).y < 0.9, "it falls, and does not jump");
  pass(4);
  assert.ok(Math.abs(model.position.y) < 0.05 && upOf(model).y > 0.9999);
});

void test("a snake is steered, and says why it cannot sit, cling or leap", async () => {
  const { creature, model, errors, pass } = await start(makeSnake(), { steered: true });
  assert.equal(creature.rig.legs.length, 0);
  creature.steer({ x: 0, y: 0, z: 0.3 });
  const asks = {
    posture: () => creature.setPosture("sit"),
    clings: () => creature.setClings(true),
    leap: () => creature.leap({ x: 0, y: 0, z: 1 }),
  };
  for (const [field, ask] of [...Object.entries(asks), ...Object.entries(asks)]) {
    ask();
    pass(1);
    assert.match(errors.splice(0).join("\n"), new RegExp(`^.*${field}: a body without legs.*$`));
  }
  assert.ok(Math.abs(model.position.z - 1.8) < 0.3, String(model.position.z));
});

void test("a mouth that is refused is refused once", async () => {
  const { creature, errors, pass } = await start(quadruped);
  creature.mouthAt({ x: NaN, y: 0, z: 0 });
  pass(0.5);
  assert.match(errors.join("\n"), /^.*mouth_at.*$/);
});
