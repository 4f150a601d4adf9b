// Watches a world through a gateway: reads its frames into a timeline, and resumes when cut off.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Core } from "../core/core.js";
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { GroundPart } from "../generated/footfall/v1/ground_pb.js";
import {
  type AssetChunk,
  FrameFormat,
  type GroundUpdate,
  type InterestSchema,
  WatchRequestSchema,
  type WatchResponse,
  WatchResponseSchema,
  type WatcherJoinSchema,
  type WatcherWelcome,
} from "../generated/footfall/v1/watch_service_pb.js";
import type { FrameReader } from "./frame-reader.js";
import { type Gateway, Link, type LinkState } from "./link.js";
import { PacketReader } from "./packet-reader.js";
import { addChunk, joinBytes, joinFrame } from "./pieces.js";
import { PoseReader } from "./pose-reader.js";
import { Timeline } from "./timeline.js";

export type Interest = MessageInitShape<typeof InterestSchema>;

export interface WatcherOptions {
  /** With it, the watcher follows by packets. Without it, the server sends poses. */
  core?: Core;
  /** The most bytes of packets in a second of the world's clock, from 4,000 to 1,000,000. */
  bytesPerS?: number;
}

const WINDOW_FRAMES = 32; // A page that is busy drawing acknowledges in bursts.
const RUNNING_S = 2; // A world that stood still must run for this long to be followed again.

export class Watcher {
  readonly timeline = new Timeline();
  /** Another array whenever the world's ground is replaced. */
  ground: readonly GroundPart[] = [];
  /** Since the watcher was made. `poseBytes` counts packets too. */
  readonly totals = { poses: 0, poseBytes: 0, droppedFrames: 0, missedEvents: 0 };

  private readonly link: Link<typeof WatchRequestSchema, typeof WatchResponseSchema>;
  private readonly poseReader = new PoseReader();
  private packetReader: PacketReader | undefined;
  /** The world's time when it was last found to stand still, until it has run again. */
  private stillAtS: number | undefined;
  private lastTick: bigint | undefined;
  private isProbing = false;
  private eventHistory: bigint | undefined;
  private lastEvent: bigint | undefined;
  private pieces: Frame[] = [];
  private groundSoFar: GroundPart[] = [];
  private assetSoFar: Uint8Array[] = [];

  constructor(
    gateway: Gateway,
    world: string,
    private interest: Interest = {},
    onState: (state: LinkState) => void = () => {},
    private readonly options: WatcherOptions = {},
  ) {
    this.packetReader = options.core && new PacketReader(options.core);
    this.link = new Link({
      gateway,
      world,
      verb: "watch",
      request: WatchRequestSchema,
      response: WatchResponseSchema,
      join: () => ({ kind: { case: "join" as const, value: this.join() } }),
      onResponse: (response) => this.take(response),
      onState: (state) => {
        const isOlderServer = state.kind === "ended" && state.reason.startsWith("join.format");
        const rejoins = isOlderServer && this.followsByPackets;
        if (state.kind === "ended") this.giveUpPackets();
        if (rejoins) this.link.reconnect();
        else onState(state);
      },
      awaitsReply: () => true,
      probe: () => {
        this.isProbing = true;
        return { kind: { case: "interest" as const, value: this.interest } };
      },
    });
  }

  get state(): LinkState {
    return this.link.state;
  }

  /** Not while the world stands still, nor once the server or the core has refused them. */
  get followsByPackets(): boolean {
    return this.reader === this.packetReader;
  }

  setInterest(interest: Interest): void {
    this.interest = interest;
    this.link.send({ kind: { case: "interest", value: interest } });
  }

  close(): void {
    this.link.close();
  }

  private get reader(): FrameReader {
    return (this.stillAtS === undefined ? this.packetReader : undefined) ?? this.poseReader;
  }

  private join(): MessageInitShape<typeof WatcherJoinSchema> {
    const { eventHistory, lastEvent, interest } = this;
    const resume = lastEvent === undefined ? undefined : { eventHistory, lastEvent };
    const join = { interest, resume, window: WINDOW_FRAMES };
    if (!this.followsByPackets) return join;
    const packets = { bytesPerS: this.options.bytesPerS, stimuli: true };
    return { ...join, format: FrameFormat.PACKETS, packets };
  }

  private giveUpPackets(): void {
    this.packetReader?.follower.dispose();
    this.packetReader = undefined;
  }

  private take({ kind }: WatchResponse): void {
    try {
      if (kind.case === "welcome") this.takeWelcome(kind.value);
      if (kind.case === "ground") this.takeGround(kind.value);
      if (kind.case === "rig") this.reader.addRig(kind.value);
      if (kind.case === "asset") this.takeAsset(kind.value);
      if (kind.case === "frame") this.takePiece(kind.value);
    } catch (error) {
      // A core of another version would refuse the same again. The link says why, and reconnects.
      if (this.followsByPackets) this.giveUpPackets();
      throw error;
    }
  }

  private takeWelcome({ eventHistory }: WatcherWelcome): void {
    if (this.eventHistory !== undefined && eventHistory !== this.eventHistory) {
      this.timeline.clear();
      this.lastEvent = undefined;
    }
    this.eventHistory = eventHistory;
    this.reader.restart();
    this.isProbing = false;
    this.pieces = [];
    this.groundSoFar = [];
    this.assetSoFar = [];
  }

  private takeGround({ chunk, last }: GroundUpdate): void {
    if (chunk) addChunk(this.groundSoFar, chunk);
    if (last) this.ground = this.groundSoFar.splice(0);
  }

  private takeAsset({ data, last }: AssetChunk): void {
    this.assetSoFar.push(data);
    if (last) this.packetReader?.follower.addAsset(joinBytes(this.assetSoFar.splice(0)));
  }

  private takePiece(piece: Frame): void {
    if (piece.more) return void this.pieces.push(piece);
    const frame = joinFrame(this.pieces.splice(0), piece);
    // A driven world that has gone back to a checkpoint plays the same events again.
    const seen = this.lastEvent ?? 0n;
    frame.events = frame.events.filter(({ number }) => number > seen);
    const snapshot = this.reader.read(frame);
    if (snapshot) this.timeline.push(snapshot);

    this.lastEvent = frame.lastEvent > seen ? frame.lastEvent : seen;
    this.totals.poses += snapshot?.poses.size ?? 0;
    for (const { length } of [frame.compact, ...frame.packets]) this.totals.poseBytes += length;
    this.totals.droppedFrames += Number(frame.droppedFrames);
    this.totals.missedEvents += Number(frame.missedEvents);
    const packets = this.followsByPackets ? this.packetReader?.follower.acknowledge() : undefined;
    this.link.send({ kind: { case: "acknowledgement", value: { frame: frame.number, packets } } });
    this.chooseFormat(frame);
  }

  /** Packets describe motion, so only poses can show a world that does not tick. */
  private chooseFormat({ tick, timeS }: Frame): void {
    const before = this.reader;
    if (this.isProbing && tick === this.lastTick) this.stillAtS = timeS;
    if (Math.abs(timeS - (this.stillAtS ?? timeS)) >= RUNNING_S) this.stillAtS = undefined;
    this.isProbing = false;
    this.lastTick = tick;
    if (this.reader !== before) this.link.reconnect();
  }
}
