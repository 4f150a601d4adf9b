// Times rigging, and a frame against three.js's AnimationMixer. Run it with tests/bench/web.
import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { Footfall } from "../../src/package/index.js";
import { makeTerrain } from "../../src/playground/terrain.js";
import { bake, load, readWasm } from "./support.js";

const DT = 1 / 60;
const ROUNDS = 15;
const wasm = await WebAssembly.compile(readWasm());
const gltf = await load(process.argv[3] ?? bake("quadruped", 2, 1));
const clip = gltf.animations.find(({ name }) => /walk/i.test(name)) ?? gltf.animations[0];
if (!clip) throw new Error("the model has no clip for the mixer to play");

function timeMs(work: () => unknown): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

/** Each goes round a circle of its own, at 1 m/s. */
function makeCrowd(count: number, scale: number): [THREE.Object3D[], () => void] {
  const models = Array.from({ length: count }, (_, i) => {
    const model = clone(gltf.scene);
    model.position.set(1.6 * (i % 23) - 18, 0, 1.6 * Math.floor(i / 23) - 18);
    model.scale.setScalar(scale);
    return model;
  });
  return [models, () => models.forEach((model) => model.rotateY(DT / 3).translateZ(DT))];
}

async function compareFrames(count: number, scale: number): Promise<void> {
  const footfall = await Footfall.create({ ground: makeTerrain(), wasm });
  const [walking, move] = makeCrowd(count, scale);
  for (const model of walking) footfall.add(model);
  const [playing] = makeCrowd(count, scale);
  const mixers = playing.map((model) => new THREE.AnimationMixer(model));
  for (const mixer of mixers) mixer.clipAction(clip!).play().time = Math.random() * clip!.duration;
  const frames = Math.max(20, 1000 / count);
  const jobs = [
    () => footfall.update(DT),
    () => mixers.forEach((mixer) => mixer.update(DT)),
    () => playing.forEach((model) => model.updateMatrixWorld()),
  ];
  const rounds = Array.from({ length: ROUNDS }, () =>
    jobs.map((job, index) => {
      let sumMs = 0;
      for (let frame = 0; frame < frames; frame++) {
        if (index === 0) move();
        sumMs += timeMs(job);
      }
      return sumMs / frames;
    }),
  );
  const [ours = 0, mixer = 0, matrices = 0] = jobs.map(
    (_, index) => rounds.map((round) => round[index]!).sort((a, b) => a - b)[ROUNDS >> 1],
  );
  const columns = [ours, mixer, ours / mixer, matrices].map((value) =>
    value.toFixed(3).padStart(11),
  );
  console.log(String(count).padStart(9), ...columns);
}

const footfall = await Footfall.create({ wasm });
const [first, second] = [clone(gltf.scene), clone(gltf.scene)];
const firstMs = timeMs(() => footfall.add(first));
const cloneMs = timeMs(() => footfall.add(second));
const { rig } = footfall.add(clone(gltf.scene));
console.log(`Rigging ${rig.jointNames.length - 1} joints: ${firstMs.toFixed(0)} ms`);
console.log(`Adding a clone: ${cloneMs.toFixed(1)} ms`);
console.log("creatures Footfall ms    mixer ms       ratio matrices ms");
for (const count of [1, 500]) await compareFrames(count, 0.7 / rig.legLength);
