import * as THREE from "three";
import type { Creature } from "../three/creature.js";
import type { Footfall } from "../three/footfall.js";
import { type LoadedModel, disposeModel } from "./files.js";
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
  readonly creature: Creature;
  /** The middle of its body, above the ground under it. */
  readonly centre = new THREE.Vector3();
  /** Of a ball that holds it. */
  readonly radiusM: number;
  private readonly carrier = new THREE.Group();
  private readonly centreInCarrier: THREE.Vector3;
  private readonly velocity = new THREE.Vector3();
  private stop = 0;

  constructor(footfall: Footfall, parent: THREE.Object3D, { scene, spec }: LoadedModel) {
    const { carrier } = this;
    this.creature = footfall.add(carrier.add(scene), { spec, steered: true });
    const scale = LEG_M / this.creature.rig.legLength;
    const bounds = new THREE.Box3().setFromObject(carrier, true);
    const ball = bounds.getBoundingSphere(new THREE.Sphere());
    this.centreInCarrier = ball.center;
    this.radiusM = THREE.MathUtils.clamp(ball.radius * scale, LEG_M, 8 * LEG_M);
    carrier.scale.setScalar(scale);
    carrier.position.copy(ball.center).multiplyScalar(-scale).setY(0);
    parent.add(carrier);
    this.locate();
  }

  locate(): THREE.Vector3 {
    return this.carrier.localToWorld(this.centre.copy(this.centreInCarrier));
  }

  /** The way to the next stop of a round trip over the stairs and the hills. */
  tour(push: THREE.Vector3): THREE.Vector3 {
    const [x, z] = TOUR[this.stop % TOUR.length]!;
    if (push.set(x - this.centre.x, 0, z - this.centre.z).length() < ARRIVED_M) this.stop++;
    return push.normalize();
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
    disposeModel(this.carrier);
  }
}
