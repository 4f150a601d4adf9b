// How far a creature can look: its field of view, its head's cone and its eyes' cone.
import * as THREE from "three";
import { type Placement, type Pose, placeJoint, placeRoot } from "../../client/index.js";
import type { Lines } from "./lines.js";

const FIELD = new THREE.Color(0xffffff);
const HEAD = new THREE.Color(0x7b4dff);
const EYES = new THREE.Color(0x00d5e8);
const SEGMENTS = 48;
const { degToRad } = THREE.MathUtils;

/** A direction in a cone's frame, for each angle round its rim. */
type Rim = (aroundRad: number) => THREE.Vector3;

function towards(yawRad: number, pitchRad: number): THREE.Vector3 {
  return new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitchRad, yawRad);
}

export function drawCones(pose: Pose, lines: Lines): void {
  const { spec, skeleton, legLength } = pose.rig;
  if (!spec?.gaze || !spec.head) return;
  const place = (name: string): Placement =>
    placeJoint(pose, skeleton?.joints.findIndex((joint) => joint.name === name) ?? -1);
  const head = place(spec.head);
  const eyes = spec.eyes.length > 0 ? spec.eyes.map(place) : [head];
  const apexM = new THREE.Vector3();
  for (const eye of eyes) apexM.addScaledVector(eye.positionM, 1 / eyes.length);

  const legM = legLength * pose.scale;
  const draw = (rim: Rim, turn: THREE.Quaternion, lengthLegs: number, ink: THREE.Color): void => {
    const corner = (index: number): THREE.Vector3 =>
      rim((2 * Math.PI * index) / SEGMENTS)
        .applyQuaternion(turn)
        .multiplyScalar(lengthLegs * legM)
        .add(apexM);
    for (let index = 0; index < SEGMENTS; index++) {
      lines.rod(corner(index), corner(index + 1), 1.2 * legM, ink);
      if (index % (SEGMENTS / 4) === 0) lines.rod(apexM, corner(index), 0.6 * legM, ink);
    }
  };

  const { fieldOfViewDeg = 0, maxYawDeg = 0, maxPitchDeg = 0, eyeConeDeg = 0 } = spec.gaze;
  const body = placeRoot(pose).rotation;
  const fan: Rim = (around) => towards(degToRad(fieldOfViewDeg / 2) * Math.cos(around), 0);
  const frame: Rim = (around) => {
    const [across, up] = [Math.cos(around), Math.sin(around)];
    const edge = Math.max(Math.abs(across), Math.abs(up)); // Yaw and pitch have separate limits.
    return towards(degToRad((maxYawDeg * across) / edge), degToRad((maxPitchDeg * up) / edge));
  };
  const circle: Rim = (around) =>
    towards(degToRad(eyeConeDeg), 0).applyAxisAngle(towards(0, 0), around);
  draw(fan, body, 1.1, FIELD);
  draw(frame, body, 0.75, HEAD);
  if (spec.eyes.length > 0) draw(circle, head.rotation, 0.5, EYES);
}
