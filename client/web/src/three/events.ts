import { type Object3D, Vector3 } from "three";
import type { FootfallError } from "../core/error.js";
import * as c from "../generated/footfall_h.js";

export interface PlaceEvent {
  /** In the world. */
  position: Vector3;
  normal: Vector3;
  /** The ground's mesh there, if that is known. */
  object: Object3D | undefined;
  /** Of the impact, in the scene's units each second. */
  speed: number;
}

export interface FootEvent extends PlaceEvent {
  /** An index into the rig's legs. */
  leg: number;
  foot: Object3D;
  yaw: number;
}

export interface CreatureEvents {
  /** A foot landed. The position is the middle of its sole. */
  step: FootEvent;
  /** A foot left the ground. The position is where it expects to land. */
  lift: FootEvent;
  /** The body lost its footing, or jumped. */
  fall: PlaceEvent;
  /** The body came down. */
  land: PlaceEvent;
  /** It looks at something else, which is at the position. */
  gaze: PlaceEvent;
  /** A steered body pushed another creature. */
  bump: PlaceEvent;
  /** An action that does not loop reached its end. */
  finished: { slot: number };
  /** An input was refused. With no listener, it goes to the console. */
  error: { error: FootfallError };
}

/** @internal */
export const EVENT_NAMES = new Map<number, keyof CreatureEvents>([
  [c.FOOTFALL_EVENT_PLANT, "step"],
  [c.FOOTFALL_EVENT_LIFT, "lift"],
  [c.FOOTFALL_EVENT_FALL, "fall"],
  [c.FOOTFALL_EVENT_LAND, "land"],
  [c.FOOTFALL_EVENT_GAZE, "gaze"],
  [c.FOOTFALL_EVENT_BUMP, "bump"],
  [c.FOOTFALL_EVENT_ACTION_END, "finished"],
]);

/** @internal The fields of every kind of event. */
export function fieldsOf(event: c.Structs["FootfallEvent"], metresPerUnit: number): object {
  return {
    position: new Vector3().copy(event.position_m).divideScalar(metresPerUnit),
    normal: new Vector3().copy(event.normal),
    speed: event.impact_speed_mps / metresPerUnit,
    leg: event.leg,
    yaw: event.yaw_rad,
    slot: event.slot,
  };
}
