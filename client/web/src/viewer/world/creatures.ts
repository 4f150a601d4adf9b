// Each creature in view, as a posed copy of its rig's model.
import * as THREE from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { FLOATS_PER_JOINT, type Pose, placeRoot } from "../../client/index.js";
import { BoneRods, bonesBetween } from "../../scene/bones.js";
import { type Model, meshesUnder } from "../../scene/model.js";
import type { Origin } from "./origin.js";
import type { Wardrobe } from "./wardrobe.js";

const ROD_RADIUS_LEGS = 0.018;

function nodesUnder(top: THREE.Object3D): THREE.Object3D[] {
  return [top, ...top.children.flatMap(nodesUnder)];
}

class Figure extends THREE.Group {
  readonly creature: bigint;
  /** How far from the root its joints rest, seen from above. */
  readonly radiusM: number;
  private readonly root: THREE.Object3D;
  private readonly joints: THREE.Object3D[];
  private readonly rods: BoneRods;

  constructor(
    readonly model: Model,
    { id, rig, scale }: Pose,
  ) {
    super();
    const body = clone(model.scene);
    const [originals, copies] = [nodesUnder(model.scene), nodesUnder(body)];
    const copyOf = (node: THREE.Object3D): THREE.Object3D =>
      copies[originals.indexOf(node)] ?? body;
    this.root = copyOf(model.root ?? model.scene);
    this.joints = model.joints.map(copyOf);
    this.creature = id;
    const places = this.joints.map((joint) => joint.getWorldPosition(new THREE.Vector3()));
    this.radiusM = scale * Math.max(0, ...places.map(({ x, z }) => Math.hypot(x, z)));
    const rodM = ROD_RADIUS_LEGS * rig.legLength * scale;
    this.rods = new BoneRods(bonesBetween(this.joints), rodM, { overlay: true });
    this.add(body, this.rods);
  }

  strike(pose: Pose, origin: Origin, skeleton: boolean): void {
    const { rig, scale, joints, scales } = pose;
    const root = placeRoot(pose);
    this.root.position.copy(origin.scene(root.positionM));
    this.root.quaternion.copy(root.rotation);
    this.root.scale.setScalar(scale);
    this.joints.forEach((joint, index) => {
      joint.quaternion.fromArray(joints, FLOATS_PER_JOINT * index);
      joint.position.fromArray(joints, FLOATS_PER_JOINT * index + 4);
    });
    scales.forEach((own, i) => this.joints[rig.scaledJoints[i] ?? -1]?.scale.copy(own));
    this.rods.visible = skeleton;
    if (!skeleton) return;
    this.root.updateMatrixWorld();
    this.rods.follow();
  }

  /** Geometry and materials are the model's, and stay. */
  dispose(): void {
    this.removeFromParent();
    for (const mesh of meshesUnder(this)) {
      if (mesh instanceof THREE.SkinnedMesh) mesh.skeleton.dispose();
    }
    this.rods.geometry.dispose();
    this.rods.dispose();
  }
}

export class Creatures extends THREE.Group {
  readonly figures = new Map<bigint, Figure>();

  constructor(
    private readonly origin: Origin,
    private readonly wardrobe: Wardrobe,
  ) {
    super();
  }

  show(poses: ReadonlyMap<bigint, Pose>, camera: THREE.Camera, skeleton: boolean): void {
    for (const [id, figure] of this.figures) {
      const pose = poses.get(id);
      if (pose && figure.model === this.wardrobe.modelOf(pose.rig)) continue;
      figure.dispose();
      this.figures.delete(id);
    }
    const sight = new THREE.Frustum().setFromProjectionMatrix(
      camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
    );
    for (const pose of poses.values()) {
      const figure = this.figures.get(pose.id) ?? this.admit(pose);
      // Wide enough for a tail, and for a shadow that falls into view.
      const reachM = 4 * Math.max(pose.rig.height, pose.rig.legLength) * pose.scale;
      const bounds = new THREE.Sphere(this.origin.scene(pose.root.positionM), reachM);
      figure.visible = sight.intersectsSphere(bounds);
      if (figure.visible) figure.strike(pose, this.origin, skeleton);
    }
  }

  private admit(pose: Pose): Figure {
    const figure = new Figure(this.wardrobe.modelOf(pose.rig), pose);
    this.figures.set(pose.id, figure);
    this.add(figure);
    return figure;
  }
}
