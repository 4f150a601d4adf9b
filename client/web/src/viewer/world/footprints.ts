// A fading print for each plant, of the size of the sole that made it.
import * as THREE from "three";
import { type Snapshot, type Timeline, toQuaternion, toVector } from "../../client/index.js";
import { type Event, EventType } from "../../generated/footfall/v1/tick_pb.js";
import type { Origin } from "./origin.js";
import { Stamps, UP, along } from "./stamps.js";

const LASTS_S = 12;
const LEAST_RADIUS_LEGS = 0.05; // A point foot leaves a mark too.
const SHADE = new THREE.Color(0.42, 0.4, 0.36);
const UNMARKED = new THREE.Color(1, 1, 1);

export class Footprints extends Stamps {
  constructor(private readonly origin: Origin) {
    const darkening = new THREE.MeshBasicMaterial({
      blending: THREE.MultiplyBlending,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      fog: false,
    });
    super(new THREE.CircleGeometry(1, 14).rotateX(-Math.PI / 2), darkening, 4096);
  }

  show(timeline: Timeline, now: Snapshot): void {
    this.erase();
    const newestFirst = timeline.eventsBetween(now.timeS - LASTS_S, now.timeS).reverse();
    for (const event of newestFirst) if (event.type === EventType.PLANT) this.print(event, now);
  }

  private print(event: Event, now: Snapshot): void {
    const pose = now.poses.get(event.creature);
    const sole = pose?.rig.soles[event.leg ?? -1];
    if (!pose || !sole) return;
    const least = LEAST_RADIUS_LEGS * pose.rig.legLength;
    const halfLength = toVector(sole.toe).distanceTo(toVector(sole.heel)) / 2;
    const size = new THREE.Vector3(sole.halfWidth, 0, halfLength).clampScalar(least, Infinity);

    const normal = toVector(event.normal);
    const place = toVector(event.positionM).addScaledVector(normal, 0.15 * least * pose.scale);
    const turn = along(normal).multiply(new THREE.Quaternion().setFromAxisAngle(UP, event.yawRad));
    const platform = now.platforms.find(({ id }) => id === event.platform);
    if (platform) {
      const rotation = toQuaternion(platform.rotation);
      place.applyQuaternion(rotation).add(toVector(platform.positionM));
      turn.premultiply(rotation);
    }
    const shade = SHADE.clone().lerp(UNMARKED, (now.timeS - event.timeS) / LASTS_S);
    this.stamp(this.origin.scene(place), turn, size.multiplyScalar(pose.scale), shade);
  }
}
