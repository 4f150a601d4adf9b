// One camera position, relative to the creature, that holds all of it in every frame.
import * as THREE from "three";
import { VIEWS, type View } from "./job.js";
import type { Player } from "./player.js";

const MARGIN = 1.16;
const DISTANCE_RADII = 6;
const MIN_RADIUS_M = 1e-3;

export class Shot {
  /** Of the ball that holds the creature. */
  readonly radiusM: number;
  readonly camera = new THREE.PerspectiveCamera();
  private readonly centre: THREE.Vector3;
  private readonly placement = new THREE.Matrix4();

  constructor(player: Player, timesS: readonly number[], view: View) {
    const points = timesS.flatMap((timeS) => {
      player.seek(timeS);
      const toCreature = player.frame().invert();
      return player.outline().map((point) => point.applyMatrix4(toCreature));
    });
    const ball = new THREE.Box3().setFromPoints(points).getBoundingSphere(new THREE.Sphere());
    this.centre = ball.center;
    this.radiusM = Math.max(ball.radius, MIN_RADIUS_M);

    const eye = new THREE.Vector3(...VIEWS[view]).setLength(DISTANCE_RADII * this.radiusM);
    this.placement.lookAt(eye, new THREE.Vector3(), this.camera.up);
    this.placement.setPosition(eye.add(this.centre));
    this.fitLens(points);
  }

  /** Moves the camera along with the creature, and returns the place that it looks at. */
  follow(frame: THREE.Matrix4): THREE.Vector3 {
    const { position, quaternion, scale } = this.camera;
    frame.clone().multiply(this.placement).decompose(position, quaternion, scale);
    return this.centre.clone().applyMatrix4(frame);
  }

  private fitLens(points: readonly THREE.Vector3[]): void {
    const toCamera = this.placement.clone().invert();
    const tangent = new THREE.Vector2().setScalar(0.25 / DISTANCE_RADII);
    for (const point of points) {
      const { x, y, z } = point.clone().applyMatrix4(toCamera);
      tangent.max(new THREE.Vector2(Math.abs(x / z), Math.abs(y / z)));
    }
    const { camera } = this;
    camera.aspect = THREE.MathUtils.clamp(tangent.x / tangent.y, 0.7, 1.6);
    const halfHeight = MARGIN * Math.max(tangent.y, tangent.x / camera.aspect);
    camera.fov = 2 * THREE.MathUtils.radToDeg(Math.atan(halfHeight));
    // A hill between the camera and the creature is cut away.
    camera.near = (DISTANCE_RADII - 4) * this.radiusM;
    camera.far = 50 * this.radiusM;
    camera.updateProjectionMatrix();
  }
}
