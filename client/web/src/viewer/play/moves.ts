// What the user's own creature is told to do besides walking.
import { Vector3 } from "three";
import { type Command, type Player, type Pose, placeJoint, placeRoot } from "../../client/index.js";
import { refusedField } from "../../core/error.js";
import { Posture } from "../../generated/footfall/v1/tick_pb.js";
import { upOf } from "../world/stamps.js";
import type { Terrain } from "../world/terrain.js";

const POSTURES = [Posture.STAND, Posture.CROUCH, Posture.SIT, Posture.LIE, Posture.SLEEP];
const LEAP = { legs: 2.5, runningS: 0.7 };
const SNIFF_LEGS = 0.15; // Ahead of the head.
const GROUND_LEGS = { above: 1.5, below: 6 }; // How far from the root's level ground is sought.

export type Move = "rest" | "collapse" | "leap" | "sniff" | "cling";
type Input = Omit<NonNullable<Command["creatures"]>[number], "id" | "$typeName">;

const legOf = ({ rig, scale }: Pose): number => rig.legLength * scale;

function headAheadM(pose: Pose): number {
  const { skeleton, spec } = pose.rig;
  const head = skeleton?.joints.findIndex(({ name }) => name === spec?.head) ?? -1;
  const { positionM, rotation } = placeRoot(pose);
  return placeJoint(pose, head).positionM.sub(positionM).applyQuaternion(rotation.invert()).z;
}

export class Moves implements Record<Move, (pose: Pose) => void> {
  posture = Posture.STAND;
  clings = false;
  sniffs = false;
  private speedMps = 0;

  constructor(
    private readonly player: Player,
    readonly creature: bigint,
    private readonly terrain: Terrain,
  ) {}

  /** Takes the next posture, or gets up from a collapse. */
  rest(): void {
    this.posture = POSTURES[POSTURES.indexOf(this.posture) + 1] ?? Posture.STAND;
    this.send({ posture: this.posture });
  }

  collapse(): void {
    this.posture = this.posture === Posture.COLLAPSE ? Posture.STAND : Posture.COLLAPSE;
    this.send({ posture: this.posture });
  }

  leap(pose: Pose): void {
    const aheadM = LEAP.legs * legOf(pose) + LEAP.runningS * this.speedMps;
    this.raiseHead();
    this.send({ leap: { landingM: this.groundAhead(pose, aheadM) } });
  }

  sniff(pose: Pose): void {
    if (this.sniffs) return this.raiseHead();
    this.sniffs = true;
    const aheadM = Math.max(headAheadM(pose), 0) + SNIFF_LEGS * legOf(pose);
    this.send({ mouthAt: { targetM: this.groundAhead(pose, aheadM) } });
  }

  cling(): void {
    this.clings = !this.clings;
    this.send({ clings: this.clings });
  }

  /** That at which it is steered. Walking on ends a sniff. */
  noteSpeed(speedMps: number): void {
    this.speedMps = speedMps;
    if (speedMps > 0) this.raiseHead();
  }

  /** Forgets what the world refused with this message. */
  takeBack(message: string): void {
    const field = refusedField(message);
    if (field === "posture") this.posture = Posture.STAND;
    if (field === "clings") this.clings = false;
    if (field === "mouth_at") this.sniffs = false;
  }

  private raiseHead(): void {
    if (this.sniffs) this.send({ mouthAt: {} });
    this.sniffs = false;
  }

  private groundAhead(pose: Pose, aheadM: number): { x: number; y: number; z: number } {
    const { positionM, rotation } = placeRoot(pose);
    const levelM = new Vector3(0, 0, aheadM).applyQuaternion(rotation).add(positionM);
    const over = (legs: number): Vector3 =>
      levelM.clone().addScaledVector(upOf(pose.root), legs * legOf(pose));
    const groundM = this.terrain.cast(over(GROUND_LEGS.above), over(-GROUND_LEGS.below));
    const { x, y, z } = groundM ?? levelM;
    return { x, y, z };
  }

  private send(input: Input): void {
    this.player.send({ creatures: [{ ...input, id: this.creature }] });
  }
}
