// What creatures have in mind: their probes, footholds and gaze.
import * as THREE from "three";
import { type Snapshot, type Timeline, toVector } from "../../client/index.js";
import type { Foothold, Gaze } from "../../generated/footfall/v1/frame_pb.js";
import type { Probe } from "../../generated/footfall/v1/tick_pb.js";
import type { Origin } from "./origin.js";
import { Stamps, along } from "./stamps.js";

export interface OverlayChoice {
  probes: boolean;
  footholds: boolean;
  gaze: boolean;
}

const PROBE_LASTS_S = 0.3; // A probe belongs to one tick, which is too short to see.
const PROBE = new THREE.Color(0x1d7fe0);
const GAZE = new THREE.Color(0xffe14d);
const PLANTED = new THREE.Color(0xffffff);
const AWAITED = new THREE.Color(0xff5a1f);

export class Overlays extends THREE.Group {
  private readonly ink = new THREE.MeshBasicMaterial({ toneMapped: false });
  private readonly rods = new Stamps(
    new THREE.CylinderGeometry(1, 1, 1, 6).translate(0, 0.5, 0),
    this.ink,
    4096,
  );
  private readonly rings = new Stamps(
    new THREE.TorusGeometry(1, 0.1, 5, 20).rotateX(Math.PI / 2),
    this.ink,
    4096,
  );

  constructor(private readonly origin: Origin) {
    super();
    this.add(this.rods, this.rings);
  }

  show(timeline: Timeline, now: Snapshot, choice: OverlayChoice): void {
    this.rods.erase();
    this.rings.erase();
    const legOf = (creature: bigint): number => {
      const pose = now.poses.get(creature);
      return pose ? pose.rig.legLength * pose.scale : 0;
    };
    for (const { creature, footholds, gaze } of now.overlays) {
      if (choice.gaze && gaze) this.drawGaze(gaze, legOf(creature));
      if (choice.footholds) for (const hold of footholds) this.drawFoothold(hold, legOf(creature));
    }
    if (!choice.probes) return;
    for (const { timeS, overlays } of timeline.covering(now.timeS - PROBE_LASTS_S, now.timeS)) {
      const freshness = 1 - (now.timeS - timeS) / PROBE_LASTS_S;
      if (freshness <= 0 || freshness > 1) continue;
      for (const probe of overlays.flatMap(({ probes }) => probes)) {
        this.drawProbe(probe, freshness * legOf(probe.creature));
      }
    }
  }

  private drawRod(fromM: THREE.Vector3, span: THREE.Vector3, legM: number, ink: THREE.Color): void {
    const size = new THREE.Vector3(0.007 * legM, span.length(), 0.007 * legM);
    this.rods.stamp(this.origin.scene(fromM), along(span.normalize()), size, ink);
  }

  private drawRing(atM: THREE.Vector3, up: THREE.Vector3, radiusM: number, ink: THREE.Color): void {
    const size = new THREE.Vector3().setScalar(radiusM);
    this.rings.stamp(this.origin.scene(atM), along(up), size, ink);
  }

  private drawGaze({ eyeM, targetM }: Gaze, legM: number): void {
    this.drawRod(toVector(eyeM), toVector(targetM).sub(toVector(eyeM)), legM, GAZE);
  }

  private drawFoothold({ positionM, normal, planted }: Foothold, legM: number): void {
    this.drawRing(toVector(positionM), toVector(normal), 0.13 * legM, planted ? PLANTED : AWAITED);
  }

  private drawProbe({ originM, direction, lengthM, radiusM }: Probe, legM: number): void {
    this.drawRod(toVector(originM), toVector(direction).multiplyScalar(lengthM), legM, PROBE);
    this.drawRing(toVector(originM), toVector(direction), radiusM, PROBE);
  }
}
