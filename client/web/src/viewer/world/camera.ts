// A camera that orbits the creature that it follows.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Origin } from "./origin.js";

const HALF_LIFE_S = 0.15;
const FIRST_OFFSET = new THREE.Vector3(2.2, 1.3, 5.2); // In sizes of the creature.
const LEAP_SIZES = 60; // Further than this, it jumps and does not glide.

export class FollowCamera extends THREE.PerspectiveCamera {
  /** What it looks at, in the world. */
  readonly focusM = new THREE.Vector3();
  private readonly orbit: OrbitControls;
  private sizeM = 1;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly origin: Origin,
  ) {
    super(38);
    this.position.copy(FIRST_OFFSET);
    this.orbit = new OrbitControls(this, canvas);
    this.orbit.enablePan = false;
    this.orbit.maxPolarAngle = 0.5 * Math.PI;
  }

  /** While the mouse drags something else. */
  set locked(locked: boolean) {
    this.orbit.enabled = !locked;
  }

  get distanceM(): number {
    return this.orbit.getDistance();
  }

  /** The way that it looks, about +Y from +Z towards +X. */
  get yawRad(): number {
    return this.orbit.getAzimuthalAngle() + Math.PI;
  }

  follow(goalM: THREE.Vector3, sizeM: number, elapsedS: number): void {
    const leaps = this.focusM.distanceTo(goalM) > LEAP_SIZES * sizeM;
    const share = leaps ? 1 : 1 - 0.5 ** (elapsedS / HALF_LIFE_S);
    const growth = (sizeM / this.sizeM) ** share;
    this.sizeM *= growth;
    this.origin.keepNear(this.focusM.lerp(goalM, share));

    this.position.sub(this.orbit.target).multiplyScalar(growth);
    this.position.add(this.orbit.target.copy(this.origin.scene(this.focusM)));
    this.orbit.minDistance = this.sizeM;
    this.orbit.maxDistance = 60 * this.sizeM;
    this.orbit.update();
    this.zoom = Math.min(this.aspect, 1); // A long body still fits an upright window.
    this.near = this.distanceM / 20;
    this.far = this.distanceM * 40 + 100 * this.sizeM;
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }
}
