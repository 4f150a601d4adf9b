// Measures a walk on three.js's own bones and meshes, for a creature whose feet are points.
import type { Creature, FootEvent } from "@footfall/web";
import * as THREE from "three";

export interface Walk {
  steps: number;
  /** The farthest that a foot went while it was planted. */
  slide: number;
  /** The farthest that a foot's bone landed from the ground, up or down. */
  gap: number;
  /** The highest that a foot was planted. */
  top: number;
}

/** A floor, and from z = 1 four stairs. */
export function makeStairs(): THREE.Group {
  const stairs = new THREE.Group();
  for (let step = 0; step <= 4; step++) {
    const slab = new THREE.Mesh(new THREE.BoxGeometry(40, 0.06, 40));
    slab.position.set(0, 0.06 * step - 0.03, step === 0 ? 0 : 20.6 + 0.4 * step);
    stairs.add(slab);
  }
  return stairs;
}

/** `frame` moves the creature and updates it. */
export function measureWalk(
  creature: Creature,
  ground: THREE.Object3D,
  frames: number,
  frame: () => void,
): Walk {
  const walk = { steps: 0, slide: 0, gap: 0, top: -Infinity };
  // Where each foot landed, and the point of its bone that was there, about which it then turns.
  const plants = new Map<number, { place: THREE.Vector3; onBone: THREE.Vector3 }>();
  const ray = new THREE.Raycaster(undefined, new THREE.Vector3(0, -1, 0));
  const onStep = ({ leg, foot, position }: FootEvent): void => {
    const bone = foot.getWorldPosition(new THREE.Vector3());
    ray.ray.origin.copy(bone).setY(bone.y + 1000);
    const below = ray.intersectObject(ground)[0]?.point.y ?? Infinity;
    walk.steps++;
    walk.gap = Math.max(walk.gap, Math.abs(bone.y - below));
    walk.top = Math.max(walk.top, bone.y);
    plants.set(leg, { place: position, onBone: foot.worldToLocal(position.clone()) });
  };
  creature.addEventListener("step", onStep);
  ground.updateMatrixWorld();
  for (let i = 0; i < frames; i++) {
    frame();
    for (const [leg, { place, onBone }] of plants) {
      const now = creature.feet[leg]!.localToWorld(onBone.clone());
      if (creature.isPlanted(leg)) walk.slide = Math.max(walk.slide, now.distanceTo(place));
      else plants.delete(leg);
    }
  }
  creature.removeEventListener("step", onStep);
  return walk;
}
