// A skeleton drawn as tapered rods, over a mesh or in place of one.
import * as THREE from "three";

/** Two joints, as nodes of a scene. */
export type Bone = readonly [parent: THREE.Object3D, child: THREE.Object3D];

const UP = new THREE.Vector3(0, 1, 0);

/** The bones between these joints. The one from a top joint, often on the floor, is left out. */
export function bonesBetween(joints: readonly THREE.Object3D[]): Bone[] {
  const isJoint = new Set<THREE.Object3D | null>(joints);
  return joints.flatMap((child): Bone[] => {
    const { parent } = child;
    if (!parent || !isJoint.has(parent)) return [];
    const isRootMarker = !isJoint.has(parent.parent) && parent.children.length === 1;
    return isRootMarker ? [] : [[parent, child]];
  });
}

/** Add it to the scene itself: it places its rods in the world's frame. */
export class BoneRods extends THREE.InstancedMesh {
  constructor(
    private readonly bones: readonly Bone[],
    private readonly radiusM: number,
    { overlay }: { overlay: boolean },
  ) {
    super(
      new THREE.CylinderGeometry(0.35, 1, 1, 8).translate(0, 0.5, 0),
      new THREE.MeshLambertMaterial({
        color: overlay ? 0xff2d9b : 0xd9692a,
        depthTest: !overlay,
        transparent: overlay, // Drawn last.
      }),
      bones.length,
    );
    this.castShadow = !overlay;
    this.frustumCulled = false;
  }

  /** Call once the joints' world matrices are up to date. */
  follow(): void {
    const rod = new THREE.Object3D();
    const along = new THREE.Vector3();
    this.bones.forEach(([parent, child], index) => {
      rod.position.setFromMatrixPosition(parent.matrixWorld);
      along.setFromMatrixPosition(child.matrixWorld).sub(rod.position);
      rod.scale.set(this.radiusM, along.length(), this.radiusM);
      rod.quaternion.setFromUnitVectors(UP, along.normalize());
      rod.updateMatrix();
      this.setMatrixAt(index, rod.matrix);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
