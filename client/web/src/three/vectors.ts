// The few structs that are read and written in every frame, without garbage.
import type { Vector3, Vector3Like } from "three";
import { OFFSETS } from "../generated/footfall_h.js";

const { FootfallPoint: POINT, FootfallVec3: VEC3 } = OFFSETS;

export function readPoint(view: DataView, at: number, out: Vector3): Vector3 {
  return out.set(
    view.getFloat64(at + POINT.x, true),
    view.getFloat64(at + POINT.y, true),
    view.getFloat64(at + POINT.z, true),
  );
}

export function writePoint(view: DataView, at: number, point: Vector3Like): void {
  view.setFloat64(at + POINT.x, point.x, true);
  view.setFloat64(at + POINT.y, point.y, true);
  view.setFloat64(at + POINT.z, point.z, true);
}

export function writeVec3(view: DataView, at: number, vector: Vector3Like): void {
  view.setFloat32(at + VEC3.x, vector.x, true);
  view.setFloat32(at + VEC3.y, vector.y, true);
  view.setFloat32(at + VEC3.z, vector.z, true);
}
