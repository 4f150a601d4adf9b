// Rods and rings between places in the world, drawn afresh for each picture.
import * as THREE from "three";
import type { Origin } from "./origin.js";
import { Stamps, along } from "./stamps.js";

const ROD_RADIUS_LEGS = 0.007;

export class Lines extends THREE.Group {
  private readonly rods: Stamps;
  private readonly rings: Stamps;

  constructor(
    private readonly origin: Origin,
    material: THREE.Material,
  ) {
    super();
    const rod = new THREE.CylinderGeometry(1, 1, 1, 6).translate(0, 0.5, 0);
    const ring = new THREE.TorusGeometry(1, 0.1, 5, 20).rotateX(Math.PI / 2);
    this.rods = new Stamps(rod, material, 4096);
    this.rings = new Stamps(ring, material, 4096);
    this.add(this.rods, this.rings);
  }

  erase(): void {
    this.rods.erase();
    this.rings.erase();
  }

  /** As thick as suits a creature with legs of that length. */
  rod(fromM: THREE.Vector3, toM: THREE.Vector3, legM: number, ink: THREE.Color): void {
    const span = toM.clone().sub(fromM);
    const size = new THREE.Vector3(ROD_RADIUS_LEGS * legM, span.length(), ROD_RADIUS_LEGS * legM);
    this.rods.stamp(this.origin.scene(fromM), along(span.normalize()), size, ink);
  }

  ring(atM: THREE.Vector3, up: THREE.Vector3, radiusM: number, ink: THREE.Color): void {
    const size = new THREE.Vector3().setScalar(radiusM);
    this.rings.stamp(this.origin.scene(atM), along(up), size, ink);
  }
}

/** For what lies inside a body, and must show through it. */
export function throughEverything(): THREE.Material {
  return new THREE.MeshBasicMaterial({ toneMapped: false, depthTest: false, transparent: true });
}
