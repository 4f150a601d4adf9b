import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { heightAt } from "./terrain.js";

const FIELD_DEG = 40;
const START = new THREE.Vector3(-0.85, 0.36, 0.3).normalize();
const CLEARANCE_M = 0.6;
const FOLLOW_PER_S = 6;

/** Orbits a point that it follows. */
export class FollowCamera {
  readonly camera = new THREE.PerspectiveCamera(FIELD_DEG, 1, 0.1, 200);
  private readonly orbit: OrbitControls;
  private readonly shift = new THREE.Vector3();
  private readonly covered = new THREE.Vector2();

  constructor(private readonly renderer: THREE.WebGLRenderer) {
    this.orbit = new OrbitControls(this.camera, renderer.domElement);
    Object.assign(this.orbit, {
      enablePan: false,
      maxPolarAngle: 1.4,
      minDistance: 1,
      maxDistance: 30,
    });
    addEventListener("resize", () => this.fitWindow());
    this.fitWindow();
  }

  /** Holds two balls that are `apartM` across the screen from each other, or else one. */
  frame(centre: THREE.Vector3, radiusM: number, apartM: number): void {
    const tangent = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const halfM = 1.1 * radiusM + 0.5;
    const distanceM = Math.max(halfM, (halfM + apartM / 2) / this.camera.aspect) / tangent;
    this.orbit.target.copy(centre);
    this.camera.position.copy(centre).addScaledVector(START, distanceM);
    this.orbit.update();
  }

  follow(centre: THREE.Vector3, elapsedS: number): void {
    this.shift.subVectors(centre, this.orbit.target);
    this.shift.multiplyScalar(1 - Math.exp(-FOLLOW_PER_S * elapsedS));
    this.orbit.target.add(this.shift);
    this.camera.position.add(this.shift);
    const { position } = this.camera;
    position.y = Math.max(position.y, heightAt(position.x, position.z) + CLEARANCE_M);
    this.orbit.update();
  }

  /** Centres the view in what is left when this many pixels are hidden at the right and below. */
  avoid(right: number, below: number): void {
    this.covered.set(right, below);
    this.fitLens();
  }

  /** From right and up on the screen, to a level direction in the world. */
  toWorld(push: THREE.Vector2, out: THREE.Vector3): THREE.Vector3 {
    const { DEFAULT_UP } = THREE.Object3D;
    return out.set(push.x, 0, -push.y).applyAxisAngle(DEFAULT_UP, this.orbit.getAzimuthalAngle());
  }

  private fitWindow(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.fitLens();
  }

  private fitLens(): void {
    const { camera, covered } = this;
    const [width, height] = [innerWidth, innerHeight];
    camera.fov = FIELD_DEG / Math.sqrt(Math.min(1, width / height));
    camera.zoom = Math.sqrt(1 - covered.x / width);
    camera.setViewOffset(width, height, covered.x / 2, covered.y / 2, width, height);
  }
}
