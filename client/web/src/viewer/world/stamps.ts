// Many copies of one shape, placed afresh for each picture.
import * as THREE from "three";
import type { Root } from "../../client/index.js";

export const UP = new THREE.Vector3(0, 1, 0);

/** Away from what a creature stands on. */
export function upOf({ tilt }: Root): THREE.Vector3 {
  return UP.clone().applyQuaternion(tilt);
}

export class Stamps extends THREE.InstancedMesh {
  private readonly scratch = new THREE.Matrix4();

  /** Copies past `capacity` are left out. */
  constructor(geometry: THREE.BufferGeometry, material: THREE.Material, capacity: number) {
    super(geometry, material, capacity);
    this.frustumCulled = false;
    this.setColorAt(0, new THREE.Color());
    this.erase();
  }

  erase(): void {
    this.count = 0;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  stamp(place: THREE.Vector3, turn: THREE.Quaternion, size: THREE.Vector3, ink: THREE.Color): void {
    if (this.count === this.instanceMatrix.count) return;
    this.setMatrixAt(this.count, this.scratch.compose(place, turn, size));
    this.setColorAt(this.count++, ink);
  }
}

/** The turn that stands a shape's +Y along a direction of unit length. */
export function along(direction: THREE.Vector3): THREE.Quaternion {
  return new THREE.Quaternion().setFromUnitVectors(UP, direction);
}
