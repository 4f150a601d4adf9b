// Poses a model at any time of its first clip, and says where it then is.
import * as THREE from "three";
import type { Model } from "../scene/model.js";

const OUTLINE_POINTS_PER_MESH = 600;

export class Player {
  readonly durationS: number;
  private readonly mixer: THREE.AnimationMixer;
  private readonly action: THREE.AnimationAction | undefined;

  constructor(readonly model: Model) {
    const [clip] = model.clips;
    this.durationS = clip?.duration ?? 0;
    this.mixer = new THREE.AnimationMixer(model.scene);
    this.action = clip && this.mixer.clipAction(clip).setLoop(THREE.LoopOnce, 1);
    if (this.action) this.action.clampWhenFinished = true;
  }

  seek(timeS: number): void {
    this.action?.reset().play();
    this.mixer.setTime(timeS);
    this.model.scene.updateMatrixWorld(true);
  }

  /** The creature's place and heading. Without a root, the spot on y = 0 under its joints. */
  frame(): THREE.Matrix4 {
    const { root, joints } = this.model;
    if (root) {
      return new THREE.Matrix4().extractRotation(root.matrixWorld).copyPosition(root.matrixWorld);
    }
    const middle = new THREE.Box3().setFromPoints(joints.map(placeOf));
    return new THREE.Matrix4().setPosition(middle.getCenter(new THREE.Vector3()).setY(0));
  }

  /** Points of the skin in the world, or the joints if there is no skin. */
  outline(): THREE.Vector3[] {
    const { meshes, joints } = this.model;
    if (meshes.length === 0) return joints.map(placeOf);
    return meshes.flatMap((mesh) => {
      const { count } = mesh.geometry.getAttribute("position");
      const length = Math.min(count, OUTLINE_POINTS_PER_MESH);
      return Array.from({ length }, (_, i) =>
        mesh
          .getVertexPosition(Math.floor((i * count) / length), new THREE.Vector3())
          .applyMatrix4(mesh.matrixWorld),
      );
    });
  }
}

function placeOf(node: THREE.Object3D): THREE.Vector3 {
  return new THREE.Vector3().setFromMatrixPosition(node.matrixWorld);
}
