import type { BufferGeometry, Mesh, Object3D } from "three";
import { FootfallError } from "../core/error.js";

export function meshesUnder(top: Object3D): Mesh[] {
  const meshes = top.getObjectsByProperty("isMesh", true) as Mesh[];
  return meshes.filter((mesh) => mesh.geometry.hasAttribute("position"));
}

/** An attribute as a plain array, however it is interleaved or quantised. */
export function readAttribute<Items extends Float32Array | Uint16Array>(
  geometry: BufferGeometry,
  name: string,
  width: number,
  Type: new (length: number) => Items,
): Items {
  const { count } = geometry.getAttribute("position");
  const attribute = geometry.attributes[name];
  if (!attribute || attribute.count < count) {
    throw new FootfallError(`a mesh lacks "${name}" for some of its vertices`);
  }
  const items = new Type(count * width);
  const given = Math.min(width, attribute.itemSize);
  for (let vertex = 0; vertex < count; vertex++) {
    for (let i = 0; i < given; i++) items[vertex * width + i] = attribute.getComponent(vertex, i);
  }
  return items;
}
