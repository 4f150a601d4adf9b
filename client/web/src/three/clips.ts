// Describes three.js clips to the C library.
import {
  type AnimationClip,
  InterpolateLinear,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
  Vector3,
} from "three";
import type { Given } from "../generated/footfall_h.js";
import { type Transform, partsOf } from "./bones.js";

const SAMPLE_HZ = 60;
const MAX_DURATION_S = 3600;
// Of a bone's length. Exporters key every position, with rounding errors below this.
const UNMOVED = 1e-4;

/** Finds joints by the names and UUIDs that tracks use. */
export type JointIndex = Map<string, number>;

export function indexJoints(joints: readonly Object3D[]): JointIndex {
  const entries = joints.flatMap((node, joint) =>
    joint === 0 ? [] : [[node.name, joint] as const, [node.uuid, joint] as const],
  );
  return new Map(entries.reverse());
}

function tracksOf(clip: AnimationClip, index: JointIndex, of: string): Map<number, KeyframeTrack> {
  const tracks = new Map<number, KeyframeTrack>();
  for (const track of clip.tracks) {
    if (!track.name.endsWith(`.${of}`)) continue;
    const { nodeName, objectName, objectIndex } = PropertyBinding.parseTrackName(track.name);
    const joint = index.get(objectName === "bones" ? String(objectIndex) : nodeName);
    if (joint !== undefined) tracks.set(joint, track);
  }
  return tracks;
}

/** Keys for straight lines, with times that rise strictly. */
function keysOf(track: KeyframeTrack | undefined, durationS: number): [Float32Array, Float32Array] {
  if (!track) return [new Float32Array(), new Float32Array()];
  const frames = Math.ceil(Math.min(durationS, MAX_DURATION_S) * SAMPLE_HZ);
  const wanted =
    track.getInterpolation() === InterpolateLinear
      ? track.times
      : Float32Array.from({ length: frames + 1 }, (_, frame) => frame / SAMPLE_HZ);
  const clamped = wanted.map((timeS) => Math.min(Math.max(timeS, 0), durationS));
  const times = Float32Array.from(new Set(clamped)).sort();
  const curve = track.createInterpolant();
  const values = [...times].flatMap((timeS) => [...(curve.evaluate(timeS) as Float32Array)]);
  return [times, new Float32Array(values)];
}

export function describeClip(
  clip: AnimationClip,
  index: JointIndex,
  names: readonly string[],
): Given["FootfallClipDef"] {
  const turns = tracksOf(clip, index, "quaternion");
  const moves = tracksOf(clip, index, "position");
  const tracks = [...new Set([...turns.keys(), ...moves.keys()])].map((joint) => {
    const [rotation_times_s, rotations] = keysOf(turns.get(joint), clip.duration);
    const [translation_times_s, translations] = keysOf(moves.get(joint), clip.duration);
    return {
      joint: names[joint],
      rotation_times_s,
      rotations,
      rotation_count: rotation_times_s.length,
      translation_times_s,
      translations,
      translation_count: translation_times_s.length,
    };
  });
  return { name: clip.name, duration_s: clip.duration, tracks, track_count: tracks.length };
}

/** The joints that the clips move as well as turn, which a rig's spec must list. */
export function translatedJoints(
  clips: readonly AnimationClip[],
  index: JointIndex,
  rest: Transform[],
): number[] {
  const found = new Set<number>();
  const key = new Vector3();
  for (const clip of clips) {
    for (const [joint, track] of tracksOf(clip, index, "position")) {
      const { translation } = partsOf(rest[joint]!);
      const curve = track.createInterpolant();
      const moves = (timeS: number): boolean =>
        key.fromArray(curve.evaluate(timeS) as Float32Array).distanceTo(translation) >
        UNMOVED * translation.length();
      if (!found.has(joint) && track.times.some(moves)) found.add(joint);
    }
  }
  return [...found];
}
