import type { Mesh, Object3D } from "three";
import { Core } from "../core/core.js";
import { FootfallError } from "../core/error.js";
import type { WasmSource } from "../core/module.js";
import { FOOTFALL_NOT_FOUND, OFFSETS } from "../generated/footfall_h.js";
import { Creature, type CreatureOptions } from "./creature.js";
import { EVENT_NAMES, fieldsOf } from "./events.js";
import { Ground } from "./ground.js";
import { meshesUnder } from "./meshes.js";
import { Rig } from "./rig.js";
import { findJoints } from "./skeleton.js";
import { World } from "./world.js";

const SHORTEST_STEP_S = 1e-4;
const LONGEST_STEP_S = 1;
const { FootfallTick: TICK, FootfallPose: POSE, FootfallEvent: EVENT } = OFFSETS;

export interface FootfallOptions {
  /** As for `setGround`. */
  ground?: Object3D | readonly Object3D[] | null;
  /** Gaits depend on gravity, so give 0.01 for a scene that is in centimetres. */
  metresPerUnit?: number;
  /** In place of the copy of footfall.wasm that is inside the package's scripts. */
  wasm?: WasmSource;
}

/** The creatures of one scene, and the ground that they walk on. */
export class Footfall {
  private readonly creatures = new Map<number, Creature>();
  private readonly models = new Set<Object3D>();
  private readonly rigs = new Map<string, Rig>();
  private readonly tick: number;
  /** Listeners are called last, so that they see whole poses and may do anything. */
  private readonly notices: (() => void)[] = [];
  private lastId = 0;
  private owedS = 0;
  /** A model was under the ground's objects before it was added, and would tread on its copy. */
  private groundHoldsCreature = false;
  private disposed = false;

  static async create({
    ground,
    metresPerUnit = 1,
    wasm,
  }: FootfallOptions = {}): Promise<Footfall> {
    if (!(metresPerUnit > 0 && metresPerUnit < Infinity)) {
      throw new FootfallError(`metresPerUnit: ${metresPerUnit} is not a positive number`);
    }
    const footfall = new Footfall(new World(await Core.load(wasm), metresPerUnit));
    footfall.setGround(ground ?? null);
    return footfall;
  }

  private constructor(private readonly world: World) {
    this.tick = world.core.heap.allocateStruct("FootfallTick");
  }

  /** With `worldHandle` and a creature's `id`, this reaches the rest of the C library. */
  get core(): Core {
    return this.world.core;
  }

  get worldHandle(): number {
    return this.world.handle;
  }

  /**
   * Copies the triangles of every mesh at or under these objects, as they are now, but for skinned
   * meshes and creatures. With null, the ground is level with each model.
   */
  setGround(ground: Object3D | readonly Object3D[] | null): void {
    this.checkAlive();
    this.copyGround(ground ? this.groundAmong([ground].flat().flatMap(meshesUnder)) : undefined);
  }

  /** Rigs a model, such as `gltf.scene`, or throws a `FootfallError` that says why it cannot. */
  add(model: Object3D, options: CreatureOptions = {}): Creature {
    this.checkAlive();
    if (!(model as Partial<Object3D> | undefined)?.isObject3D) {
      throw new FootfallError("the model is not an Object3D; of a loaded glTF, give its scene");
    }
    if (this.models.has(model)) throw new FootfallError("the model has already been added");
    model.updateWorldMatrix(true, true);
    const joints = findJoints(model);
    const key = Rig.keyOf(joints, options);
    const rig = this.rigs.get(key) ?? new Rig(this.core, joints, options);
    if (options.steered && !rig.canBeSteered()) {
      if (rig.users === 0) rig.destroy();
      const rule = "only a model with legs, or a long and low one, can be steered.";
      throw new FootfallError([rule, ...rig.doubts].join(" "));
    }
    const id = ++this.lastId;
    const creature = new Creature(this.world, BigInt(id), rig, joints, { ...options }, () => {
      this.creatures.delete(id);
      this.models.delete(model);
      if (--rig.users > 0) return;
      this.rigs.delete(key);
      rig.destroy();
    });
    rig.users++;
    this.rigs.set(key, rig);
    this.models.add(model);
    this.creatures.set(id, creature);
    const ground = this.world.ground?.meshes;
    this.groundHoldsCreature ||= meshesUnder(model).some((mesh) => ground?.includes(mesh));
    return creature;
  }

  /**
   * Call this once a frame, after moving the models, with the time since the last frame. More than
   * a second counts as one.
   */
  update(elapsedS: number): void {
    this.checkAlive();
    if (!(elapsedS >= 0)) throw new FootfallError(`elapsedS: ${elapsedS} is not 0 or more`);
    this.owedS += elapsedS;
    if (this.owedS < SHORTEST_STEP_S) return;
    const { core, handle } = this.world;
    const stepS = Math.min(this.owedS, LONGEST_STEP_S);
    this.owedS = 0;
    if (this.groundHoldsCreature) this.takeCreaturesOutOfGround();
    for (const creature of this.creatures.values()) this.sendInputs(creature, stepS);
    core.check(core.raw.footfall_world_step(handle, stepS, this.tick));
    this.applyPoses();
    this.noteEvents();
    this.noteFailures();
    if (this.notices.length > 0) for (const notify of this.notices.splice(0)) notify();
  }

  /** Disposes of every creature too. */
  dispose(): void {
    if (this.disposed) return;
    for (const creature of this.creatures.values()) creature.dispose();
    this.setGround(null);
    this.core.calls.footfall_world_destroy(this.world.handle);
    this.disposed = true;
  }

  private checkAlive(): void {
    if (this.disposed) throw new FootfallError("this Footfall has been disposed of");
  }

  private groundAmong(meshes: readonly Mesh[]): Mesh[] {
    const worn = new Set([...this.models].flatMap(meshesUnder));
    return meshes.filter((mesh) => !("isSkinnedMesh" in mesh || worn.has(mesh)));
  }

  private copyGround(meshes: Mesh[] | undefined): void {
    const { world } = this;
    world.setGround(meshes && new Ground(world.core, meshes, world.metresPerUnit));
    this.groundHoldsCreature = false;
  }

  private takeCreaturesOutOfGround(): void {
    const meshes = this.groundAmong(this.world.ground?.meshes ?? []);
    this.copyGround(meshes.length > 0 ? meshes : undefined);
  }

  private word(address: number): number {
    return this.core.heap.view.getUint32(address, true);
  }

  private sendInputs(creature: Creature, stepS: number): void {
    try {
      creature.sendInputs(stepS);
    } catch (error) {
      if (!(error instanceof FootfallError)) throw error;
      this.noteError(creature, error);
    }
  }

  private applyPoses(): void {
    const first = this.word(this.tick + TICK.poses);
    const end = first + this.word(this.tick + TICK.pose_count) * POSE.bytes;
    for (let pose = first; pose < end; pose += POSE.bytes) {
      this.creatures.get(this.word(pose + POSE.creature))?.applyPose(pose);
    }
  }

  private noteEvents(): void {
    const first = this.word(this.tick + TICK.events);
    const end = first + this.word(this.tick + TICK.event_count) * EVENT.bytes;
    for (let at = first; at < end; at += EVENT.bytes) {
      const creature = this.creatures.get(this.word(at + EVENT.creature));
      const type = EVENT_NAMES.get(this.word(at + EVENT.type));
      if (type && creature?.listensTo(type)) this.noteEvent(creature, type, at);
    }
  }

  private noteEvent(creature: Creature, type: string, address: number): void {
    const read = this.core.heap.read("FootfallEvent", address);
    const event = {
      ...fieldsOf(read, this.world.metresPerUnit),
      type,
      foot: creature.feet[read.leg],
      object: this.world.ground?.meshOf(read.surface),
    };
    this.notices.push(() => creature.dispatchEvent(event as never));
  }

  private noteFailures(): void {
    const { heap } = this.core;
    const count = this.word(this.tick + TICK.failure_count);
    if (count === 0) return;
    const told = new Set<Creature>();
    for (let i = 0; i < count; i++) {
      const failure = heap.read("FootfallFailure", this.word(this.tick + TICK.failures), i);
      const creature = this.creatures.get(Number(failure.creature));
      // After a refused spawn, each of its inputs fails for want of the creature.
      if (!creature || (told.has(creature) && failure.status === FOOTFALL_NOT_FOUND)) continue;
      told.add(creature);
      const message = heap.readText(failure.message);
      creature.takeBack(message);
      this.noteError(creature, new FootfallError(message, failure.status));
    }
  }

  private noteError(creature: Creature, error: FootfallError): void {
    this.notices.push(() => {
      if (creature.listensTo("error")) creature.dispatchEvent({ type: "error", error });
      else console.error(error);
    });
  }
}
