// The few structs that are read and written in every frame, without garbage.
import type { Quaternion, QuaternionLike, Vector3, Vector3Like } from "three";
import { OFFSETS } from "../generated/footfall_h.js";

const { FootfallPoint: POINT, FootfallQuat: QUAT, FootfallVec3: VEC3 } = OFFSETS;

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

export function readQuat(view: DataView, at: number, out: Quaternion): Quaternion {
  return out.set(
    view.getFloat32(at + QUAT.x, true),
    view.getFloat32(at + QUAT.y, true),
    view.getFloat32(at + QUAT.z, true),
    view.getFloat32(at + QUAT.w, true),
  );
}

export function writeQuat(view: DataView, at: number, turn: QuaternionLike): void {
  view.setFloat32(at + QUAT.x, turn.x, true);
  view.setFloat32(at + QUAT.y, turn.y, true);
  view.setFloat32(at + QUAT.z, turn.z, true);
  view.setFloat32(at + QUAT.w, turn.w, true);
}
