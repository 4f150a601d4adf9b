// What a creature can be told, and the C library's structs for it.
import { type QuaternionLike, Vector3, type Vector3Like } from "three";
import { FootfallError } from "../core/error.js";
import * as c from "../generated/footfall_h.js";

const GAITS = {
  auto: c.FOOTFALL_GAIT_AUTO,
  walk: c.FOOTFALL_GAIT_WALK,
  run: c.FOOTFALL_GAIT_RUN,
  trot: c.FOOTFALL_GAIT_TROT,
  gallop: c.FOOTFALL_GAIT_GALLOP,
  wave: c.FOOTFALL_GAIT_WAVE,
  ripple: c.FOOTFALL_GAIT_RIPPLE,
  tripod: c.FOOTFALL_GAIT_TRIPOD,
};
const DETAILS = {
  full: c.FOOTFALL_DETAIL_FULL,
  legs: c.FOOTFALL_DETAIL_LEGS,
  steps: c.FOOTFALL_DETAIL_STEPS,
};
const POSTURES = {
  stand: c.FOOTFALL_POSTURE_STAND,
  crouch: c.FOOTFALL_POSTURE_CROUCH,
  sit: c.FOOTFALL_POSTURE_SIT,
  lie: c.FOOTFALL_POSTURE_LIE,
  sleep: c.FOOTFALL_POSTURE_SLEEP,
  collapse: c.FOOTFALL_POSTURE_COLLAPSE,
};
const ENDINGS = {
  once: c.FOOTFALL_ENDING_ONCE,
  loop: c.FOOTFALL_ENDING_LOOP,
  hold: c.FOOTFALL_ENDING_HOLD,
};

export type Gait = keyof typeof GAITS;
export type Detail = keyof typeof DETAILS;
export type Posture = keyof typeof POSTURES;

/** Each number is 1 unless it is given. */
export interface Style {
  gait?: Gait;
  /** Of the hips, from 0.3 to 1.2. */
  height?: number;
  /** From 0.3 to 2. */
  stride?: number;
  /** From 0 to 4. */
  lift?: number;
  /** From 0 to 4. */
  bob?: number;
  /** For each leg, from 0 to 1. Legs that are left out are sound. */
  lameness?: readonly number[];
}

/** From the last update. Without them, it takes the time that suits its size and the way. */
export interface LeapTimes {
  takesOffInS?: number;
  landsInS?: number;
}

export interface Hold {
  position?: Vector3Like;
  /** A turn from the rest pose. In the world, it includes the creature's yaw and tilt. */
  rotation?: QuaternionLike;
  /** "world" unless it is given. The root's frame has +Z ahead, and rides with the creature. */
  space?: "world" | "root";
  weight?: number;
  easeS?: number;
}

/** The joints at and under `joints`, or else all, without those at and under `except`. */
export interface Mask {
  joints?: readonly string[];
  except?: readonly string[];
}

export interface Action {
  /** From 0 to 15. Higher slots go over lower ones. */
  slot?: number;
  mask?: Mask;
  ending?: keyof typeof ENDINGS;
  rate?: number;
  weight?: number;
  blendS?: number;
  additive?: boolean;
}

export function checkName(what: string, name: string, names: readonly string[]): void {
  if (names.includes(name)) return;
  throw new FootfallError(`no ${what} "${name}"; there are: ${names.join(", ") || "none"}`);
}

function lookUp<Name extends string>(what: string, name: Name, all: Record<Name, number>): number {
  checkName(what, name, Object.keys(all));
  return all[name];
}

export const gaitName = (gait: number): Gait =>
  (Object.keys(GAITS) as Gait[]).find((name) => GAITS[name] === gait) ?? "auto";

export const toDetail = (detail: Detail): number => lookUp("detail", detail, DETAILS);

export const toPosture = (posture: Posture): number => lookUp("posture", posture, POSTURES);

export function toLeap(to: Vector3Like, times: LeapTimes, unitM: number): c.Given["FootfallLeap"] {
  return {
    landing_m: new Vector3().copy(to).multiplyScalar(unitM),
    takes_off_in_s: times.takesOffInS,
    lands_in_s: times.landsInS,
  };
}

const STYLE_KEYS = ["gait", "height", "stride", "lift", "bob", "lameness"];

export function toStyle(style: Style): c.Given["FootfallStyle"] {
  for (const key of Object.keys(style)) checkName("style", key, STYLE_KEYS);
  const lameness = [...(style.lameness ?? [])];
  const gait = lookUp("gait", style.gait ?? "auto", GAITS);
  return { ...style, gait, lameness, lameness_count: lameness.length };
}

export function toControl(name: string, hold: Hold, unitM: number): c.Given["FootfallControl"] {
  const { position, rotation: turn, space, weight, easeS } = hold;
  return {
    name,
    weight,
    position_m: position && new Vector3().copy(position).multiplyScalar(unitM),
    rotation: turn && { x: turn.x, y: turn.y, z: turn.z, w: turn.w },
    ease_s: easeS,
    has_position: position !== undefined,
    has_rotation: turn !== undefined,
    has_ease: easeS !== undefined,
    in_world: space !== "root",
  };
}

export function toAction(clip: number, action: Action): c.Given["FootfallAction"] {
  const { slot, mask, ending = "once", rate, weight, blendS, additive } = action;
  const [joints, except] = [[...(mask?.joints ?? [])], [...(mask?.except ?? [])]];
  return {
    clip,
    slot,
    mask: { joints, except, joint_count: joints.length, except_count: except.length },
    ending: lookUp("ending", ending, ENDINGS),
    rate,
    weight,
    blend_s: blendS,
    has_start: true,
    additive,
  };
}
