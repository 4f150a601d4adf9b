// Compares the browser's decoder with what the C++ one made of the same frames.
import { fromBinary } from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { CodecError, type Pose, PoseDecoder } from "../src/client/index.js";
import { RigSchema } from "../src/generated/footfall/v1/rig_pb.js";

declare global {
  interface Window {
    /** The first line is the rig, and each of the rest a `Case`. Gives how many there were. */
    checkFrames(lines: string): number;
  }
}

interface Expected {
  exact: string;
  root: number[];
  floats: number[];
}

interface Case {
  frame: string;
  poses?: Expected[];
  error?: string;
}

function check(holds: boolean, what: string, got: unknown, expected: unknown): void {
  if (!holds) throw new Error(`${what}: got ${String(got)}, but C++ got ${String(expected)}`);
}

function checkNear(what: string, got: number[], expected: number[], tolerance: number): void {
  const isNear = (value: number, i: number): boolean =>
    Math.abs((got[i] ?? NaN) - value) <= tolerance * Math.max(Math.abs(value), 1);
  check(got.length === expected.length && expected.every(isNear), what, got, expected);
}

function checkPose(what: string, pose: Pose, expected: Expected): void {
  const { id, root, gait, plantedLegs, cut, scale, joints } = pose;
  const exact = [id, root.platform, gait, plantedLegs, Number(cut)].join(" ");
  check(exact === expected.exact, what, exact, expected.exact);
  checkNear(what, root.positionM.toArray(), expected.root, 1e-15);
  const scales = pose.scales.flatMap((own) => own.toArray());
  checkNear(what, [root.yawRad, scale, ...joints, ...scales, ...root.tilt], expected.floats, 1e-6);
}

function decodeOrExplain(decoder: PoseDecoder, frame: string): Pose[] | string {
  try {
    return decoder.decode(base64Decode(frame));
  } catch (error) {
    if (error instanceof CodecError) return error.message;
    throw error;
  }
}

window.checkFrames = (lines) => {
  const [rig = "", ...cases] = lines.split("\n");
  const decoder = new PoseDecoder();
  decoder.addRig(fromBinary(RigSchema, base64Decode(rig)));
  cases.forEach((line, index) => {
    const { frame, poses, error } = JSON.parse(line) as Case;
    const got = decodeOrExplain(decoder, frame);
    const what = `frame ${index}`;
    if (typeof got === "string") return check(got === error, what, got, error ?? "poses");
    check(got.length === poses?.length, what, `${got.length} poses`, error ?? poses?.length);
    poses?.forEach((expected, i) => got[i] && checkPose(what, got[i], expected));
  });
  return cases.length;
};
