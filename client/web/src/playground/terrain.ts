// Rough ground for a creature whose legs are about LEG_M long: hills, stones and stairs.
import * as THREE from "three";

export const LEG_M = 0.7;
/** Creatures are turned back here, well before the ground ends. */
export const RANGE_M = 22;
const SIDE_M = 90;
const CELLS = 150;
const STONES = 420;
const STAIRS = { x: 0, z: 5, width: 3, rise: 0.13, tread: 0.42, count: 6, landing: 1.6 };

const { seededRandom, smoothstep } = THREE.MathUtils;

/** From 0 around the start and the stairs, to 1 in the open. */
function roughness(x: number, z: number): number {
  return smoothstep(Math.hypot(x, (z - STAIRS.z + 1) / 2), 2.6, 6);
}

/** Of the hills alone. */
export function heightAt(x: number, z: number): number {
  const hills =
    0.9 * Math.sin(0.27 * x + 1) * Math.cos(0.22 * z) + 0.35 * Math.sin(0.5 * z + 0.3 * x);
  const bumps = 0.08 * Math.sin(1.9 * x + Math.sin(1.3 * z)) * Math.sin(2.1 * z);
  return (hills + bumps) * roughness(x, z) + 7 * smoothstep(Math.hypot(x, z), RANGE_M, SIDE_M / 2);
}

/** Of the hills and the stairs, without the stones. */
export function surfaceAt(x: number, z: number): number {
  const { width, rise, tread, count, landing } = STAIRS;
  const stepsDown = Math.max(0, Math.ceil((Math.abs(z - STAIRS.z) - landing / 2) / tread));
  const onStairs = Math.abs(x - STAIRS.x) < width / 2 && stepsDown < count;
  return onStairs ? rise * (count - stepsDown) : heightAt(x, z);
}

function matte(parameters: THREE.MeshLambertMaterialParameters): THREE.Material {
  return new THREE.MeshLambertMaterial({ flatShading: true, ...parameters });
}

function makeHills(): THREE.Mesh {
  const geometry = new THREE.PlaneGeometry(SIDE_M, SIDE_M, CELLS, CELLS).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute("position");
  const colours = new Float32Array(3 * points.count);
  const [low, high, colour] = [
    new THREE.Color(0x6f9a55),
    new THREE.Color(0xb4b873),
    new THREE.Color(),
  ];
  for (let i = 0; i < points.count; i++) {
    points.setY(i, heightAt(points.getX(i), points.getZ(i)));
    const share = smoothstep(points.getY(i) + 0.5 * seededRandom(), -1, 1.8);
    colour.lerpColors(low, high, share).toArray(colours, 3 * i);
  }
  geometry.setAttribute("color", new THREE.BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  return new THREE.Mesh(geometry, matte({ vertexColors: true }));
}

function makeStones(): THREE.Mesh {
  const shape = new THREE.DodecahedronGeometry();
  const stones = new THREE.InstancedMesh(shape, matte({ color: 0xa39f96 }), STONES);
  const stone = new THREE.Object3D();
  for (let placed = 0; placed < STONES; ) {
    const [x, z] = [RANGE_M * (2 * seededRandom() - 1), RANGE_M * (2 * seededRandom() - 1)];
    if (roughness(x, z) === 0) continue;
    const size = 0.2 + 0.5 * seededRandom() ** 2;
    stone.position.set(x, heightAt(x, z), z);
    stone.rotation.y = 2 * Math.PI * seededRandom();
    stone.scale.set(size, 0.05 + 0.16 * size, size * (0.7 + 0.5 * seededRandom()));
    stone.updateMatrix();
    stones.setMatrixAt(placed++, stone.matrix);
  }
  return stones;
}

function makeStairs(): THREE.Mesh[] {
  const { x, z, width, rise, tread, count, landing } = STAIRS;
  const tones = [matte({ color: 0xd2c3a5 }), matte({ color: 0xb8a886 })];
  return Array.from({ length: count }, (_, step) => {
    const length = landing + 2 * tread * (count - 1 - step);
    const slab = new THREE.Mesh(new THREE.BoxGeometry(width, rise, length), tones[step % 2]);
    slab.position.set(x, (step + 0.5) * rise, z);
    return slab;
  });
}

export function makeTerrain(): THREE.Group {
  seededRandom(7);
  const terrain = new THREE.Group().add(makeHills(), makeStones(), ...makeStairs());
  for (const [index, part] of terrain.children.entries()) {
    part.receiveShadow = true;
    part.castShadow = index > 0;
  }
  return terrain;
}
