// One creature's controls: a shape for each kind, in the control's own colour.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
  type Placement,
  type Pose,
  type Snapshot,
  placeControl,
  placeJoint,
  toQuaternion,
  toVector,
} from "../../client/index.js";
import { type Control, ControlKind } from "../../generated/footfall/v1/controls_pb.js";
import type { HeldControl } from "../../generated/footfall/v1/frame_pb.js";
import { Lines, throughEverything } from "./lines.js";
import type { Origin } from "./origin.js";
import { Stamps, UP, along } from "./stamps.js";

export interface HandleChoice {
  /** Those that take a position, and any that is held. */
  controls: boolean;
  /** And the rest, but for those of joints that nothing else moves. */
  fk: boolean;
}

/** A control, and where it is in the world. */
export interface Handle extends Placement {
  control: Control;
  held: HeldControl | undefined;
}

const MISS = new THREE.Color(0xff2d9b);
const WHITE = new THREE.Color(0xffffff);
const BAR_LEGS = 0.012;

/** Bars along X, Y and Z, each moved to every one of these places across it. */
function bars(length: number, places: [number, number][]): THREE.BufferGeometry {
  const alongX = (): THREE.BufferGeometry =>
    mergeGeometries(
      places.map(([y, z]) => new THREE.BoxGeometry(length, BAR_LEGS, BAR_LEGS).translate(0, y, z)),
    );
  return mergeGeometries([alongX(), alongX().rotateY(Math.PI / 2), alongX().rotateZ(Math.PI / 2)]);
}

function cage(side: number): THREE.BufferGeometry {
  const ends = [-side / 2, side / 2];
  const corners = ends.flatMap((y) => ends.map((z): [number, number] => [y, z]));
  return bars(side + BAR_LEGS, corners);
}

/** In legs. A ring lies about +Y. */
function shapeOf(kind: ControlKind): THREE.BufferGeometry {
  switch (kind) {
    case ControlKind.NULL:
      return bars(0.1, [[0, 0]]);
    case ControlKind.FK:
      return new THREE.TorusGeometry(0.1, BAR_LEGS / 2, 4, 24).rotateX(Math.PI / 2);
    case ControlKind.IK:
      return cage(0.15);
    case ControlKind.POLE:
      return new THREE.OctahedronGeometry(0.05);
    case ControlKind.EFFECTOR:
      return new THREE.IcosahedronGeometry(0.06, 1);
    case ControlKind.REACH:
      return new THREE.TetrahedronGeometry(0.08);
    default:
      return new THREE.ConeGeometry(0.025, 0.05, 8).rotateX(Math.PI).translate(0, 0.025, 0);
  }
}

/** In the order of the rig's controls. */
export function handlesOf(pose: Pose, { overlays }: Snapshot): Handle[] {
  const holds = overlays.find(({ creature }) => creature === pose.id)?.controls ?? [];
  return pose.rig.controls.map((control, index) => {
    const held = holds.find((hold) => hold.control === index);
    if (!held) return { control, held, ...placeControl(pose, control) };
    const [positionM, rotation] = [toVector(held.positionM), toQuaternion(held.rotation)];
    return { control, held, positionM, rotation };
  });
}

/** The way that a joint's bone points: to the middle of its children, or else from its parent. */
function boneWay(pose: Pose, joint: number): THREE.Vector3 {
  const joints = pose.rig.skeleton?.joints ?? [];
  const atM = placeJoint(pose, joint).positionM;
  const wayTo = (other: number): THREE.Vector3 => placeJoint(pose, other).positionM.sub(atM);
  const ways = joints.flatMap(({ parent }, child) => (parent === joint ? wayTo(child) : []));
  if (ways.length === 0) ways.push(wayTo(joints[joint]?.parent ?? -1).negate());
  return ways.reduce((sum, way) => sum.add(way)).normalize();
}

export class Handles extends THREE.Group {
  /** In the last picture. */
  drawn: Handle[] = [];
  private readonly ink = throughEverything();
  private readonly shapes = new Map<ControlKind, Stamps>();
  private readonly lines: Lines;

  constructor(private readonly origin: Origin) {
    super();
    this.add((this.lines = new Lines(origin, this.ink)));
  }

  show(pose: Pose | undefined, now: Snapshot, choice: HandleChoice): void {
    this.lines.erase();
    for (const shape of this.shapes.values()) shape.erase();
    this.drawn = [];
    if (!pose || !(choice.controls || choice.fk)) return;
    this.drawn = handlesOf(pose, now).filter(({ control, held }) => {
      if (held) return true;
      if (control.moves) return choice.controls;
      return choice.fk && !pose.rig.motion[control.joint ?? -1]?.idles;
    });
    for (const handle of this.drawn) this.draw(pose, handle);
  }

  private draw(pose: Pose, { control, held, positionM, rotation }: Handle): void {
    const { kind, joint = -1 } = control;
    const legM = pose.rig.legLength * pose.scale;
    const ink = new THREE.Color(control.colour).lerp(WHITE, held ? 0.45 : 0);
    const isBody = kind === ControlKind.FK && control.moves;
    const size = new THREE.Vector3().setScalar(isBody ? 3 * legM : legM);
    if (isBody) size.y = legM;
    const ringsBone = kind === ControlKind.FK && !isBody;
    const way = ringsBone ? boneWay(pose, joint) : UP;
    const turn = ringsBone && way.lengthSq() > 0 ? along(way) : rotation;
    this.stampsOf(kind).stamp(this.origin.scene(positionM), turn, size, ink);

    const jointM = placeJoint(pose, joint).positionM;
    if (kind === ControlKind.POLE) this.lines.rod(jointM, positionM, 0.4 * legM, ink);
    if (held && held.missedByM > 0.01 * legM) this.lines.rod(jointM, positionM, 1.3 * legM, MISS);
  }

  private stampsOf(kind: ControlKind): Stamps {
    let stamps = this.shapes.get(kind);
    if (!stamps) {
      this.shapes.set(kind, (stamps = new Stamps(shapeOf(kind), this.ink, 1024)));
      this.add(stamps);
    }
    return stamps;
  }
}
