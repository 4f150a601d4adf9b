// The picture: everything that is drawn of one moment of a world.
import * as THREE from "three";
import type { Pose, Snapshot, Timeline } from "../../client/index.js";
import type { Control } from "../../generated/footfall/v1/controls_pb.js";
import type { GroundPart } from "../../generated/footfall/v1/ground_pb.js";
import { Stage } from "../../scene/stage.js";
import { FollowCamera } from "./camera.js";
import { Creatures } from "./creatures.js";
import { Footprints } from "./footprints.js";
import { Gizmo } from "./gizmo.js";
import { type HandleChoice, Handles } from "./handles.js";
import { Lures } from "./lures.js";
import { Origin } from "./origin.js";
import { type OverlayChoice, Overlays } from "./overlays.js";
import { Sky } from "./sky.js";
import { Terrain } from "./terrain.js";
import type { Wardrobe } from "./wardrobe.js";

export interface Layers extends OverlayChoice, HandleChoice {
  footprints: boolean;
  skeleton: boolean;
}

export interface Moment {
  timeline: Timeline;
  now: Snapshot;
  ground: readonly GroundPart[];
  followed: Pose | undefined;
}

const TOWARDS_SUN = new THREE.Vector3(0.5, 0.74, 0.45).normalize();
const FOG_RADII = { near: 0.6, far: 5 };
const MAX_PIXEL_RATIO = 2;
const HANDLE_REACH_PX = 18;

function sizeOf({ rig, scale }: Pose): number {
  return Math.max(rig.height, 1.5 * rig.legLength) * scale;
}

export class View {
  readonly camera: FollowCamera;
  readonly gizmo: Gizmo;
  /** The root of the creature that is followed, or was last. */
  readonly footM = new THREE.Vector3();
  private sizeM = 1;
  private readonly origin = new Origin();
  readonly terrain = new Terrain(this.origin);
  private readonly footprints = new Footprints(this.origin);
  private readonly overlays = new Overlays(this.origin);
  private readonly handles = new Handles(this.origin);
  private readonly lures = new Lures(this.origin);
  private readonly sky = new Sky();
  private readonly creatures: Creatures;
  private readonly stage: Stage;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    wardrobe: Wardrobe,
  ) {
    const pixels = THREE.MathUtils.ceilPowerOfTwo(canvas.clientWidth * devicePixelRatio);
    const shadowPixels = THREE.MathUtils.clamp(pixels, 512, 4096);
    this.stage = new Stage({ canvas, shadowPixels, towardsSun: TOWARDS_SUN });
    this.stage.renderer.shadowMap.type = THREE.PCFSoftShadowMap;
    this.camera = new FollowCamera(canvas, this.origin);
    this.creatures = new Creatures(this.origin, wardrobe);
    this.gizmo = new Gizmo(canvas, this.camera, this.origin);
    const { terrain, creatures, footprints, overlays, handles, gizmo, lures, sky } = this;
    this.stage.scene.add(terrain, creatures, footprints, overlays, handles, gizmo, lures, sky);
  }

  draw({ timeline, now, ground, followed }: Moment, layers: Layers, elapsedS: number): void {
    if (followed) {
      this.footM.copy(followed.root.positionM);
      this.sizeM = sizeOf(followed);
    }
    const { camera, sizeM } = this;
    this.fitWindow();
    camera.follow(new THREE.Vector3(0, 0.6 * sizeM, 0).add(this.footM), sizeM, elapsedS);
    this.stage.focus(this.origin.scene(camera.focusM), camera.distanceM + 8 * sizeM, FOG_RADII);
    this.sky.surround(camera);

    this.terrain.show(ground, this.footM, sizeM / 2);
    this.creatures.show(now.poses, camera, layers.skeleton);
    this.lures.show(now, timeline.snapshots[timeline.indexAt(now.timeS - 0.1)] ?? now, sizeM / 2);
    this.overlays.show(timeline, now, followed, layers);
    this.handles.show(followed, now, layers);
    if (layers.footprints) this.footprints.show(timeline, now);
    else this.footprints.erase();
    this.stage.render(camera);
  }

  /** Where a place in the world is in the window. */
  pixelOf(placeM: THREE.Vector3): THREE.Vector2 {
    const { x, y } = this.origin.scene(placeM).project(this.camera);
    const { clientWidth, clientHeight } = this.canvas;
    return new THREE.Vector2(((1 + x) * clientWidth) / 2, ((1 - y) * clientHeight) / 2);
  }

  /** The drawn controls that can be set and are at a point of the window, the nearest first. */
  pickControls(x: number, y: number): Control[] {
    const point = new THREE.Vector2(x, y);
    return this.handles.drawn
      .map(({ control, positionM }) => ({ control, px: this.pixelOf(positionM).distanceTo(point) }))
      .filter(({ control, px }) => px < HANDLE_REACH_PX && (control.moves || control.turns))
      .sort((a, b) => a.px - b.px)
      .map(({ control }) => control);
  }

  /** The nearest creature under a point of the window. */
  pick(x: number, y: number, { poses }: Snapshot): bigint | undefined {
    const { clientWidth, clientHeight } = this.canvas;
    const point = new THREE.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
    const caster = new THREE.Raycaster();
    caster.setFromCamera(point, this.camera);
    const hits = [...poses.values()].flatMap((pose) => {
      const ball = new THREE.Sphere(this.origin.scene(pose.root.positionM), 0.7 * sizeOf(pose));
      ball.center.y += sizeOf(pose) / 2;
      const distance = ball.distanceToPoint(this.camera.position);
      return caster.ray.intersectsSphere(ball) ? { id: pose.id, distance } : [];
    });
    return hits.sort((a, b) => a.distance - b.distance)[0]?.id;
  }

  private fitWindow(): void {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.max(Math.round(this.canvas.clientWidth * ratio), 1);
    const height = Math.max(Math.round(this.canvas.clientHeight * ratio), 1);
    this.camera.aspect = width / height;
    if (width === this.canvas.width && height === this.canvas.height) return;
    this.stage.renderer.setSize(width, height, false);
  }
}
