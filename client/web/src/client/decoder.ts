// Turns frames of the pose codec back into poses. The format is in docs/codec.md.
import { Quaternion, Vector3 } from "three";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import { Gait } from "../generated/footfall/v1/tick_pb.js";
import { BitReader, checksum } from "./bits.js";
import { FLOATS_PER_JOINT, type Pose, toQuaternion, toScale, toVector } from "./pose.js";

/** The newest that it reads. */
export const CODEC_VERSION = 2;

const KEY_SEED = 0xffff;
const CENTRE_ORDER = 6;
const MAX_CENTRE = 1 << 24;
const TILT_BITS = 20;
const TILT_STEPS = (1 << (TILT_BITS - 1)) - 1;

/** A frame is truncated or corrupt, or needs a key, a rig or a version that is not here. */
export class CodecError extends Error {}

interface Sealed {
  creature: bigint;
  body: Uint8Array;
  checked: Uint8Array;
  checksum: number;
}

interface Channel {
  step: number;
  order: number;
  centre: number;
}

interface Tracked {
  rotates: boolean;
  translates: boolean;
}

interface Key {
  rig: Rig;
  /** One for each joint. */
  tracked: Tracked[];
  scale: number;
  platform: number;
  anchorM: Vector3;
  tilted: boolean;
  /** Three for each track. */
  channels: Channel[];
  checksum: number;
}

function* records(frame: Uint8Array): Generator<Sealed> {
  while (frame.length > 0) {
    const head = new BitReader(frame);
    const length = Number(head.varint());
    if (head.overran || length > head.rest.length) {
      throw new CodecError("the frame ends inside a record");
    }
    const checked = head.rest.subarray(0, Math.max(length - 2, 0));
    const bits = new BitReader(checked);
    const creature = bits.varint();
    if (bits.rest.length === 0) throw new CodecError("a record is too short to have a body");
    const tail = new BitReader(head.rest.subarray(checked.length));
    yield { creature, body: bits.rest, checked, checksum: tail.read(16) };
    frame = tail.rest;
  }
}

function checkEnd(bits: BitReader): void {
  if (bits.overran) throw new CodecError("the record ends early");
  if (bits.rest.length > 0) throw new CodecError("the record has bytes left over");
}

function trackCount(tracked: Tracked[]): number {
  return tracked.reduce((sum, joint) => sum + Number(joint.rotates) + Number(joint.translates), 1);
}

/** The joints that idle but have tracks. */
function readAwake(bits: BitReader): number[] {
  const awake: number[] = [];
  while (bits.read(1)) {
    const joint = bits.read(9);
    if (joint <= (awake.at(-1) ?? -1)) throw new CodecError("a field of the key is out of range");
    awake.push(joint);
  }
  return awake;
}

function readChannels(bits: BitReader): Channel[] {
  return Array.from({ length: 3 * bits.read(11) }, () => {
    const code = bits.read(8);
    const step = (4 + (code % 4)) * 2 ** ((code >> 2) - 48);
    return { step, order: bits.read(4), centre: bits.number(CENTRE_ORDER) };
  });
}

function readKey(record: Sealed, rigs: ReadonlyMap<bigint, Rig>): Key {
  if (checksum(record.checked, KEY_SEED) !== record.checksum) {
    throw new CodecError("the key is corrupt");
  }
  const bits = new BitReader(record.body);
  const version = bits.read(8) & 0x7f;
  if (version < 1 || version > CODEC_VERSION) {
    throw new CodecError(
      `the key is of codec version ${version}, and this decoder reads 1 to ${CODEC_VERSION}`,
    );
  }
  const rigId = bits.view(8).getBigUint64(0);
  const scale = bits.view(4).getFloat32(0);
  const platform = bits.read(32);
  const anchor = [0, 1, 2].map(() => bits.view(8).getFloat64(0));
  const awake = readAwake(bits);
  const channels = readChannels(bits);
  checkEnd(bits);
  const finite = [scale, ...anchor].every(Number.isFinite);
  if (!finite || scale <= 0 || channels.some(({ centre }) => Math.abs(centre) > MAX_CENTRE)) {
    throw new CodecError("a field of the key is out of range");
  }

  const rig = rigs.get(rigId);
  if (!rig) {
    const name = rigId.toString(16).padStart(16, "0");
    throw new CodecError(`the key names rig ${name}, which has not been added`);
  }
  const tracked = rig.motion.map((motion, joint) => {
    return motion.idles && !awake.includes(joint) ? { rotates: false, translates: false } : motion;
  });
  const allIdle = awake.every((joint) => rig.motion[joint]?.idles);
  if (!allIdle || channels.length !== 3 * (trackCount(tracked) + rig.scaledJoints.length)) {
    throw new CodecError("the key's tracks are not those of its rig");
  }
  const anchorM = new Vector3().fromArray(anchor);
  const tilted = version > 1;
  return { rig, tracked, scale, platform, anchorM, tilted, channels, checksum: record.checksum };
}

function fromRodrigues(parameters: Vector3): Quaternion {
  const factor = 2 / (1 + parameters.lengthSq());
  const { x, y, z } = parameters;
  return new Quaternion(factor * x, factor * y, factor * z, factor - 1);
}

function readTilt(bits: BitReader): Quaternion {
  const next = (): number => (bits.read(TILT_BITS) - TILT_STEPS) / TILT_STEPS;
  return fromRodrigues(new Vector3(next(), next(), next()));
}

function readDelta(record: Sealed, key: Key | undefined): Pose {
  if (!key) throw new CodecError("a delta came before any key");
  if (checksum(record.checked, key.checksum) !== record.checksum) {
    throw new CodecError("the delta is corrupt, or was made for another key");
  }
  const { rig, scale, platform } = key;
  const bits = new BitReader(record.body);
  const cut = bits.read(2) === 1;
  const refinement = bits.read(2);
  const gaitNumber = bits.read(4);
  const plantedLegs = bits.read(rig.soles.length);
  const yawRad = (((bits.read(16) << 16) >> 16) * Math.PI) / 32768;
  const tilt = key.tilted ? readTilt(bits) : new Quaternion();
  const values = key.channels.map(({ step, order, centre }) => {
    return step * (centre + bits.number(order + refinement) / 2 ** refinement);
  });
  checkEnd(bits);

  let track = 0;
  const nextVector = (): Vector3 => new Vector3().fromArray(values, 3 * track++);
  const positionM = nextVector().applyQuaternion(tilt).add(key.anchorM);
  const root = { positionM, yawRad, tilt, platform };
  const joints = new Float32Array(FLOATS_PER_JOINT * rig.motion.length);
  key.tracked.forEach(({ rotates, translates }, joint) => {
    const rotation = toQuaternion(rig.restPose[joint]?.rotation);
    const translation = toVector(rig.restPose[joint]?.translation);
    if (rotates) rotation.multiply(fromRodrigues(nextVector()));
    if (translates) translation.add(nextVector());
    rotation.toArray(joints, FLOATS_PER_JOINT * joint);
    translation.toArray(joints, FLOATS_PER_JOINT * joint + 4);
  });
  const scales = rig.scaledJoints.map((joint) => {
    return toScale(rig.restPose[joint]?.scale).add(nextVector());
  });
  const gait = gaitNumber in Gait ? gaitNumber : Gait.UNSPECIFIED;
  return { id: record.creature, rig, root, scale, joints, scales, gait, plantedLegs, cut };
}

/** Remembers the newest key of each creature. */
export class PoseDecoder {
  private readonly rigs = new Map<bigint, Rig>();
  private readonly keys = new Map<bigint, Key>();

  /** A rig must come before the keys that name it. */
  addRig(rig: Rig): void {
    this.rigs.set(rig.id, rig);
  }

  /** One pose for each delta of the frame, in its order. Throws a `CodecError`, and no other. */
  decode(frame: Uint8Array): Pose[] {
    const poses: Pose[] = [];
    for (const record of records(frame)) {
      const { creature } = record;
      try {
        if (new BitReader(record.body).read(1)) this.keys.set(creature, readKey(record, this.rigs));
        else poses.push(readDelta(record, this.keys.get(creature)));
      } catch (error) {
        if (error instanceof CodecError) error.message = `creature ${creature}: ${error.message}`;
        throw error;
      }
    }
    return poses;
  }

  /** Drops the key of a creature that has left. */
  forget(creature: bigint): void {
    this.keys.delete(creature);
  }
}
