// The part of `strip` that runs in the browser.
import * as THREE from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { BoneRods, bonesBetween } from "../scene/bones.js";
import { GroundMaterial, flatGround, groundMesh, roundCell } from "../scene/ground.js";
import { meshesUnder, parseModel } from "../scene/model.js";
import { Stage } from "../scene/stage.js";
import { type InputFile, type Job, type Outcome, messageOf } from "./job.js";
import { Player } from "./player.js";
import { type Section, layOut, snapshot, tileWidth } from "./sheet.js";
import { Shot } from "./shot.js";

async function read<T>(file: InputFile, parse: (contents: Response) => Promise<T>): Promise<T> {
  try {
    return await parse(await fetch(`data:;base64,${file.base64}`));
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
}

async function parseClip(contents: Response): Promise<Player> {
  const model = await parseModel(await contents.arrayBuffer()).catch((error: unknown) => {
    throw new Error(`not a whole GLB file (${messageOf(error)})`);
  });
  if (model.joints.length === 0) throw new Error("the file has no skeleton");
  return new Player(model);
}

async function parseGround(contents: Response): Promise<THREE.BufferGeometry[]> {
  const meshes = meshesUnder(new OBJLoader().parse(await contents.text()));
  if (meshes.length === 0) throw new Error("no triangles; the ground must be an OBJ file");
  return meshes.map((mesh) => mesh.geometry);
}

function frameTimes({ fromS, toS, frames }: Job, name: string, durationS: number): number[] {
  if (fromS > durationS) {
    throw new Error(`${name}: --from ${fromS} is after the clip's end, ${durationS.toFixed(2)} s`);
  }
  const stepS = (Math.min(toS ?? durationS, durationS) - fromS) / Math.max(frames - 1, 1);
  return Array.from({ length: frames }, (_, index) => fromS + index * stepS);
}

class Studio {
  private readonly stage = new Stage({ shadowPixels: 512 });
  private readonly grid = new GroundMaterial();
  private readonly floor = flatGround(this.grid);

  constructor(
    private readonly job: Job,
    ground: THREE.BufferGeometry[],
  ) {
    this.floor.visible = ground.length === 0;
    this.stage.scene.add(this.floor);
    for (const geometry of ground) this.stage.scene.add(groundMesh(geometry, this.grid));
  }

  film(name: string, player: Player): Section {
    const { job, stage } = this;
    const timesS = frameTimes(job, name, player.durationS);
    const shot = new Shot(player, timesS, job.view);
    const width = tileWidth(job.columns);
    stage.renderer.setSize(width, Math.round(width / shot.camera.aspect), false);
    this.grid.cellM.value = roundCell(shot.radiusM / 3);
    this.floor.scale.setScalar(100 * shot.radiusM);

    const { scene, joints, meshes } = player.model;
    const overlay = meshes.length > 0;
    const rodRadiusM = shot.radiusM * (overlay ? 0.012 : 0.025);
    const rods = new BoneRods(bonesBetween(joints), rodRadiusM, { overlay });
    rods.visible = job.skeleton || !overlay;
    stage.scene.add(scene, rods);
    const tiles = timesS.map((timeS) => {
      player.seek(timeS);
      rods.follow();
      return { label: `${timeS.toFixed(2)} s`, image: this.expose(shot, player.frame()) };
    });
    stage.scene.remove(scene, rods);

    const cellM = Number(this.grid.cellM.value.toPrecision(1));
    return { heading: `${name}  ·  ${job.view}  ·  grid ${cellM} m`, tiles };
  }

  private expose(shot: Shot, frame: THREE.Matrix4): HTMLCanvasElement {
    this.floor.position.setFromMatrixPosition(frame);
    this.stage.focus(shot.follow(frame), 1.3 * shot.radiusM);
    this.stage.render(shot.camera);
    return snapshot(this.stage.renderer.domElement);
  }
}

window.renderStrip = async (job: Job): Promise<Outcome> => {
  try {
    const studio = new Studio(job, job.ground ? await read(job.ground, parseGround) : []);
    const sections: Section[] = [];
    for (const clip of job.clips) {
      sections.push(studio.film(clip.name, await read(clip, parseClip)));
    }
    const url = layOut(sections, job.columns).toDataURL("image/png");
    return { pngBase64: url.slice(url.indexOf(",") + 1) };
  } catch (error) {
    return { error: messageOf(error) };
  }
};
