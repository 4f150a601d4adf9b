// What creatures have in mind: their probes, footholds, gaze and effectors.
import * as THREE from "three";
import { type Pose, type Snapshot, type Timeline, toVector } from "../../client/index.js";
import type { Foothold } from "../../generated/footfall/v1/frame_pb.js";
import type { Probe } from "../../generated/footfall/v1/tick_pb.js";
import { drawCones } from "./cones.js";
import { Lines, throughEverything } from "./lines.js";
import type { Origin } from "./origin.js";
import { Stamps } from "./stamps.js";

export interface OverlayChoice {
  probes: boolean;
  footholds: boolean;
  gaze: boolean;
  cones: boolean;
  effectors: boolean;
}

const PROBE_LASTS_S = 0.3; // A probe belongs to one tick, which is too short to see.
const PROBE = new THREE.Color(0x1d7fe0);
const GAZE = new THREE.Color(0xffe14d);
const PLANTED = new THREE.Color(0xffffff);
const AWAITED = new THREE.Color(0xff5a1f);
const EFFECTOR = new THREE.Color(0x19e66b);

export class Overlays extends THREE.Group {
  private readonly lines: Lines;
  private readonly balls = new Stamps(new THREE.SphereGeometry(1, 8, 6), throughEverything(), 4096);

  constructor(private readonly origin: Origin) {
    super();
    this.lines = new Lines(origin, new THREE.MeshBasicMaterial({ toneMapped: false }));
    this.add(this.lines, this.balls);
  }

  show(timeline: Timeline, now: Snapshot, followed: Pose | undefined, choice: OverlayChoice): void {
    this.lines.erase();
    this.balls.erase();
    const legOf = (creature: bigint): number => {
      const pose = now.poses.get(creature);
      return pose ? pose.rig.legLength * pose.scale : 0;
    };
    for (const { creature, footholds, gaze, effectorsM } of now.overlays) {
      const legM = legOf(creature);
      if (choice.gaze && gaze) {
        this.lines.rod(toVector(gaze.eyeM), toVector(gaze.targetM), legM, GAZE);
      }
      if (choice.footholds) for (const hold of footholds) this.drawFoothold(hold, legM);
      if (choice.effectors) for (const atM of effectorsM) this.drawEffector(toVector(atM), legM);
    }
    if (choice.cones && followed) drawCones(followed, this.lines);
    if (!choice.probes) return;
    for (const { timeS, overlays } of timeline.covering(now.timeS - PROBE_LASTS_S, now.timeS)) {
      const freshness = 1 - (now.timeS - timeS) / PROBE_LASTS_S;
      if (freshness <= 0 || freshness > 1) continue;
      for (const probe of overlays.flatMap(({ probes }) => probes)) {
        this.drawProbe(probe, freshness * legOf(probe.creature));
      }
    }
  }

  private drawFoothold({ positionM, normal, planted }: Foothold, legM: number): void {
    const ink = planted ? PLANTED : AWAITED;
    this.lines.ring(toVector(positionM), toVector(normal), 0.13 * legM, ink);
  }

  private drawEffector(atM: THREE.Vector3, legM: number): void {
    const size = new THREE.Vector3().setScalar(0.04 * legM);
    this.balls.stamp(this.origin.scene(atM), new THREE.Quaternion(), size, EFFECTOR);
  }

  private drawProbe({ originM, direction, lengthM, radiusM }: Probe, legM: number): void {
    const endM = toVector(originM).addScaledVector(toVector(direction), lengthM);
    this.lines.rod(toVector(originM), endM, legM, PROBE);
    this.lines.ring(toVector(originM), toVector(direction), radiusM, PROBE);
  }
}
