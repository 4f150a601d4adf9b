// The user's own creature, and shoves. The page joins as a player only when either is first wanted.
import { MathUtils, Vector3 } from "three";
import { CloseCode, Player, type Pose, type Timeline } from "../../client/index.js";
import type { GatewayModel } from "../../generated/footfall/v1/gateway_pb.js";
import { gateway } from "../gateway.js";
import type { View } from "../world/view.js";
import { UP } from "../world/stamps.js";
import { Controls } from "./controls.js";

// Speeds are Froude numbers, v² / (g · leg), so that they suit a creature of any size.
const WALK_FROUDE = 0.22;
const RUN_FROUDE = 1.6;

const GRAVITY_MPS2 = 9.81;
const SHOVE_MPS = 3; // It staggers a person, and bowls a duck over.
const POLL_MS = 50;

export class Pilot {
  /** What the user walks as, or has asked to. */
  model: GatewayModel | undefined;
  player: Player | undefined;
  private readonly controls = new Controls(() => this.steer());

  constructor(
    private readonly world: string,
    private readonly models: readonly GatewayModel[],
    private readonly timeline: Timeline,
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
    const { camera, footM, terrain } = this.view;
    const own = this.pose?.root;
    const aside = new Vector3(-0.3, 0.3, 0).applyAxisAngle(UP, camera.yawRad);
    const aboveM = aside.multiplyScalar(camera.distanceM).add(footM);
    const { x, y, z } = own?.positionM ?? terrain.below(aboveM) ?? footM;
    const root = { positionM: { x, y, z }, yawRad: own?.yawRad ?? camera.yawRad };
    this.model = model;
    this.player ??= this.join();
    this.player.send({ spawns: [{ rig: model.rig, scale: model.scale, root }] });
  }

  /** Away from the camera. A click also follows, so a world that takes no shoves is no error. */
  shove(creature: bigint): void {
    const { x, z } = new Vector3(0, 0, SHOVE_MPS).applyAxisAngle(UP, this.view.camera.yawRad);
    this.player ??= this.join();
    this.player.shove(creature, { x, z });
  }

  leave(): void {
    const { player } = this;
    this.player = this.model = undefined;
    player?.leave();
  }

  private get pose(): Pose | undefined {
    return this.timeline.snapshots.at(-1)?.poses.get(this.creature ?? 0n);
  }

  private join(): Player {
    return new Player(gateway, this.world, {
      onFailure: ({ message }) => {
        if (!message.startsWith("shoves")) this.onError(`The world refused: ${message}`);
      },
      onLost: () => {
        if (this.model) this.walkAs(this.model);
      },
      onState: (state) => {
        if (!("code" in state) || !this.player) return;
        if (state.kind === "retrying" && state.code !== CloseCode.notFound) return;
        if (this.model) this.onError(`Cannot play: ${state.reason}`);
        this.leave();
      },
    });
  }

  private steer(): void {
    const { tilt, haste } = this.controls.read();
    const moves = tilt.length() > 0;
    if (moves && !this.model && this.models[0]) this.walkAs(this.models[0]);
    const { player, pose } = this;
    if (!player || !pose) return;
    const former = [...player.creatures].slice(0, -1);
    if (former.length > 0) player.send({ despawns: former });

    const froude = MathUtils.lerp(WALK_FROUDE, RUN_FROUDE, haste);
    const { x, z } = new Vector3(-tilt.x, 0, tilt.y)
      .applyAxisAngle(UP, this.view.camera.yawRad)
      .multiplyScalar(Math.sqrt(froude * GRAVITY_MPS2 * pose.rig.legLength * pose.scale));
    player.steer(pose.id, moves ? { velocityMps: { x, z } } : undefined);
  }
}
