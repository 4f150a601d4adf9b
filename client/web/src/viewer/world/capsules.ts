// A stand-in for a rig that has no model: a capsule on each bone, as one skinned mesh.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { toQuaternion, toVector } from "../../client/index.js";
import type { Rig } from "../../generated/footfall/v1/rig_pb.js";
import { bonesBetween } from "../../scene/bones.js";
import type { Model } from "../../scene/model.js";

const UP = new THREE.Vector3(0, 1, 0);

function capsule(bone: THREE.Line3, radius: number, joint: number): THREE.BufferGeometry {
  const along = bone.delta(new THREE.Vector3()).normalize();
  const geometry = new THREE.CapsuleGeometry(radius, bone.distance(), 3, 8)
    .applyQuaternion(new THREE.Quaternion().setFromUnitVectors(UP, along))
    .translate(...bone.getCenter(new THREE.Vector3()).toArray());
  const each = (values: number[]): number[] =>
    Array.from({ length: geometry.getAttribute("position").count }, () => values).flat();
  return geometry
    .setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([joint, 0, 0, 0]), 4))
    .setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
}

export function capsuleModel(rig: Rig): Model {
  const root = new THREE.Group();
  const joints = rig.restPose.map(({ translation, rotation, scale }) => {
    const joint = new THREE.Bone();
    joint.position.copy(toVector(translation));
    joint.quaternion.copy(toQuaternion(rotation));
    if (scale) joint.scale.copy(toVector(scale));
    return joint;
  });
  joints.forEach((joint, i) => (joints[rig.skeleton?.joints[i]?.parent ?? -1] ?? root).add(joint));
  root.updateMatrixWorld();

  const placeOf = (joint: THREE.Object3D): THREE.Vector3 =>
    joint.getWorldPosition(new THREE.Vector3());
  const thinnest = 0.025 * rig.legLength;
  const bones = bonesBetween(joints);
  const capsules = (bones.length > 0 ? bones : joints.map((joint) => [joint, joint] as const)).map(
    ([parent, child]) => {
      const bone = new THREE.Line3(placeOf(parent), placeOf(child));
      const radius = THREE.MathUtils.clamp(bone.distance() / 4, thinnest, 3 * thinnest);
      return capsule(bone, radius, joints.indexOf(parent as THREE.Bone));
    },
  );
  const color = new THREE.Color().setHSL(Number(rig.id % 360n) / 360, 0.55, 0.35);
  const mesh = new THREE.SkinnedMesh(
    mergeGeometries(capsules),
    new THREE.MeshStandardMaterial({ color, roughness: 0.5 }),
  );
  mesh.bind(new THREE.Skeleton(joints));
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.frustumCulled = false;
  return { scene: new THREE.Group().add(root, mesh), root, joints, meshes: [mesh], clips: [] };
}
