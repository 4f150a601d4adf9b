import * as THREE from "three";
import { Stage } from "../scene/stage.js";
import { Footfall } from "../three/footfall.js";
import { FollowCamera } from "./camera.js";
import { type LoadedModel, ModelReader, messageOf, modelAmong } from "./files.js";
import { Footprints } from "./footprints.js";
import { element, readStyle, showError, showModel } from "./panel.js";
import { Steering, WALK } from "./steering.js";
import { makeTerrain } from "./terrain.js";
import { Walker } from "./walker.js";

const LONGEST_FRAME_S = 0.25;
const FOG_M = { near: 18, far: 55 };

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
  private shown: { footfall: Footfall; walker: Walker } | undefined;
  private requests = 0;

  constructor() {
    this.stage.scene.add(this.terrain, this.footprints.mesh);
    element("footer").oninput = () => this.shown?.walker.creature.setStyle(readStyle());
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
    const { footfall, walker } = this.shown;
    const stepS = Math.min(elapsedS, LONGEST_FRAME_S);
    if (this.steering.used) this.view.toWorld(this.steering.read(this.onScreen), this.push);
    else walker.tour(this.push).multiplyScalar(WALK);
    walker.steer(this.push);
    footfall.update(stepS);
    const centre = walker.locate();
    this.view.follow(centre, stepS);
    const litM = walker.radiusM + 6;
    this.stage.focus(centre, litM, { near: FOG_M.near / litM, far: FOG_M.far / litM });
    this.stage.render(this.view.camera);
    const place = `${centre.x.toFixed(1)}, ${centre.z.toFixed(1)}`;
    element("#motion").textContent = `${this.footprints.steps} steps, at ${place}`;
  }

  private show(footfall: Footfall, model: LoadedModel): void {
    const walker = new Walker(footfall, this.stage.scene, model);
    this.shown?.walker.dispose();
    this.shown = { footfall, walker };
    const { creature } = walker;
    creature.setStyle(readStyle());
    creature.addEventListener("step", (step) => this.footprints.add(step));
    creature.addEventListener("error", ({ error }) => showError(error.message));
    this.footprints.clear();
    this.steering.used = false;
    footfall.update(1 / 60);
    this.view.frame(walker.locate(), walker.radiusM);
    showModel(model, creature.rig);
    showError();
  }
}
