// Reads frames of compact poses.
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import { PoseDecoder } from "./decoder.js";
import { type FrameReader, annotationsOf } from "./frame-reader.js";
import { worldRoot } from "./pose.js";
import type { Snapshot } from "./timeline.js";

const MAX_BLEND_S = 0.25; // Over more dropped frames, a blend would pull feet through the ground.

export class PoseReader implements FrameReader {
  private decoder = new PoseDecoder();
  private lastS = 0;

  restart(): void {
    this.decoder = new PoseDecoder();
  }

  addRig(rig: Rig): void {
    this.decoder.addRig(rig);
  }

  read(frame: Frame): Snapshot {
    const { platforms } = frame;
    for (const id of frame.left) this.decoder.forget(id);
    const cuts = new Set([...frame.entered, ...frame.cuts]);
    const lost = frame.droppedFrames > 0n && frame.timeS - this.lastS > MAX_BLEND_S;
    this.lastS = frame.timeS;
    const poses = this.decoder.decode(frame.compact).map((pose) => ({
      ...pose,
      root: worldRoot(pose.root, platforms),
      cut: pose.cut || lost || cuts.has(pose.id),
    }));
    return {
      ...annotationsOf(frame),
      poses: new Map(poses.map((pose) => [pose.id, pose])),
      events: frame.events.flatMap(({ event }) => event ?? []),
      platforms,
    };
  }
}
