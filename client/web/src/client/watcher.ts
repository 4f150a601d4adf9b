// Watches a world through a gateway: decodes its frames into a timeline, and resumes when cut off.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { GroundChunk, GroundPart } from "../generated/footfall/v1/ground_pb.js";
import {
  type GroundUpdate,
  type InterestSchema,
  WatchRequestSchema,
  type WatchResponse,
  WatchResponseSchema,
  type WatcherWelcome,
} from "../generated/footfall/v1/watch_service_pb.js";
import { PoseDecoder } from "./decoder.js";
import { type Gateway, Link, type LinkState } from "./link.js";
import { toVector, worldRoot } from "./pose.js";
import { Timeline } from "./timeline.js";

export type Interest = MessageInitShape<typeof InterestSchema>;

const WINDOW_FRAMES = 32; // A page that is busy drawing acknowledges in bursts.
const MAX_BLEND_S = 0.25; // Over more dropped frames, a blend would pull feet through the ground.

function joinBytes(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

function addChunk(parts: GroundPart[], { part, continues }: GroundChunk): void {
  if (!part) return;
  const [whole, more] = [parts.at(-1)?.shape, part.shape];
  if (!continues) {
    parts.push(part);
  } else if (whole?.case === "heightfield" && more.case === "heightfield") {
    whole.value.heightsM = whole.value.heightsM.concat(more.value.heightsM);
    whole.value.surfaces = whole.value.surfaces.concat(more.value.surfaces);
  } else if (whole?.case === "triangles" && more.case === "triangles") {
    whole.value.verticesM = whole.value.verticesM.concat(more.value.verticesM);
    whole.value.indices = whole.value.indices.concat(more.value.indices);
    whole.value.surfaces = whole.value.surfaces.concat(more.value.surfaces);
  }
}

export class Watcher {
  readonly timeline = new Timeline();
  /** Another array whenever the world's ground is replaced. */
  ground: readonly GroundPart[] = [];
  /** Since the watcher was made. */
  readonly totals = { poses: 0, poseBytes: 0, droppedFrames: 0, missedEvents: 0 };

  private readonly link: Link<typeof WatchRequestSchema, typeof WatchResponseSchema>;
  private decoder = new PoseDecoder();
  private eventHistory: bigint | undefined;
  private lastEvent: bigint | undefined;
  private pieces: Frame[] = [];
  private groundSoFar: GroundPart[] = [];

  constructor(
    gateway: Gateway,
    world: string,
    private interest: Interest = {},
    onState: (state: LinkState) => void = () => {},
  ) {
    this.link = new Link({
      gateway,
      world,
      verb: "watch",
      request: WatchRequestSchema,
      response: WatchResponseSchema,
      join: () => {
        const { eventHistory, lastEvent, interest } = this;
        const resume = lastEvent === undefined ? undefined : { eventHistory, lastEvent };
        const value = { interest, resume, window: WINDOW_FRAMES };
        return { kind: { case: "join" as const, value } };
      },
      onResponse: (response) => this.take(response),
      onState,
      awaitsReply: () => true,
      probe: () => ({ kind: { case: "interest" as const, value: this.interest } }),
    });
  }

  get state(): LinkState {
    return this.link.state;
  }

  setInterest(interest: Interest): void {
    this.interest = interest;
    this.link.send({ kind: { case: "interest", value: interest } });
  }

  close(): void {
    this.link.close();
  }

  private take({ kind }: WatchResponse): void {
    if (kind.case === "welcome") this.takeWelcome(kind.value);
    if (kind.case === "ground") this.takeGround(kind.value);
    if (kind.case === "rig") this.decoder.addRig(kind.value);
    if (kind.case === "frame") this.takeFrame(kind.value);
  }

  private takeWelcome({ eventHistory }: WatcherWelcome): void {
    if (this.eventHistory !== undefined && eventHistory !== this.eventHistory) {
      this.timeline.clear();
      this.lastEvent = undefined;
    }
    this.eventHistory = eventHistory;
    this.decoder = new PoseDecoder();
    this.pieces = [];
    this.groundSoFar = [];
  }

  private takeGround({ chunk, last }: GroundUpdate): void {
    if (chunk) addChunk(this.groundSoFar, chunk);
    if (last) this.ground = this.groundSoFar.splice(0);
  }

  private takeFrame(frame: Frame): void {
    this.pieces.push(frame);
    if (frame.more) return;
    const pieces = this.pieces.splice(0);
    const all = <T>(list: (piece: Frame) => T[]): T[] => pieces.flatMap(list);

    for (const id of all(({ left }) => left)) this.decoder.forget(id);
    const compact = joinBytes(pieces.map((piece) => piece.compact));
    const cuts = new Set(all(({ entered, cuts }) => [...entered, ...cuts]));
    const lost = frame.droppedFrames > 0n && frame.timeS - this.timeline.endS > MAX_BLEND_S;
    const platforms = all(({ platforms }) => platforms);
    const poses = this.decoder.decode(compact).map((pose) => ({
      ...pose,
      root: worldRoot(pose.root, platforms),
      cut: pose.cut || lost || cuts.has(pose.id),
    }));
    // A driven world that has gone back to a checkpoint plays the same events again.
    const seen = this.lastEvent ?? 0n;
    const events = all(({ events }) => events).filter(({ number }) => number > seen);
    this.timeline.push({
      timeS: frame.timeS,
      poses: new Map(poses.map((pose) => [pose.id, pose])),
      events: events.flatMap(({ event }) => event ?? []),
      platforms,
      stimuli: new Map(all(({ stimuli }) => stimuli).map((s) => [s.id, toVector(s.positionM)])),
      overlays: all(({ overlays }) => overlays),
    });

    this.lastEvent = frame.lastEvent > seen ? frame.lastEvent : seen;
    this.totals.poses += poses.length;
    this.totals.poseBytes += compact.length;
    this.totals.droppedFrames += Number(frame.droppedFrames);
    this.totals.missedEvents += Number(frame.missedEvents);
    this.link.send({ kind: { case: "acknowledgement", value: { frame: frame.number } } });
  }
}
