// Copies poses between the C library's transforms and a model's nodes.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { OFFSETS } from "../generated/footfall_h.js";

const FLOATS = OFFSETS.FootfallTransform.bytes / 4;
const ROTATION = OFFSETS.FootfallTransform.rotation / 4;
const TRANSLATION = OFFSETS.FootfallTransform.translation / 4;
const SCALE = OFFSETS.FootfallTransform.scale / 4;
// The library refuses a scale of zero, which is how a part is hidden.
const HIDDEN_SCALE = 1e-4;
const LEAST_SCALE = 1e-6;

const position = new Vector3();
const quaternion = new Quaternion();
const scale = new Vector3();
const matrix = new Matrix4();
const topToModel = new Matrix4();

/** A FootfallTransform's floats. */
export type Transform = number[];

export function transformOf(place: Vector3, turn: Quaternion, size: Vector3): Transform {
  const transform = new Array<number>(FLOATS);
  turn.toArray(transform, ROTATION);
  place.toArray(transform, TRANSLATION);
  size.toArray(transform, SCALE);
  return transform;
}

interface Parts {
  rotation: Quaternion;
  translation: Vector3;
  scale: Vector3;
}

export function partsOf(transform: Transform): Parts {
  return {
    rotation: new Quaternion().fromArray(transform, ROTATION),
    translation: new Vector3().fromArray(transform, TRANSLATION),
    scale: new Vector3().fromArray(transform, SCALE),
  };
}

// `fromArray` serves every kind of array, so it is slower, and makes garbage.
function readVector(floats: Float32Array, at: number, out: Vector3): Vector3 {
  return out.set(floats[at]!, floats[at + 1]!, floats[at + 2]!);
}

function readRotation(floats: Float32Array, at: number, out: Quaternion): Quaternion {
  return out.set(floats[at]!, floats[at + 1]!, floats[at + 2]!, floats[at + 3]!);
}

function composeAt(floats: Float32Array, at: number, out: Matrix4): Matrix4 {
  return out.compose(
    readVector(floats, at + TRANSLATION, position),
    readRotation(floats, at + ROTATION, quaternion),
    readVector(floats, at + SCALE, scale),
  );
}

/** The node's pose before it walked. `userData` holds it, so that a clone made later has it too. */
export function restOf(node: Object3D): Transform {
  const kept = node.userData.footfallRest as Transform | undefined;
  return kept ?? transformOf(node.position, node.quaternion, node.scale);
}

export function withoutZeroScale(transform: Transform): Transform {
  return transform.map((value, i) =>
    i >= SCALE && Math.abs(value) < LEAST_SCALE ? HIDDEN_SCALE : value,
  );
}

function sameVector(floats: Float64Array, at: number, to: Vector3): boolean {
  return floats[at] === to.x && floats[at + 1] === to.y && floats[at + 2] === to.z;
}

function sameRotation(floats: Float64Array, at: number, { x, y, z, w }: Quaternion): boolean {
  return floats[at] === x && floats[at + 1] === y && floats[at + 2] === z && floats[at + 3] === w;
}

/** Copies `count` floats, and says whether that changed any. */
function copyChanged(
  from: Float32Array,
  start: number,
  to: Float32Array,
  at: number,
  count: number,
): boolean {
  let changed = false;
  for (let i = at; i < at + count; i++) {
    if (to[i] === from[start + i]) continue;
    to[i] = from[start + i]!;
    changed = true;
  }
  return changed;
}

/** The nodes of a rig's joints. The first is the model, which stays where its owner puts it. */
export class Bones {
  private readonly pose: Float32Array;
  private readonly isTop: boolean[];

  constructor(readonly nodes: readonly Object3D[]) {
    for (const node of nodes.slice(1)) node.userData.footfallRest = restOf(node);
    this.isTop = nodes.map((node) => node.parent === nodes[0]);
    this.pose = new Float32Array(nodes.flatMap((node) => withoutZeroScale(restOf(node))));
    this.forgetPose();
  }

  /** For when something else has turned or moved the nodes. */
  forgetPose(): void {
    for (let at = 0; at < this.pose.length; at += FLOATS) {
      this.pose[at + ROTATION] = this.pose[at + TRANSLATION] = NaN;
    }
  }

  /**
   * Takes the transforms from float `start` on. As a mixer does, it writes only what has changed,
   * since a crowd's nodes do not fit in the cache, and a quaternion also works out Euler angles.
   */
  write(floats: Float32Array, start: number, rootToModel: Matrix4): void {
    const { nodes, pose, isTop } = this;
    copyChanged(floats, start, pose, 0, FLOATS);
    topToModel.multiplyMatrices(rootToModel, composeAt(pose, 0, matrix));
    for (let joint = 1, at = FLOATS; joint < nodes.length; joint++, at += FLOATS) {
      const turned = copyChanged(floats, start, pose, at + ROTATION, 4);
      const moved = copyChanged(floats, start, pose, at + TRANSLATION, 3);
      const scaled = copyChanged(floats, start, pose, at + SCALE, 3);
      if (!(turned || moved || scaled || isTop[joint])) continue;
      const node = nodes[joint]!;
      if (isTop[joint]) {
        composeAt(pose, at, matrix).premultiply(topToModel);
        matrix.decompose(node.position, node.quaternion, node.scale);
      } else {
        if (turned) readRotation(pose, at + ROTATION, node.quaternion);
        if (moved) readVector(pose, at + TRANSLATION, node.position);
        if (scaled) readVector(pose, at + SCALE, node.scale);
      }
      if (!node.matrixAutoUpdate) node.updateMatrix();
    }
  }

  restore(): void {
    for (const node of this.nodes.slice(1)) {
      const rest = restOf(node);
      node.position.fromArray(rest, TRANSLATION);
      node.quaternion.fromArray(rest, ROTATION);
      node.scale.fromArray(rest, SCALE);
      node.updateMatrix();
      delete node.userData.footfallRest;
    }
  }
}

/**
 * The pose that an AnimationMixer means the nodes to have. A mixer writes only what has changed, so
 * the rest of what the nodes hold is Footfall's own last pose, which must not be fed back.
 */
export class MixerPose {
  private readonly pose: Float32Array;
  private readonly written: Float64Array;

  constructor(
    private readonly nodes: readonly Object3D[],
    rest: Transform[],
  ) {
    this.pose = new Float32Array(rest.flat());
    this.written = new Float64Array(this.pose.length).fill(NaN);
  }

  read(): Float32Array {
    const { nodes, pose, written } = this;
    for (let joint = 1, at = FLOATS; joint < nodes.length; joint++, at += FLOATS) {
      const { position: place, quaternion: turn } = nodes[joint]!;
      if (!sameVector(written, at + TRANSLATION, place)) place.toArray(pose, at + TRANSLATION);
      if (!sameRotation(written, at + ROTATION, turn)) turn.toArray(pose, at + ROTATION);
    }
    return pose;
  }

  noteWritten(): void {
    const { nodes, written } = this;
    for (let joint = 1, at = FLOATS; joint < nodes.length; joint++, at += FLOATS) {
      nodes[joint]!.position.toArray(written, at + TRANSLATION);
      nodes[joint]!.quaternion.toArray(written, at + ROTATION);
    }
  }
}
