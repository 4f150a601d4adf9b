// The arrows and rings by which the mouse moves and turns one control.
import * as THREE from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Placement } from "../../client/index.js";
import type { FollowCamera } from "./camera.js";
import type { Origin } from "./origin.js";

export type GizmoMode = "translate" | "rotate";

export class Gizmo extends THREE.Group {
  /** Called all through a drag, with the place in model space. */
  onDrag: (mode: GizmoMode, placement: Placement) => void = () => {};
  private readonly root = new THREE.Object3D();
  private readonly grip = new THREE.Object3D();
  private readonly arrows: TransformControls;

  constructor(
    canvas: HTMLCanvasElement,
    camera: FollowCamera,
    private readonly origin: Origin,
  ) {
    super();
    this.arrows = new TransformControls(camera, canvas);
    this.arrows.size = 0.7;
    this.arrows.addEventListener("dragging-changed", () => (camera.locked = this.dragging));
    this.arrows.addEventListener("objectChange", () => {
      const { position, quaternion } = this.grip;
      const placement = { positionM: position.clone(), rotation: quaternion.clone() };
      this.onDrag(this.arrows.mode as GizmoMode, placement);
    });
    this.add(this.root.add(this.grip), this.arrows.getHelper());
  }

  get dragging(): boolean {
    return this.arrows.dragging;
  }

  /** In the world. */
  get positionM(): THREE.Vector3 {
    return this.grip.getWorldPosition(new THREE.Vector3()).add(this.origin.worldM);
  }

  /** Both are in the world. Without `handle`, it stays where it was dragged to on the creature. */
  show(mode: GizmoMode, root: Placement, handle?: Placement): void {
    this.arrows.attach(this.grip).mode = mode;
    this.root.position.copy(this.origin.scene(root.positionM));
    this.root.quaternion.copy(root.rotation);
    if (!handle) return;
    const intoModel = root.rotation.clone().invert();
    this.grip.position.subVectors(handle.positionM, root.positionM).applyQuaternion(intoModel);
    this.grip.quaternion.multiplyQuaternions(intoModel, handle.rotation);
  }

  hide(): void {
    this.arrows.detach();
  }
}
