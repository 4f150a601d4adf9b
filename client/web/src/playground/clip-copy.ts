import * as THREE from "three";
import { surfaceAt } from "./terrain.js";
import type { Walker } from "./walker.js";

const APART_RADII = 1.7;
const CLIMB_PER_S = 12;

/** Takes out the distance that it travels, so that a clip with root motion stays on the spot. */
function onTheSpot(clip: THREE.AnimationClip): THREE.AnimationClip {
  const copy = clip.clone();
  for (const track of copy.tracks) {
    const { name, times, values } = track;
    if (!name.endsWith(".position") || times.length < 2) continue;
    // A glTF spline's key has a tangent on each side of its value.
    const size = track.getValueSize();
    const first = size === 9 ? 3 : 0;
    const last = values.length - size + first;
    const spanS = times.at(-1)! - times[0]!;
    for (let axis = 0; axis < 3; axis++) {
      const drift = (values[last + axis]! - values[first + axis]!) / spanS || 0;
      for (const [key, timeS] of times.entries()) {
        const at = key * size + first + axis;
        values[at]! -= drift * (timeS - times[0]!);
        if (size === 9) for (const tangent of [at - 3, at + 3]) values[tangent]! -= drift;
      }
    }
  }
  return copy;
}

/** The index of the plainest walk, or else of the first clip. */
export function preferredClip(names: string[]): number {
  const walks = names.filter((name) => /walk/i.test(name));
  const forwards = walks.filter((name) => !/back|left|right|strafe/i.test(name));
  const [shortest] = (forwards.length > 0 ? forwards : walks).sort((a, b) => a.length - b.length);
  return shortest === undefined ? Math.min(0, names.length - 1) : names.indexOf(shortest);
}

/** The model playing one of its own clips, untouched by Footfall, beside the creature. */
export class ClipCopy {
  readonly carrier = new THREE.Group();
  /** From the creature to the copy, and zero while that is hidden. */
  readonly offset = new THREE.Vector3();
  private readonly mixer: THREE.AnimationMixer;
  private playing: THREE.AnimationClip | undefined;
  private groundY: number | undefined;

  constructor(scene: THREE.Object3D) {
    this.carrier.add(scene);
    this.mixer = new THREE.AnimationMixer(scene);
  }

  /** With no clip, it hides. */
  play(clip: THREE.AnimationClip | undefined): void {
    this.mixer.stopAllAction();
    if (this.playing) this.mixer.uncacheClip(this.playing);
    this.playing = clip && onTheSpot(clip);
    if (this.playing) this.mixer.clipAction(this.playing).play();
    this.carrier.visible = clip !== undefined;
    this.groundY = undefined;
  }

  apartM({ radiusM }: Walker): number {
    return this.playing ? APART_RADII * radiusM : 0;
  }

  /** Keeps to that `side` of the creature, facing as it does. */
  follow(walker: Walker, side: THREE.Vector3, elapsedS: number): void {
    const { carrier, offset } = this;
    offset.copy(side).multiplyScalar(this.apartM(walker));
    if (!this.playing) return;
    const underY = surfaceAt(walker.centre.x + offset.x, walker.centre.z + offset.z);
    this.groundY = THREE.MathUtils.damp(this.groundY ?? underY, underY, CLIMB_PER_S, elapsedS);
    offset.y = this.groundY - walker.groundY();
    carrier.copy(walker.creature.model, false).position.add(offset);
    this.mixer.update(elapsedS);
  }
}
