// The world's stimuli, which have a place and no shape, drawn as butterflies.
import * as THREE from "three";
import type { Snapshot } from "../../client/index.js";
import type { Origin } from "./origin.js";
import { Stamps } from "./stamps.js";

const WING_LEGS = 0.13;
const BEATS_PER_S = 3;
const HUES = [0xffd23f, 0x58b4ff, 0xff7f66, 0xffffff].map((hex) => new THREE.Color(hex));

function wing(): THREE.BufferGeometry {
  const outline = new THREE.Shape()
    .bezierCurveTo(0.4, 1.2, 1.5, 0.9, 0.7, 0)
    .bezierCurveTo(1.1, -0.7, 0.3, -0.9, 0, 0);
  return new THREE.ShapeGeometry(outline, 6).rotateX(Math.PI / 2);
}

export class Lures extends Stamps {
  constructor(private readonly origin: Origin) {
    super(wing(), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }), 2 * 4096);
    this.castShadow = true;
  }

  /** `before` is a moment earlier, and shows which way each is going. */
  show(now: Snapshot, before: Snapshot, legM: number): void {
    this.erase();
    const size = new THREE.Vector3().setScalar(WING_LEGS * legM);
    for (const [id, placeM] of now.stimuli) {
      const way = placeM.clone().sub(before.stimuli.get(id) ?? placeM);
      const kind = Number(id % BigInt(HUES.length));
      const raised = 0.6 + 0.7 * Math.sin(2 * Math.PI * BEATS_PER_S * now.timeS + kind);
      for (const roll of [raised, Math.PI - raised]) {
        const euler = new THREE.Euler(-0.4, Math.atan2(way.x, way.z), roll, "YXZ");
        const turn = new THREE.Quaternion().setFromEuler(euler);
        this.stamp(this.origin.scene(placeM), turn, size, HUES[kind] ?? new THREE.Color());
      }
    }
  }
}
