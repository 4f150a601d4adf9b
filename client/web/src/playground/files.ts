// Reads a model from files that the user has given, and from nowhere else.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

const MAX_MIB = 512;
const MODEL = /\.(glb|gltf|vrm|fbx)$/i;
const CLAY = 0xc9b8a8;
const NOTHING = "data:,";
const LONGEST_POSE_S = 0.15;

export interface LoadedModel {
  name: string;
  scene: THREE.Object3D;
  /** Its own animations, without those that only hold a pose. */
  clips: THREE.AnimationClip[];
  /** Of a JSON file that came with it. */
  spec: object | undefined;
  /** The files that it names, and that did not come with it. */
  missing: string[];
}

export function modelAmong(files: File[]): File | undefined {
  return files.find(({ name }) => MODEL.test(name));
}

export function stemOf(fileName: string): string {
  return fileName.replace(/\.\w+$/, "");
}

/** Answers a loader's requests by file name. */
class GivenFiles extends THREE.LoadingManager {
  readonly missing = new Set<string>();
  private readonly urls: Map<string, string>;

  constructor(files: File[]) {
    super();
    this.urls = new Map(files.map((file) => [file.name.toLowerCase(), URL.createObjectURL(file)]));
    this.setURLModifier((url) => (/^(blob|data):/.test(url) ? url : this.find(url)));
  }

  /** Waits for textures too, which FBXLoader does not. */
  async whenLoaded<Result>(load: () => Promise<Result>): Promise<Result> {
    const idle = new Promise<void>((resolve) => (this.onLoad = resolve));
    this.itemStart("model");
    try {
      const result = await load();
      this.itemEnd("model");
      await idle;
      return result;
    } finally {
      for (const url of this.urls.values()) URL.revokeObjectURL(url);
    }
  }

  private find(url: string): string {
    const name = url.split(/[\\/]/).pop() ?? "";
    const decoded = new URLSearchParams(`name=${name}`).get("name") ?? "";
    const found = this.urls.get(name.toLowerCase()) ?? this.urls.get(decoded.toLowerCase());
    if (!found) this.missing.add(decoded);
    return found ?? NOTHING;
  }
}

function texturesOf(material: THREE.Material): [string, THREE.Texture][] {
  const entries = Object.entries(material) as [string, unknown][];
  return entries.filter(
    (entry): entry is [string, THREE.Texture] => entry[1] instanceof THREE.Texture,
  );
}

const meshesOf = (scene: THREE.Object3D): THREE.Mesh[] =>
  scene.getObjectsByProperty("isMesh", true) as THREE.Mesh[];

function makeVisible(material: THREE.Material): void {
  // FBX exporters often write a mirror's highlights, and an opacity of 0 for what is opaque.
  if (material instanceof THREE.MeshPhongMaterial) {
    material.specular.setScalar(0.02);
    material.color.convertLinearToSRGB(); // FBXLoader has taken a linear colour for sRGB.
    if (material.opacity === 0) material.setValues({ opacity: 1, transparent: false });
  }
  // A texture that did not load would be drawn black, as the colour that it stood in for may be.
  for (const [slot, { image }] of texturesOf(material)) {
    if (image) continue;
    Object.assign(material, { [slot]: null });
    if (slot === "map")
      Object.assign(material, { color: new THREE.Color(CLAY), vertexColors: false });
  }
}

function prepareToDraw(scene: THREE.Object3D): void {
  for (const mesh of meshesOf(scene)) {
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false;
  }
  new Set(meshesOf(scene).flatMap((mesh) => mesh.material)).forEach(makeVisible);
  const lights = scene.getObjectsByProperty("isLight", true);
  for (const light of lights) light.visible = false;
}

/** For a clone, which shares its geometry and materials with the model. */
export function disposeCopy(scene: THREE.Object3D): void {
  scene.removeFromParent();
  for (const mesh of meshesOf(scene)) (mesh as Partial<THREE.SkinnedMesh>).skeleton?.dispose();
}

export function disposeModel(scene: THREE.Object3D): void {
  disposeCopy(scene);
  for (const mesh of meshesOf(scene)) {
    mesh.geometry.dispose();
    for (const material of [mesh.material].flat()) {
      for (const [, texture] of texturesOf(material)) texture.dispose();
      material.dispose();
    }
  }
}

export class ModelReader {
  private readonly draco = new DRACOLoader().setDecoderPath("decoders/");
  private readonly ktx2 = new KTX2Loader().setTranscoderPath("decoders/");

  constructor(renderer: THREE.WebGLRenderer) {
    this.ktx2.detectSupport(renderer);
  }

  async read(files: File[]): Promise<LoadedModel> {
    const file = modelAmong(files);
    if (!file) throw new Error("it is not a .glb, .gltf, .vrm or .fbx file");
    if (file.size > MAX_MIB * 2 ** 20) throw new Error(`it is over the limit of ${MAX_MIB} MiB`);
    const specText = await files.find(({ name }) => /\.json$/i.test(name))?.text();
    const spec = specText === undefined ? undefined : (JSON.parse(specText) as object);
    const given = new GivenFiles(files);
    const scene = await given
      .whenLoaded(() => this.parse(file, given))
      .catch((error: unknown) => {
        const buffers = [...given.missing].filter((name) => !/\.(png|jpe?g|webp|tga)$/i.test(name));
        if (buffers.length > 0)
          throw new Error(`it needs ${buffers.join(", ")}; open them together`);
        throw new Error(`it is damaged, or cannot be read (${messageOf(error)})`);
      });
    if (meshesOf(scene).length === 0) throw new Error("it has no mesh to show");
    prepareToDraw(scene);
    const clips = scene.animations.filter(({ duration }) => duration > LONGEST_POSE_S);
    return { name: file.name, scene, clips, spec, missing: [...given.missing] };
  }

  private async parse(file: File, given: GivenFiles): Promise<THREE.Object3D> {
    const bytes = await file.arrayBuffer();
    if (/\.fbx$/i.test(file.name)) {
      const { FBXLoader } = await import("three/addons/loaders/FBXLoader.js");
      return new FBXLoader(given).parse(bytes, "");
    }
    const loader = new GLTFLoader(given).setDRACOLoader(this.draco).setKTX2Loader(this.ktx2);
    loader.setMeshoptDecoder(MeshoptDecoder);
    const { scene, animations } = await loader.parseAsync(bytes, "");
    if (!scene) throw new Error("it has no scene");
    return Object.assign(scene, { animations });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : JSON.stringify(error);
}
