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

export function composeAt(floats: ArrayLike<number>, at: number, out: Matrix4): Matrix4 {
  return out.compose(
    position.fromArray(floats, at + TRANSLATION),
    quaternion.fromArray(floats, at + ROTATION),
    scale.fromArray(floats, at + SCALE),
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

function sameVector(floats: ArrayLike<number>, at: number, to: Vector3 | Quaternion): boolean {
  return floats[at] === to.x && floats[at + 1] === to.y && floats[at + 2] === to.z;
}

function sameRotation(floats: ArrayLike<number>, at: number, to: Quaternion): boolean {
  return sameVector(floats, at, to) && floats[at + 3] === to.w;
}

/** The nodes of a rig's joints. The first is the model, which stays where its owner puts it. */
export class Bones {
  constructor(
    readonly nodes: readonly Object3D[],
    private readonly stretches: boolean,
  ) {
    for (const node of nodes.slice(1)) node.userData.footfallRest = restOf(node);
  }

  /** Takes the transforms from float `start` on. */
  write(floats: Float32Array, start: number, rootToModel: Matrix4): void {
    const { nodes } = this;
    topToModel.multiplyMatrices(rootToModel, composeAt(floats, start, matrix));
    for (let joint = 1, at = start + FLOATS; joint < nodes.length; joint++, at += FLOATS) {
      const node = nodes[joint]!;
      if (node.parent === nodes[0]) {
        composeAt(floats, at, matrix).premultiply(topToModel);
        matrix.decompose(node.position, node.quaternion, node.scale);
      } else {
        node.position.fromArray(floats, at + TRANSLATION);
        if (this.stretches) node.scale.fromArray(floats, at + SCALE);
        // Setting a quaternion also works out Euler angles, which is slow.
        if (!sameRotation(floats, at + ROTATION, node.quaternion)) {
          node.quaternion.fromArray(floats, at + ROTATION);
        }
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
