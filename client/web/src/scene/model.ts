// Reads a GLB file, such as `footfall bake` and the gateway write.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Model {
  scene: THREE.Group;
  /** Carries the creature's place, yaw and scale. Files from other programs have none. */
  root: THREE.Object3D | undefined;
  /** In the skeleton's own order, for a file that has a `root`. */
  joints: THREE.Object3D[];
  meshes: THREE.Mesh[];
  clips: THREE.AnimationClip[];
}

export function meshesUnder(top: THREE.Object3D): THREE.Mesh[] {
  return top.getObjectsByProperty("isMesh", true) as THREE.Mesh[];
}

export async function parseModel(glb: ArrayBuffer): Promise<Model> {
  const { scene, animations, parser } = await new GLTFLoader().parseAsync(glb, "");
  const meshes = meshesUnder(scene);
  for (const mesh of meshes) {
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false; // A skinned mesh's bounds do not follow its joints.
  }

  // Footfall writes the joints first, in order, and then the root.
  const nodes = (await parser.getDependencies("node")) as THREE.Object3D[];
  const rootIndex = nodes.findIndex((node) => node.name === "footfall_root");
  const root = nodes[rootIndex];
  const joints = root ? nodes.slice(0, rootIndex) : nodes.filter((node) => node.type === "Bone");
  return { scene, root, joints, meshes, clips: animations };
}
