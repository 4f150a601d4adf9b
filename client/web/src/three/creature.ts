import {
  type AnimationClip,
  EventDispatcher,
  type EventListener,
  type Object3D,
  Vector3,
  type Vector3Like,
} from "three";
import { FootfallError, refusedField } from "../core/error.js";
import { type Calls, OFFSETS, type RawCalls } from "../generated/footfall_h.js";
import { type Cycle, bakeCycles } from "./cycles.js";
import type { CreatureEvents } from "./events.js";
import {
  type Action,
  type Detail,
  type Gait,
  type Hold,
  type LeapTimes,
  type Posture,
  type Style,
  checkName,
  gaitName,
  toAction,
  toControl,
  toDetail,
  toLeap,
  toPosture,
  toStyle,
} from "./inputs.js";
import { ModelLink } from "./model-link.js";
import type { Rig, RigOptions } from "./rig.js";
import { Root } from "./root.js";
import { writePoint, writeVec3 } from "./vectors.js";
import type { World } from "./world.js";

export interface CreatureOptions extends RigOptions {
  /** Makes it a physical body that moves its model, and that you `steer`. */
  steered?: boolean;
  /** Unless this is false, a model that you move is also raised or lowered onto the ground. */
  keepOnGround?: boolean;
  /** Takes the pose that your AnimationMixer leaves on the bones, in place of the gait. */
  overMixer?: boolean;
}

type Input = (calls: Calls, world: number, creature: bigint) => void;
type Target = Object3D | Vector3Like;

const vector = new Vector3();

/** A model that walks. What you tell it takes effect in the next `Footfall.update`. */
export class Creature extends EventDispatcher<CreatureEvents> {
  readonly model: Object3D;
  /** The node that carries each leg's sole. */
  readonly feet: readonly Object3D[];

  private readonly link: ModelLink;
  private readonly listened = new Set<string>();
  /** The last input of each kind that stays in force, for when it spawns again. */
  private readonly settings = new Map<string, Input>();
  private readonly unsent: Input[] = [];
  private readonly velocity = new Vector3();
  private yaw: number | undefined;
  private gazeTarget: Target | null = null;
  private mouthTarget: Target | null = null;
  private lastGait = 0;
  private plantedLegs = 0;
  private disposed = false;

  /** @internal */
  constructor(
    private readonly world: World,
    /** Its id in the C library. */
    readonly id: bigint,
    readonly rig: Rig,
    /** The node of each of the rig's joints. The first is the model. */
    readonly joints: readonly Object3D[],
    private readonly options: CreatureOptions,
    private readonly onDispose: () => void,
  ) {
    super();
    this.model = joints[0]!;
    this.feet = rig.legs.map(({ foot }) => joints[foot]!);
    this.link = new ModelLink(world, id, rig, joints, options);
    if (options.overMixer) this.walkBy([]);
  }

  /** The gait that it is in. */
  get gait(): Gait {
    return gaitName(this.lastGait);
  }

  isPlanted(leg: number): boolean {
    return (this.plantedLegs & (1 << leg)) !== 0;
  }

  /** Replaces the whole style. Changes are eased. */
  setStyle(style: Style): void {
    const given = toStyle(style);
    this.send((c, ...who) => c.footfall_creature_set_style(...who, given), "style");
  }

  /** How much of it is solved. Every level reports steps. */
  setDetail(detail: Detail): void {
    const given = toDetail(detail);
    this.send((c, ...who) => c.footfall_creature_set_detail(...who, given), "detail");
  }

  /** Set this during a jump. The feet tuck, and catch the ground when it is cleared. */
  setAirborne(airborne: boolean): void {
    if (airborne === this.link.airborne) return;
    this.link.airborne = airborne;
    this.send((c, ...who) => c.footfall_creature_set_airborne(...who, airborne), "airborne");
  }

  /** It takes no steps to where its model is in the next update. */
  teleport(): void {
    this.link.teleports = true;
  }

  /** Follows an object, or a point in the world. With null, it chooses what to look at. */
  lookAt(target: Target | null): void {
    this.gazeTarget = target;
    if (!target) this.send((c, ...who) => c.footfall_creature_look_at(...who, null));
  }

  /** Keeps its mouth at an object or a point, as to eat or sniff. With null, it raises its head. */
  mouthAt(target: Target | null): void {
    this.checkAlive();
    this.mouthTarget = target;
    if (!target) this.send((c, ...who) => c.footfall_creature_mouth_at(...who, null));
  }

  /** Changes are eased. It gets up from sitting, lying or sleeping for as long as it moves. */
  setPosture(posture: Posture): void {
    const given = toPosture(posture);
    this.send((c, ...who) => c.footfall_creature_set_posture(...who, given), "posture");
  }

  /**
   * Its feet take hold of walls and ceilings. A steered one follows them, and drops when this is
   * cleared. Any other leans as its model does, and is not kept on the ground while it leans.
   */
  setClings(clings: boolean): void {
    if (clings === this.link.clings) return;
    this.send((c, ...who) => c.footfall_creature_set_clings(...who, clings), "clings");
    this.link.clings = clings;
  }

  /** A steered one works out its arc. Move any other through the air between the two times. */
  leap(landing: Vector3Like, times: LeapTimes = {}): void {
    const { takesOffInS = 0, landsInS } = times;
    if (landsInS === undefined) this.checkSteered("a leap without landsInS");
    const given = toLeap(landing, times, this.world.metresPerUnit);
    this.send((c, ...who) => c.footfall_creature_leap(...who, given));
    if (landsInS !== undefined && !this.options.steered) {
      this.link.flight = { takesOffInS, landsInS };
    }
  }

  /** Where a steered creature wants to go, until you say otherwise. With no yaw it faces there. */
  steer(velocity: Vector3Like, yaw?: number): void {
    this.checkSteered("steer");
    this.velocity.copy(velocity);
    this.yaw = yaw;
  }

  /** In newton seconds along the world's axes. Unless it is steered, it comes back to its model. */
  shove({ x, y, z }: Vector3Like): void {
    this.send((c, ...who) => c.footfall_creature_add_impulse(...who, { x, y, z }, null));
  }

  /** Shoves it at the joint of that name, where it flinches. */
  strike(joint: string, { x, y, z }: Vector3Like): void {
    this.send((c, ...who) => c.footfall_creature_add_blow(...who, joint, { x, y, z }));
  }

  /** Takes hold of one of `rig.controls`, or moves it. */
  hold(control: string, hold: Hold): void {
    checkName("control", control, this.rig.controls);
    const given = toControl(control, hold, this.world.metresPerUnit);
    this.send((c, ...who) => c.footfall_creature_set_control(...who, given), `control ${control}`);
  }

  release(control: string, easeS?: number): void {
    this.hold(control, { weight: 0, easeS });
  }

  /** Sets one of `rig.channels`. With null, it goes back to its default. */
  setChannel(channel: string, value: number | null): void {
    checkName("channel", channel, this.rig.channels);
    const given = value === null ? null : [value];
    const key = `channel ${channel}`;
    this.send((c, ...who) => c.footfall_creature_set_channel(...who, channel, given), key);
  }

  /** Blends these loops by its speed, in place of the gait. Include an idle. None undoes it. */
  walkBy(loops: readonly (string | AnimationClip)[]): void {
    const clips = loops.map((loop) => this.rig.clipHandle(loop));
    const takes_poses = clips.length === 0 && this.options.overMixer;
    const base = { clips, clip_count: clips.length, takes_poses };
    this.send((c, ...who) => c.footfall_creature_set_base(...who, base), "base");
  }

  /** Plays a clip from its start, over the rest. */
  play(clip: string | AnimationClip, action: Action = {}): void {
    const given = toAction(this.rig.clipHandle(clip), action);
    this.send((c, ...who) => c.footfall_creature_play(...who, given));
  }

  stop(slot = 0): void {
    this.send((c, ...who) => c.footfall_creature_play(...who, { slot }));
  }

  /**
   * Bakes seamless loops on the spot, at its present size, for a blend tree of your own: "idle",
   * each gait, "backward", "strafe_left", "strafe_right", "turn_left" and "turn_right".
   */
  bakeCycles(rateHz = 60): Cycle[] {
    this.checkAlive();
    const root = new Root(this.model, this.rig.rootToModel, this.world.metresPerUnit);
    root.measure();
    return bakeCycles(this.world, this.rig, this.joints, root.scale, rateHz);
  }

  /** Puts the model's bones back as they were, and leaves it in the scene. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.link.dispose();
    this.onDispose();
  }

  override addEventListener<Type extends keyof CreatureEvents>(
    type: Type,
    listener: EventListener<CreatureEvents[Type], Type, this>,
  ): void {
    this.listened.add(type);
    super.addEventListener(type, listener);
  }

  /** @internal Events that nobody has listened to are never made. */
  listensTo(type: keyof CreatureEvents): boolean {
    return this.listened.has(type);
  }

  /** @internal */
  sendInputs(stepS: number): void {
    const { core, handle } = this.world;
    if (this.link.sendRoot(stepS)) {
      const sent = [...this.settings.values()].filter((input) => !this.unsent.includes(input));
      this.unsent.unshift(...sent);
    }
    if (!this.link.isSpawned) return;
    while (this.unsent.length > 0) this.unsent.shift()?.(core.calls, handle, this.id);
    this.link.sendMixerPose();
    if (this.options.steered) this.sendIntent();
    if (this.gazeTarget) this.sendTarget(core.raw.footfall_creature_look_at, this.gazeTarget);
    if (this.mouthTarget) this.sendTarget(core.raw.footfall_creature_mouth_at, this.mouthTarget);
  }

  /** @internal Stops acting on an input that the library refused with this message. */
  takeBack(message: string): void {
    const field = refusedField(message);
    if (field === "mouth_at") this.mouthAt(null);
    if (field === "clings") this.setClings(false);
    if (field === "leap") this.link.flight = undefined;
  }

  /** @internal `pose` is the address of its FootfallPose. */
  applyPose(pose: number): void {
    const { view } = this.world.core.heap;
    this.lastGait = view.getInt32(pose + OFFSETS.FootfallPose.gait, true);
    this.plantedLegs = view.getUint32(pose + OFFSETS.FootfallPose.planted_legs, true);
    this.link.applyPose(pose);
  }

  private send(input: Input, setting?: string): void {
    this.checkAlive();
    const replaced = setting === undefined ? undefined : this.settings.get(setting);
    const waiting = replaced ? this.unsent.indexOf(replaced) : -1;
    if (waiting >= 0) this.unsent.splice(waiting, 1);
    this.unsent.push(input);
    if (setting !== undefined) this.settings.set(setting, input);
  }

  private checkAlive(): void {
    if (this.disposed) throw new FootfallError("the creature has been disposed of");
  }

  private checkSteered(call: string): void {
    if (this.options.steered) return;
    throw new FootfallError(`${call} needs a creature that was added with { steered: true }`);
  }

  private sendIntent(): void {
    const { core, handle, scratch, metresPerUnit } = this.world;
    const { view } = core.heap;
    const yaw = this.yaw === undefined ? 0 : scratch + OFFSETS.FootfallVec3.bytes;
    writeVec3(view, scratch, vector.copy(this.velocity).multiplyScalar(metresPerUnit));
    if (this.yaw !== undefined) view.setFloat32(yaw, this.yaw, true);
    core.check(core.raw.footfall_creature_set_intent(handle, this.id, scratch, yaw));
  }

  private sendTarget(call: RawCalls["footfall_creature_look_at"], target: Target): void {
    const { core, handle, scratch, metresPerUnit } = this.world;
    const point = "isObject3D" in target ? target.getWorldPosition(vector) : vector.copy(target);
    writePoint(core.heap.view, scratch, point.multiplyScalar(metresPerUnit));
    core.check(call(handle, this.id, scratch));
  }
}
