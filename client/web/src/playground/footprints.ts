import * as THREE from "three";
import type { FootEvent } from "../three/events.js";

const KEPT = 160;
const UP = new THREE.Vector3(0, 1, 0);

export class Footprints {
  readonly mesh = new THREE.InstancedMesh(
    new THREE.CircleGeometry(0.055, 12).rotateX(-Math.PI / 2).translate(0, 0.004, 0),
    new THREE.MeshBasicMaterial({
      color: 0x2f2a1e,
      transparent: true,
      opacity: 0.3,
      depthWrite: false,
    }),
    KEPT,
  );
  steps = 0;
  private readonly print = new THREE.Object3D();

  constructor() {
    this.mesh.frustumCulled = false;
    this.clear();
  }

  clear(): void {
    this.mesh.count = this.steps = 0;
  }

  add({ position, normal }: FootEvent): void {
    this.print.position.copy(position);
    this.print.quaternion.setFromUnitVectors(UP, normal);
    this.print.updateMatrix();
    this.mesh.setMatrixAt(this.steps++ % KEPT, this.print.matrix);
    this.mesh.count = Math.min(this.steps, KEPT);
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}
