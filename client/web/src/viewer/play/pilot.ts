// The user's own creature, and shoves. The page joins as a player only when either is first wanted.
import { MathUtils, Vector3 } from "three";
import { CloseCode, type Playback, Player, type Pose, type Timeline } from "../../client/index.js";
import type { GatewayModel } from "../../generated/footfall/v1/gateway_pb.js";
import type { Catalog } from "../catalog.js";
import { gateway } from "../gateway.js";
import type { View } from "../world/view.js";
import { UP, upOf } from "../world/stamps.js";
import { Controls } from "./controls.js";
import { type Move, Moves } from "./moves.js";

// Speeds are Froude numbers, v² / (g · leg), so that they suit a creature of any size.
const WALK_FROUDE = 0.22;
const RUN_FROUDE = 1.6;

const GRAVITY_MPS2 = 9.81;
const SHOVE_MPS = 3; // It staggers a person, and bowls a duck over.
const FALLEN_LEGS = 10; // This far below all ground, it has fallen off the world.
const POLL_MS = 50;

/** Its root, or else clear of the wall or the ceiling that it clings to. */
function roomToStand({ root, rig, scale }: Pose): Vector3 {
  const up = upOf(root);
  return root.positionM.clone().addScaledVector(up, (1 - up.y) * rig.legLength * scale);
}

export class Pilot {
  /** What the user walks as, or has asked to. */
  model: GatewayModel | undefined;
  player: Player | undefined;
  /** Those of the present creature. */
  moves: Moves | undefined;
  /** Where it first appeared, and comes back to if it falls off the world. */
  private startM = new Vector3();
  private fallen: bigint | undefined;
  private readonly controls = new Controls(() => this.steer());

  constructor(
    private readonly world: string,
    private readonly catalog: Catalog,
    private readonly timeline: Timeline,
    private readonly playback: Playback,
    private readonly view: View,
    private readonly onError: (message: string) => void,
  ) {
    setInterval(() => this.steer(), POLL_MS); // Not once a picture, which may take long.
    addEventListener("pagehide", () => this.leave());
  }

  get creature(): bigint | undefined {
    return [...(this.player?.creatures ?? [])].at(-1);
  }

  /** Appears beside the creature that the camera follows, in place of the last own creature. */
  walkAs(model: GatewayModel): void {
    const own = this.pose;
    if (!own) this.startM = this.view.openPlace();
    const yawRad = own?.root.yawRad ?? this.view.camera.yawRad;
    this.spawn(model, own ? roomToStand(own) : this.startM, yawRad);
    this.playback.goLive(); // It is not in a picture of the past.
  }

  /** Away from the camera. A world that takes no shoves is no error, since a click may be idle. */
  shove(creature: bigint): void {
    const { x, z } = new Vector3(0, 0, SHOVE_MPS).applyAxisAngle(UP, this.view.camera.yawRad);
    this.player ??= this.join();
    this.player.shove(creature, { x, z });
  }

  perform(move: Move): void {
    const { moves, pose } = this;
    if (pose && moves?.creature === pose.id) moves[move](pose);
  }

  leave(): void {
    const { player } = this;
    this.player = this.model = this.moves = undefined;
    player?.leave();
  }

  private get pose(): Pose | undefined {
    return this.timeline.snapshots.at(-1)?.poses.get(this.creature ?? 0n);
  }

  private join(): Player {
    return new Player(gateway, this.world, {
      onFailure: ({ creature, message }) => {
        if (creature === this.moves?.creature) this.moves.takeBack(message);
        if (!message.startsWith("shoves")) this.onError(`The world refused: ${message}`);
      },
      onLost: () => void this.rejoin(),
      onState: (state) => {
        if (!("code" in state) || !this.player) return;
        if (state.kind === "retrying" && state.code !== CloseCode.notFound) return;
        if (this.model) this.onError(`Cannot play: ${state.reason}`);
        this.leave();
      },
    });
  }

  private spawn(model: GatewayModel, { x, y, z }: Vector3, yawRad: number): void {
    const root = { positionM: { x, y, z }, yawRad };
    this.model = model;
    this.player ??= this.join();
    this.player.send({ spawns: [{ rig: model.rig, scale: model.scale, root }] });
  }

  /** After a restart, which may have taken the model away too. */
  private async rejoin(): Promise<void> {
    await this.catalog.refresh(this.timeline);
    const model = this.catalog.modelOf(this.model?.rig);
    if (model) this.walkAs(model);
    else this.leave();
  }

  private recover({ id, rig, root, scale }: Pose): void {
    const depthM = this.view.terrain.lowestM - root.positionM.y;
    if (depthM < FALLEN_LEGS * rig.legLength * scale || id === this.fallen || !this.model) return;
    this.fallen = id;
    this.spawn(this.model, this.startM, root.yawRad);
  }

  private steer(): void {
    const { tilt, haste } = this.controls.read();
    const moves = tilt.length() > 0;
    const [first] = this.catalog.models;
    if (moves && !this.model && first) this.walkAs(first);
    const { player, pose } = this;
    if (!player || !pose) return;
    const former = [...player.creatures].slice(0, -1);
    if (former.length > 0) player.send({ despawns: former });
    this.recover(pose);
    if (this.moves?.creature !== pose.id) {
      this.moves = new Moves(player, pose.id, this.view.terrain);
    }

    const froude = MathUtils.lerp(WALK_FROUDE, RUN_FROUDE, haste);
    const { x, z } = new Vector3(-tilt.x, 0, tilt.y)
      .applyAxisAngle(UP, this.view.camera.yawRad)
      .multiplyScalar(Math.sqrt(froude * GRAVITY_MPS2 * pose.rig.legLength * pose.scale));
    this.moves.noteSpeed(Math.hypot(x, z));
    player.steer(pose.id, moves ? { velocityMps: { x, z } } : undefined);
  }
}
