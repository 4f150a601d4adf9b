// WebGL works in floats, which are 8 mm apart at 100 km, so the scene is drawn around an origin.
import * as THREE from "three";

const REACH_M = 1000;

export class Origin {
  readonly worldM = new THREE.Vector3();

  /** Where a place in the world is in the scene. */
  scene(placeM: THREE.Vector3): THREE.Vector3 {
    return placeM.clone().sub(this.worldM);
  }

  keepNear(placeM: THREE.Vector3): void {
    if (placeM.distanceTo(this.worldM) < REACH_M) return;
    this.worldM.copy(placeM).divideScalar(REACH_M).round().multiplyScalar(REACH_M);
  }
}
