// Describes a model's joints and skins to the C library.
import { Matrix4, type Mesh, type Object3D, type SkinnedMesh } from "three";
import { FootfallError } from "../core/error.js";
import type { Given } from "../generated/footfall_h.js";
import { meshesUnder, readAttribute } from "./meshes.js";

const FEWEST_JOINTS = 3;
const IDENTITY = new Matrix4();

const isSkinned = (mesh: Mesh): mesh is SkinnedMesh =>
  "isSkinnedMesh" in mesh && mesh.geometry.hasAttribute("skinWeight");

/** Loaders take dots and spaces out of `name`. Specs use the names that are in the file. */
function nameInFile(node: Object3D): string {
  const original: unknown = node.userData.name ?? node.userData.originalName;
  return (typeof original === "string" ? original : node.name) || "joint";
}

/** Whether it neither is nor leads to something that is drawn, a light or a camera. */
function isBare(node: Object3D): boolean {
  const isPlain = node.type === "Object3D" || node.type === "Group" || node.type === "Bone";
  return isPlain && node.children.every(isBare);
}

/** FBXLoader gives each skin its own copy of a bone, under the first. */
function isCopyOfParent(node: Object3D): boolean {
  return node.name !== "" && node.name === node.parent?.name && node.matrix.equals(IDENTITY);
}

/** The skins' bones, or else the nodes about which rigid parts turn. */
function findBones(model: Object3D, meshes: Mesh[]): Object3D[] {
  const skinned = meshes.filter(isSkinned).flatMap((mesh) => mesh.skeleton.bones);
  if (skinned.length > 0) return skinned;
  const pivots = meshes.map((mesh) => (mesh.matrix.equals(IDENTITY) ? mesh.parent : mesh) ?? mesh);
  const bones = model.getObjectsByProperty("isBone", true);
  return bones.length > 0 ? bones : pivots.filter((pivot) => pivot !== model.parent);
}

/** The model, its bones, their ancestors, and the bare nodes under those, with parents first. */
export function findJoints(model: Object3D): Object3D[] {
  const kept = new Set([model]);
  for (const bone of findBones(model, meshesUnder(model))) {
    for (let node: Object3D | null = bone; node !== model; node = node.parent) {
      if (!node) {
        throw new FootfallError(
          `the bone "${bone.name}" is not under the model; ` +
            "add the whole scene, and copy one with SkeletonUtils.clone",
        );
      }
      kept.add(node);
    }
  }
  const joints: Object3D[] = [];
  model.traverse((node) => {
    if (node.parent && node.parent !== model && kept.has(node.parent) && isBare(node))
      kept.add(node);
    if (kept.has(node) && (node === model || !isCopyOfParent(node))) joints.push(node);
  });
  if (joints.length <= FEWEST_JOINTS) {
    throw new FootfallError("the model has no bones; export it with its skeleton");
  }
  return joints;
}

export function uniqueNames(joints: Object3D[]): string[] {
  const taken = new Set<string>();
  return joints.map((node, index) => {
    const stem = index === 0 ? "footfall_model" : nameInFile(node);
    let name = stem;
    for (let use = 2; taken.has(name); use++) name = `${stem}_${use}`;
    taken.add(name);
    return name;
  });
}

/** The index of the nearest joint at or above the node, and the transform into that joint. */
function carrierOf(node: Object3D | null, joints: Object3D[]): [number, Matrix4] {
  const toJoint = new Matrix4();
  for (; node && !joints.includes(node); node = node.parent) toJoint.premultiply(node.matrix);
  return [node ? joints.indexOf(node) : -1, toJoint];
}

export function parentsOf(joints: Object3D[]): number[] {
  return joints.map((node) => carrierOf(node.parent, joints)[0]);
}

function describeSkin(mesh: Mesh, joints: Object3D[]): Given["FootfallSkin"] | undefined {
  const positions = readAttribute(mesh.geometry, "position", 3, Float32Array);
  const count = positions.length / 3;
  const slots = (isSkinned(mesh) ? mesh.skeleton.bones : [mesh]).map((node, slot) => {
    const [joint, bind] = carrierOf(node, joints);
    if (!isSkinned(mesh)) return { joint, m: bind.elements };
    bind.multiply(mesh.skeleton.boneInverses[slot] ?? IDENTITY).multiply(mesh.bindMatrix);
    return { joint, m: bind.elements };
  });
  const isScenery = !isSkinned(mesh) && slots[0]?.joint === 0;
  if (count === 0 || isScenery) return undefined;
  return {
    vertex_count: count,
    positions,
    slots: isSkinned(mesh)
      ? readAttribute(mesh.geometry, "skinIndex", 4, Uint16Array)
      : new Uint16Array(4 * count),
    weights: isSkinned(mesh)
      ? readAttribute(mesh.geometry, "skinWeight", 4, Float32Array)
      : new Float32Array(4 * count).fill(0.25),
    joints: Int32Array.from(slots, ({ joint }) => joint),
    inverse_binds: slots,
    slot_count: slots.length,
  };
}

export function describeSkins(model: Object3D, joints: Object3D[]): Given["FootfallSkin"][] {
  return meshesUnder(model).flatMap((mesh) => describeSkin(mesh, joints) ?? []);
}
