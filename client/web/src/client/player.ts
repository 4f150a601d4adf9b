// Plays in a hosted world through a gateway, and keeps its creatures when cut off.
import { type MessageInitShape, create } from "@bufbuild/protobuf";
import type { ControlInputSchema } from "../generated/footfall/v1/controls_pb.js";
import type { Vec3Schema } from "../generated/footfall/v1/geometry_pb.js";
import {
  type CommandAcknowledgement,
  PlayRequestSchema,
  type PlayResponse,
  PlayResponseSchema,
  type PlayerCommand,
  PlayerCommandSchema,
  type PlayerWelcome,
} from "../generated/footfall/v1/play_service_pb.js";
import { type Failure, FailureSchema, type IntentSchema } from "../generated/footfall/v1/tick_pb.js";
import { CloseCode, type Gateway, Link, type LinkState } from "./link.js";

export type Command = MessageInitShape<typeof PlayerCommandSchema>;
export type Intent = MessageInitShape<typeof IntentSchema>;

/** Where to hold a control: in model space and at full weight, unless it says otherwise. */
export type Hold = Omit<MessageInitShape<typeof ControlInputSchema>, "name" | "$typeName">;

const INTENT_REPEAT_MS = 80; // The world drops an intent after 250.
const MAX_KEPT_COMMANDS = 8192;
const GrpcCode = { alreadyExists: 6, resourceExhausted: 8 } as const;

export interface PlayerListener {
  onState?(state: LinkState): void;
  /** A spawn, despawn, input, prop or shove was refused, or a command was one too many to keep. */
  onFailure?(failure: Failure): void;
  /** It is back without these: the world crashed before saving them, or it was away too long. */
  onLost?(creatures: bigint[]): void;
}

export class Player {
  /** Those that it owns, oldest first. A spawn's shows here once the world has made it. */
  readonly creatures = new Set<bigint>();

  private readonly link: Link<typeof PlayRequestSchema, typeof PlayResponseSchema>;
  private readonly intents = new Map<bigint, Intent>();
  private readonly repeater = setInterval(() => this.sendIntents(), INTENT_REPEAT_MS);
  private resumeToken = "";
  private lastNumber = 0n;
  private unapplied: PlayerCommand[] = [];

  constructor(
    gateway: Gateway,
    world: string,
    private readonly listener: PlayerListener = {},
  ) {
    this.link = new Link({
      gateway,
      world,
      verb: "play",
      request: PlayRequestSchema,
      response: PlayResponseSchema,
      join: () => ({ kind: { case: "join" as const, value: { resumeToken: this.resumeToken } } }),
      onResponse: (response) => this.take(response),
      onState: (state) => {
        const lapsed = "code" in state && state.code === CloseCode.notFound && this.resumeToken;
        if (lapsed) this.resumeToken = "";
        if (state.kind === "ended") clearInterval(this.repeater);
        // If it is the world that has gone, and not just the token, the next join says so.
        listener.onState?.(lapsed ? { kind: "connecting" } : state);
      },
      awaitsReply: () => this.unapplied.length > 0,
    });
  }

  get state(): LinkState {
    return this.link.state;
  }

  /** The command is numbered here, and is kept until the world has applied it. */
  send(command: Command): void {
    if (this.unapplied.length >= MAX_KEPT_COMMANDS) {
      const message = `a player keeps up to ${MAX_KEPT_COMMANDS} commands until they are applied`;
      const failure = create(FailureSchema, { code: GrpcCode.resourceExhausted, message });
      return this.listener.onFailure?.(failure);
    }
    const numbered = create(PlayerCommandSchema, command);
    numbered.number = ++this.lastNumber;
    for (const id of numbered.despawns) this.creatures.delete(id);
    this.unapplied.push(numbered);
    if (this.state.kind === "open") this.link.send({ kind: { case: "command", value: numbered } });
  }

  /** The intent holds until the next one. Without one, the creature stops. */
  steer(creature: bigint, intent?: Intent): void {
    const changes = this.intents.has(creature) !== (intent !== undefined);
    this.intents.set(creature, intent ?? {});
    if (changes) this.sendIntents();
    if (!intent) this.intents.delete(creature);
  }

  /** Changes the velocity of any creature, in the world's axes, if the world allows shoves. */
  shove(creature: bigint, velocityChangeMps: MessageInitShape<typeof Vec3Schema>): void {
    this.send({ shoves: [{ creature, velocityChangeMps }] });
  }

  /** Takes hold of one of the rig's controls, or moves it. It stays so until it is let go. */
  hold(creature: bigint, name: string, hold: Hold): void {
    this.send({ creatures: [{ id: creature, controls: [{ ...hold, name }] }] });
  }

  letGo(creature: bigint, ...names: string[]): void {
    const controls = names.map((name) => ({ name, weight: 0 }));
    this.send({ creatures: [{ id: creature, controls }] });
  }

  /** A switch takes 0 or 1. Without a value, it goes back to its default or to the creature. */
  setChannel(creature: bigint, name: string, value?: number): void {
    this.send({ creatures: [{ id: creature, channels: [{ name, value }] }] });
  }

  /** Takes the player's creatures and props out of the world. */
  leave(): void {
    this.link.send({ kind: { case: "leave", value: {} } });
    this.link.close();
    this.creatures.clear();
  }

  private sendIntents(): void {
    for (const id of this.intents.keys()) if (!this.creatures.has(id)) this.intents.delete(id);
    if (this.intents.size === 0 || this.state.kind !== "open") return;
    this.send({ creatures: [...this.intents].map(([id, intent]) => ({ id, intent })) });
  }

  private take({ kind }: PlayResponse): void {
    if (kind.case === "welcome") this.takeWelcome(kind.value);
    if (kind.case === "acknowledgement") this.takeAcknowledgement(kind.value);
  }

  private takeWelcome({ resumeToken, lastCommand, creatures }: PlayerWelcome): void {
    this.resumeToken = resumeToken;
    const owned = new Set(creatures);
    const lost = [...this.creatures].filter((id) => !owned.has(id));
    for (const id of lost) this.creatures.delete(id);
    for (const id of creatures) this.creatures.add(id);
    // The others stay too: this server has them, but may stop before it applies them.
    for (const value of this.unapplied.filter(({ number }) => number > lastCommand)) {
      for (const id of value.despawns) this.creatures.delete(id);
      this.link.send({ kind: { case: "command", value } });
    }
    if (lost.length > 0) this.listener.onLost?.(lost);
  }

  private takeAcknowledgement({ applied, spawned, failures }: CommandAcknowledgement): void {
    this.unapplied = this.unapplied.filter(({ number }) => number > applied);
    for (const { creature, code, message } of failures) {
      // A welcome lists spawns that wait for a tick.
      const neverCame = message.startsWith("spawns[") && code !== GrpcCode.alreadyExists;
      if (neverCame) this.creatures.delete(creature);
    }
    for (const id of spawned) this.creatures.add(id);
    for (const failure of failures) this.listener.onFailure?.(failure);
  }
}
