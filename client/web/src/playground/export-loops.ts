// Writes a model and its loops as a GLB, as `footfall bake --cycles` does.
import * as THREE from "three";
import { GLTFExporter, type GLTFExporterPlugin } from "three/addons/exporters/GLTFExporter.js";
import * as textureUtils from "three/addons/utils/WebGLTextureUtils.js";
import type { Cycle } from "../three/cycles.js";
import type { Footfall } from "../three/footfall.js";

/** What loaders keep in `userData`, which would be written as `extras`. */
const LOADER_NOTES = ["name", "originalName", "transformData"];

interface NodeJson {
  name?: string;
  extras?: Record<string, unknown>;
}

interface DocumentJson {
  animations: { extras?: object }[];
  skins?: { skeleton?: number }[];
}

/** Loaders take dots and spaces out of names. */
function restoreName({ userData }: THREE.Object3D, node: NodeJson): void {
  const name: unknown = userData.name ?? userData.originalName;
  if (typeof name === "string") node.name = name;
  for (const note of LOADER_NOTES) delete node.extras?.[note];
  if (Object.keys(node.extras ?? {}).length === 0) delete node.extras;
}

function loopsPlugin(writer: object, cycles: Cycle[]): GLTFExporterPlugin {
  return {
    writeNode: restoreName,
    afterParse: () => {
      const { animations, skins = [] } = (writer as { json: DocumentJson }).json;
      for (const [index, { userData }] of cycles.entries()) animations[index]!.extras = userData;
      // The exporter names the first bone as the root of all, which it need not be.
      for (const skin of skins) delete skin.skeleton;
    },
  };
}

/** Scales `model`, which is a spare copy, and stands it on the origin, facing +Z. */
export async function exportLoops(
  footfall: Footfall,
  model: THREE.Object3D,
  spec: object | undefined,
  heightM: number,
): Promise<ArrayBuffer> {
  const creature = footfall.add(model, { spec });
  let animations: Cycle[];
  try {
    const { rootToModel, height } = creature.rig;
    const scale = new THREE.Vector3().setScalar(heightM / height);
    model.applyMatrix4(new THREE.Matrix4().scale(scale).multiply(rootToModel.clone().invert()));
    animations = creature.bakeCycles();
  } finally {
    creature.dispose();
  }
  const exporter = new GLTFExporter().setTextureUtils(textureUtils);
  exporter.register((writer) => loopsPlugin(writer, animations));
  return (await exporter.parseAsync(model, { binary: true, animations })) as ArrayBuffer;
}
