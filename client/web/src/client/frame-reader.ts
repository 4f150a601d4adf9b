// What a watcher needs of each way in which frames carry creatures.
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { Rig } from "../generated/footfall/v1/rig_pb.js";
import { toVector } from "./pose.js";
import type { Snapshot } from "./timeline.js";

export interface FrameReader {
  /** For a new stream. */
  restart(): void;
  addRig(rig: Rig): void;
  /** Takes a whole frame, and gives nothing if there is nothing new to show. */
  read(frame: Frame): Snapshot | undefined;
}

/** The part of a snapshot that every format sends in the same way. */
export type Annotations = Pick<Snapshot, "timeS" | "stimuli" | "overlays">;

export function annotationsOf({ timeS, stimuli, overlays }: Frame): Annotations {
  const places = stimuli.map(({ id, positionM }) => [id, toVector(positionM)] as const);
  return { timeS, stimuli: new Map(places), overlays };
}
