import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Creature } from "../three/creature.js";
import type { Footfall } from "../three/footfall.js";
import { type LoadedModel, disposeCopy } from "./files.js";
import { LEG_M, RANGE_M } from "./terrain.js";

const RUN_MPS = 3.2;
const TOUR = [
  [0, 10],
  [6, 11],
  [9, 3],
  [5, -5],
  [0, -2],
] as const;
const ARRIVED_M = 1.2;

/** The one creature of the playground, scaled to suit the ground. */
export class Walker {
  /** Each spec has a new one, on a new copy of the model. */
  creature: Creature;
  /** The last that the core accepted. */
  spec: object | undefined;
  /** The middle of its body, above the ground under it. */
  readonly centre = new THREE.Vector3();
  /** Of a ball that holds it. */
  readonly radiusM: number;
  private readonly atRest: THREE.Object3D;
  private readonly centreInCarrier: THREE.Vector3;
  private readonly velocity = new THREE.Vector3();
  private readonly measuredMps = new THREE.Vector3();
  private stop = 0;

  constructor(
    private readonly footfall: Footfall,
    private readonly parent: THREE.Object3D,
    { scene, spec }: LoadedModel,
  ) {
    this.atRest = clone(scene);
    this.spec = spec;
    const carrier = this.copyModel();
    this.creature = footfall.add(carrier, { spec, steered: true });
    const scale = LEG_M / this.creature.rig.legLength;
    const bounds = new THREE.Box3().setFromObject(carrier, true);
    const ball = bounds.getBoundingSphere(new THREE.Sphere());
    this.centreInCarrier = ball.center;
    this.radiusM = THREE.MathUtils.clamp(ball.radius * scale, LEG_M, 8 * LEG_M);
    carrier.scale.setScalar(scale);
    carrier.position.copy(ball.center).multiplyScalar(-scale).setY(0);
    parent.add(carrier);
    this.locate(0);
  }

  /** At rest, at its own size, in a group that can be moved. */
  copyModel(): THREE.Object3D {
    return new THREE.Group().add(clone(this.atRest));
  }

  /** Walks on by another spec, at the same place and speed. One that throws changes nothing. */
  rebuild(spec: object): void {
    const { footfall, creature: old } = this;
    const carrier = this.copyModel();
    const creature = footfall.add(carrier, { spec, steered: true });
    this.parent.add(carrier.copy(old.model, false));
    creature.shove(this.momentum());
    this.dispose();
    this.creature = creature;
    this.spec = spec;
  }

  /** Call it after each update, with the time that has passed. */
  locate(elapsedS: number): void {
    const centre = this.creature.model.localToWorld(this.centreInCarrier.clone());
    if (elapsedS > 0) {
      this.measuredMps.subVectors(centre, this.centre).setY(0).divideScalar(elapsedS);
    }
    this.centre.copy(centre);
  }

  /** The height at which it stands. */
  groundY(): number {
    const { model, rig } = this.creature;
    return model.localToWorld(new THREE.Vector3().setFromMatrixPosition(rig.rootToModel)).y;
  }

  /** The push towards the next stop of a round trip over the stairs and the hills. */
  tour(speedMps: number, push: THREE.Vector3): THREE.Vector3 {
    const [x, z] = TOUR[this.stop % TOUR.length]!;
    const arrivedM = ARRIVED_M * Math.max(1, speedMps / 2);
    if (push.set(x - this.centre.x, 0, z - this.centre.z).length() < arrivedM) this.stop++;
    return push.setLength(Math.sqrt(speedMps / RUN_MPS));
  }

  /** A push of length 1 is a run. */
  steer(push: THREE.Vector3): void {
    const { velocity } = this;
    const outward = velocity.copy(this.centre).setY(0);
    if (outward.length() > RANGE_M && outward.dot(push) > 0) push.projectOnPlane(outward);
    this.creature.steer(velocity.copy(push).multiplyScalar(RUN_MPS * push.length()));
  }

  dispose(): void {
    this.creature.dispose();
    disposeCopy(this.creature.model);
  }

  private momentum(): THREE.Vector3 {
    const { model, rig } = this.creature;
    const { physics } = rig.spec as { physics: { mass_kg: number } };
    return this.measuredMps.clone().multiplyScalar(physics.mass_kg * model.scale.x ** 3);
  }
}
