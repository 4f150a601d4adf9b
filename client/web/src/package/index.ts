// @footfall/web: makes three.js models walk.
export { FootfallError } from "../core/error.js";
export type { Creature, CreatureOptions } from "../three/creature.js";
export type { Cycle, CycleInfo, FootMarker } from "../three/cycles.js";
export type * from "../three/events.js";
export { Footfall, type FootfallOptions } from "../three/footfall.js";
export type {
  Action,
  Detail,
  Gait,
  Hold,
  LeapTimes,
  Mask,
  Posture,
  Style,
} from "../three/inputs.js";
export type { Rig, RigOptions } from "../three/rig.js";
