// A user's program, which is copied into an empty project that has the package installed.
import { Footfall } from "@footfall/web";
import { Timeline, create, v1 } from "@footfall/web/client";
import { Core } from "@footfall/web/core";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { makeStairs, measureWalk } from "./feet.js";

const gltf = await new GLTFLoader().loadAsync("hexapod.glb");
const ground = makeStairs();

const footfall = await Footfall.create({ ground });
const creature = footfall.add(gltf.scene);
const walk = measureWalk(creature, ground, 480, () => {
  gltf.scene.position.z += 0.4 / 60;
  footfall.update(1 / 60);
});

// Drawn alone, from beside where it has got to.
const renderer = new THREE.WebGLRenderer();
const camera = new THREE.PerspectiveCamera();
camera.position.set(2, 0.5, 3.2);
camera.lookAt(0, 0.5, 3.2);
renderer.render(new THREE.Scene().add(gltf.scene), camera);

export function misuse(): void {
  // @ts-expect-error There is no such gait.
  creature.setStyle({ gait: "moonwalk" });
  // @ts-expect-error A step has no slot.
  creature.addEventListener("step", (step) => void step.slot);
  // @ts-expect-error An id is a bigint.
  footfall.core.calls.footfall_world_spawn(footfall.worldHandle, { creature: 1 });
  // @ts-expect-error A message has only its own fields.
  create(v1.IntentSchema, { speed: 1 });
}

const report = {
  walk,
  triangles: renderer.info.render.triangles,
  version: (await Core.load()).calls.footfall_version(),
  client: [typeof Timeline, create(v1.IntentSchema).$typeName],
};
export type Report = typeof report;
document.body.append(
  Object.assign(document.createElement("pre"), { textContent: JSON.stringify(report) }),
);
