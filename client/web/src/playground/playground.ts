import * as THREE from "three";
import { Stage } from "../scene/stage.js";
import type { Creature } from "../three/creature.js";
import { Footfall } from "../three/footfall.js";
import type { Rig } from "../three/rig.js";
import { FollowCamera } from "./camera.js";
import { ClipCopy, preferredClip } from "./clip-copy.js";
import { exportLoops } from "./export-loops.js";
import { type LoadedModel, ModelReader, disposeModel, messageOf, modelAmong, stemOf } from "./files.js";
import { Footprints } from "./footprints.js";
import { GaitPanel } from "./gait-panel.js";
import { download, element, onCovered, showClips, showError, showModel } from "./panel.js";
import { Steering } from "./steering.js";
import { LEG_M, makeTerrain } from "./terrain.js";
import { Walker } from "./walker.js";

const LONGEST_FRAME_S = 0.25;
const FOG_M = { near: 18, far: 55 };
const SCREEN_RIGHT = new THREE.Vector2(1, 0);
/** A model that is smaller or larger than this is probably not in metres. */
const LIKELY_HEIGHT_M = { least: 0.05, most: 10 };

interface Shown {
  footfall: Footfall;
  model: LoadedModel;
  walker: Walker;
  copy: ClipCopy;
}

/** Its own, or else the one that it has on this page. */
function likelyHeightM({ height, legLength }: Rig): number {
  const inMetres = height >= LIKELY_HEIGHT_M.least && height <= LIKELY_HEIGHT_M.most;
  return Number((inMetres ? height : (height * LEG_M) / legLength).toPrecision(4));
}

export class Playground {
  private readonly stage = new Stage({
    canvas: element<HTMLCanvasElement>("#view"),
    towardsSun: new THREE.Vector3(-0.45, 0.88, 0.15).normalize(),
  });
  private readonly view = new FollowCamera(this.stage.renderer);
  private readonly reader = new ModelReader(this.stage.renderer);
  private readonly steering = new Steering(element("#stick"));
  private readonly terrain = makeTerrain();
  private readonly footprints = new Footprints();
  private readonly onScreen = new THREE.Vector2();
  private readonly push = new THREE.Vector3();
  private readonly middle = new THREE.Vector3();
  private readonly gait = new GaitPanel((spec) => this.changeSpec(spec));
  private readonly tourSpeed = element<HTMLInputElement>("#speed");
  private readonly height = element<HTMLInputElement>("#height");
  private shown: Shown | undefined;
  private requests = 0;

  constructor() {
    this.stage.scene.add(this.terrain, this.footprints.mesh);
    onCovered((right, below) => this.view.avoid(right, below));
    element("#save-spec").onclick = () => this.saveSpec();
    element("#save-loops").onclick = () => void this.saveLoops();
    const showSpeed = (): void => {
      element("#speed-value").textContent = `${this.tourSpeed.value} m/s`;
      this.steering.used = false;
    };
    this.tourSpeed.oninput = showSpeed;
    showSpeed();
  }

  /** If the model cannot be shown, the page says why, and the one before walks on. */
  async open(files: File[] | Promise<File[]>): Promise<void> {
    const request = ++this.requests;
    let name = "The model";
    document.body.style.cursor = "progress";
    try {
      const given = await files;
      name = (modelAmong(given) ?? given[0])?.name ?? name;
      const model = await this.reader.read(given);
      // Each model has its own memory, which one that is too large for it cannot spoil for others.
      const footfall = await Footfall.create({ ground: this.terrain });
      if (request === this.requests) this.show(footfall, model);
    } catch (error) {
      if (request === this.requests) showError(`${name} cannot walk: ${messageOf(error)}`);
    }
    if (request === this.requests) document.body.style.cursor = "";
  }

  drawFrame(elapsedS: number): void {
    if (!this.shown) return;
    const { footfall, walker, copy } = this.shown;
    const stepS = Math.min(elapsedS, LONGEST_FRAME_S);
    if (this.steering.used) this.view.toWorld(this.steering.read(this.onScreen), this.push);
    else walker.tour(this.tourSpeed.valueAsNumber, this.push);
    walker.steer(this.push);
    footfall.update(stepS);
    const centre = this.placeCopy(this.shown, stepS);
    this.view.follow(centre, stepS);
    const litM = walker.radiusM + copy.apartM(walker) / 2 + 6;
    this.stage.focus(centre, litM, { near: FOG_M.near / litM, far: FOG_M.far / litM });
    this.stage.render(this.view.camera);
    const place = `${walker.centre.x.toFixed(1)}, ${walker.centre.z.toFixed(1)}`;
    element("#motion").textContent = `${this.footprints.steps} steps, at ${place}`;
  }

  /** Gives the middle of the creature and its copy. */
  private placeCopy({ walker, copy }: Shown, elapsedS: number): THREE.Vector3 {
    walker.locate(elapsedS);
    copy.follow(walker, this.view.toWorld(SCREEN_RIGHT, this.middle), elapsedS);
    return this.middle.copy(walker.centre).addScaledVector(copy.offset, 0.5);
  }

  private show(footfall: Footfall, model: LoadedModel): void {
    const walker = new Walker(footfall, this.stage.scene, model);
    if (this.shown) {
      this.shown.walker.dispose();
      disposeModel(this.shown.copy.carrier);
    }
    const shown = (this.shown = { footfall, model, walker, copy: new ClipCopy(model.scene) });
    this.stage.scene.add(shown.copy.carrier);
    this.listenTo(walker.creature);
    this.footprints.clear();
    this.steering.used = false;
    footfall.update(1 / 60);
    const names = model.clips.map(({ name }) => name);
    const clip = preferredClip(names);
    this.compare(shown, clip);
    showClips(names, clip, (index) => this.compare(shown, index));
    showModel(model, walker.creature.rig);
    this.gait.show(walker.creature.rig, model.spec);
    this.height.valueAsNumber = likelyHeightM(walker.creature.rig);
    showError();
  }

  private listenTo(creature: Creature): void {
    creature.addEventListener("step", (step) => this.footprints.add(step));
    creature.addEventListener("error", ({ error }) => showError(error.message));
  }

  private compare(shown: Shown, clip: number): void {
    const { model, walker, copy } = shown;
    copy.play(model.clips[clip]);
    this.view.frame(this.placeCopy(shown, 0), walker.radiusM, copy.apartM(walker));
  }

  private changeSpec(spec: object): void {
    if (!this.shown) return;
    try {
      this.shown.walker.rebuild(spec);
      this.listenTo(this.shown.walker.creature);
      showError();
    } catch (error) {
      showError(messageOf(error));
    }
  }

  private saveSpec(): void {
    if (!this.shown) return;
    this.gait.flush();
    const { model, walker } = this.shown;
    download(`${stemOf(model.name)}.json`, `${JSON.stringify(walker.spec ?? {}, null, 2)}\n`);
  }

  private async saveLoops(): Promise<void> {
    if (!this.shown || !this.height.reportValidity()) return;
    this.gait.flush();
    const { footfall, model, walker } = this.shown;
    const heightM = this.height.valueAsNumber;
    try {
      const glb = await exportLoops(footfall, walker.copyModel(), walker.spec, heightM);
      download(`${stemOf(model.name)}-loops.glb`, glb);
    } catch (error) {
      showError(`The loops cannot be saved: ${messageOf(error)}`);
    }
  }
}
