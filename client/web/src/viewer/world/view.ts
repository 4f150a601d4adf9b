// The picture: everything that is drawn of one moment of a world.
import * as THREE from "three";
import type { Pose, Snapshot, Timeline } from "../../client/index.js";
import type { Control } from "../../generated/footfall/v1/controls_pb.js";
import type { GroundPart } from "../../generated/footfall/v1/ground_pb.js";
import { Stage } from "../../scene/stage.js";
import { FollowCamera } from "./camera.js";
import { Creatures } from "./creatures.js";
import { Cutaway } from "./cutaway.js";
import { Footprints } from "./footprints.js";
import { Gizmo } from "./gizmo.js";
import { type HandleChoice, Handles } from "./handles.js";
import { Lures } from "./lures.js";
import { Origin } from "./origin.js";
import { type OverlayChoice, Overlays } from "./overlays.js";
import { Picker } from "./picker.js";
import { Sky } from "./sky.js";
import { UP, upOf } from "./stamps.js";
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
const FOCUS_SIZES = 0.6; // Over the root.
const MAX_PIXEL_RATIO = 2;
const HANDLE_REACH_PX = 18;

// Where to look for open ground around the followed creature, from the camera's side round.
const OPEN_BEARINGS_RAD = [1, -1, 0.5, -0.5, 1.6, -1.6, 0, 2.3, -2.3];
const OPEN_DISTANCE = { sizes: 1.7, leastM: 1.2 };

function sizeOf({ rig, scale }: Pose): number {
  return Math.max(rig.height, 1.5 * rig.legLength) * scale;
}

export class View {
  readonly camera: FollowCamera;
  readonly gizmo: Gizmo;
  /** The root of the creature that is followed, or was last. */
  private readonly footM = new THREE.Vector3();
  /** The middle of its body, however it is tilted. */
  private readonly middleM = new THREE.Vector3(0, FOCUS_SIZES, 0);
  private sizeM = 1;
  private readonly origin = new Origin();
  private readonly cutaway = new Cutaway();
  readonly terrain = new Terrain(this.origin, this.cutaway);
  private readonly footprints = new Footprints(this.origin);
  private readonly overlays = new Overlays(this.origin);
  private readonly handles = new Handles(this.origin);
  private readonly lures = new Lures(this.origin);
  private readonly sky = new Sky();
  private readonly creatures: Creatures;
  private readonly stage: Stage;
  private readonly picker: Picker;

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
    const black = new THREE.MeshBasicMaterial({ color: "black", side: THREE.DoubleSide });
    this.cutaway.applyTo(black);
    this.picker = new Picker(this.stage.renderer, this.camera, this.terrain, black);
    const { terrain, creatures, footprints, overlays, handles, gizmo, lures, sky } = this;
    this.stage.scene.add(terrain, creatures, footprints, overlays, handles, gizmo, lures, sky);
  }

  draw({ timeline, now, ground, followed }: Moment, layers: Layers, elapsedS: number): void {
    if (followed) {
      this.footM.copy(followed.root.positionM);
      this.sizeM = sizeOf(followed);
      this.middleM.copy(this.footM).addScaledVector(upOf(followed.root), FOCUS_SIZES * this.sizeM);
    }
    const { camera, sizeM } = this;
    this.fitWindow();
    camera.follow(this.middleM, sizeM, elapsedS);
    this.stage.focus(this.origin.scene(camera.focusM), camera.distanceM + 8 * sizeM, FOG_RADII);
    this.sky.surround(camera);

    this.terrain.show(ground, this.footM, sizeM / 2);
    this.creatures.show(now.poses, camera, layers.skeleton);
    if (followed) this.uncover(followed);
    this.lures.show(now, timeline.snapshots[timeline.indexAt(now.timeS - 0.1)] ?? now, sizeM / 2);
    this.overlays.show(timeline, now, followed, layers);
    this.handles.show(followed, now, layers);
    if (layers.footprints) this.footprints.show(timeline, now);
    else this.footprints.erase();
    this.stage.render(camera);
  }

  /** Where a place in the world is in the picture. */
  pixelOf(placeM: THREE.Vector3): THREE.Vector2 {
    const { x, y } = this.origin.scene(placeM).project(this.camera);
    const { clientWidth, clientHeight } = this.canvas;
    return new THREE.Vector2(((1 + x) * clientWidth) / 2, ((1 - y) * clientHeight) / 2);
  }

  /** The drawn controls that can be set and are at a point of the picture, the nearest first. */
  pickControls(point: THREE.Vector2): Control[] {
    return this.handles.drawn
      .map(({ control, positionM }) => ({ control, px: this.pixelOf(positionM).distanceTo(point) }))
      .filter(({ control, px }) => px < HANDLE_REACH_PX && (control.moves || control.turns))
      .sort((a, b) => a.px - b.px)
      .map(({ control }) => control);
  }

  /** The creature that is drawn at a point of the picture. */
  pick(point: THREE.Vector2): bigint | undefined {
    const drawn = [...this.creatures.figures.values()].filter(({ visible }) => visible);
    return this.picker.pick(drawn, point)?.creature;
  }

  /** Ground beside the followed creature and about level with it, which the camera can see. */
  openPlace(): THREE.Vector3 {
    const { camera, footM, sizeM, terrain } = this;
    const cameraM = camera.position.clone().add(this.origin.worldM);
    const distanceM = Math.max(OPEN_DISTANCE.sizes * sizeM, OPEN_DISTANCE.leastM);
    const over = (placeM: THREE.Vector3, sizes: number): THREE.Vector3 =>
      placeM.clone().addScaledVector(UP, sizes * sizeM);
    for (const bearingRad of OPEN_BEARINGS_RAD) {
      const aside = new THREE.Vector3(0, 0, -distanceM);
      const placeM = aside.applyAxisAngle(UP, camera.yawRad + bearingRad).add(footM);
      const groundM = terrain.cast(over(placeM, 0.5), over(placeM, -1));
      if (!groundM) continue;
      if ([0.2, 1].every((sizes) => !terrain.cast(cameraM, over(groundM, sizes)))) return groundM;
    }
    return footM.clone();
  }

  private uncover({ id, rig, scale }: Pose): void {
    const radiusM = Math.max(this.creatures.figures.get(id)?.radiusM ?? 0, 0.6 * this.sizeM);
    // Straight under its middle, so that a ceiling from which it hangs is cut away too.
    const underM = this.middleM.clone().addScaledVector(UP, -FOCUS_SIZES * this.sizeM);
    this.cutaway.aim(this.origin.scene(underM), rig.legLength * scale, this.sizeM, radiusM);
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
