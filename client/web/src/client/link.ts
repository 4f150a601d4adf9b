// One stream of the service, through a gateway, that is opened again when it is cut.
import {
  type DescMessage,
  type MessageInitShape,
  type MessageShape,
  create,
  fromBinary,
  toBinary,
} from "@bufbuild/protobuf";
import { Backoff, LONGEST_PAUSE_MS } from "./backoff.js";

/** The gateway closes a WebSocket with 4000 plus the stream's gRPC status code. */
export const CloseCode = {
  normal: 1000,
  cut: 1006,
  cancelled: 4001,
  unknown: 4002,
  deadlineExceeded: 4004,
  notFound: 4005,
  permissionDenied: 4007,
  resourceExhausted: 4008,
  internal: 4013,
  unavailable: 4014,
  unauthenticated: 4016,
} as const;

// A stream that is reset ends as cancelled, unknown or internal.
const WORTH_RETRYING: number[] = [
  CloseCode.cut,
  CloseCode.cancelled,
  CloseCode.unknown,
  CloseCode.deadlineExceeded,
  CloseCode.notFound,
  CloseCode.resourceExhausted,
  CloseCode.internal,
  CloseCode.unavailable,
  CloseCode.unauthenticated,
];
const UNREADABLE_PAUSE_MS = 4000;

// Silence is counted in beats, so that a page that was busy or asleep does not blame the server.
const BEAT_MS = 1000;
const PROBE_BEATS = 2;
const FIRST_PATIENCE_BEATS = 4;
const LAST_PATIENCE_BEATS = 64;

export type LinkState =
  | { kind: "connecting" | "open" }
  | { kind: "retrying" | "ended"; code: number; reason: string };

/** The address that a gateway prints, or that of the page that it served. */
export type Gateway = string | URL | GuardedGateway;

export interface GuardedGateway {
  url: string | URL;
  /** Is asked for each connection, so it can renew a token that expires. */
  token(): string | undefined;
}

export interface LinkOptions<Request extends DescMessage, Response extends DescMessage> {
  gateway: Gateway;
  world: string;
  verb: "play" | "watch";
  request: Request;
  response: Response;
  /** Gives the first request of each connection. */
  join(): MessageInitShape<Request>;
  /** If it throws, the connection is dropped and made again. */
  onResponse(response: MessageShape<Response>): void;
  onState(state: LinkState): void;
  /** Whether silence on an open stream may mean that it is dead. */
  awaitsReply(): boolean;
  /** Gives a request that a live server answers, for a stream that may have nothing to say. */
  probe?(): MessageInitShape<Request>;
}

function openSocket(gateway: Gateway, world: string, verb: string): WebSocket {
  const guarded = typeof gateway === "object" && "token" in gateway;
  const base = guarded ? gateway.url : gateway;
  const url = new URL(`worlds/${encodeURIComponent(world)}/${verb}`, base);
  url.protocol = url.protocol.replace("http", "ws");
  // A page can set no header on a WebSocket, and a token in its address would end up in logs.
  const token = guarded ? gateway.token() : undefined;
  return new WebSocket(url, token ? ["footfall.v1", `bearer.${encodeURIComponent(token)}`] : []);
}

export class Link<Request extends DescMessage, Response extends DescMessage> {
  state: LinkState = { kind: "connecting" };
  private socket: WebSocket | undefined;
  private readonly backoff = new Backoff();
  private openedMs = 0;
  private heart: ReturnType<typeof setInterval> | undefined;
  private silentBeats = 0;
  private patienceBeats = FIRST_PATIENCE_BEATS;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: LinkOptions<Request, Response>) {
    this.connect();
  }

  /** A request is dropped while there is no connection. */
  send(request: MessageInitShape<Request>): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    const schema = this.options.request;
    this.socket.send(toBinary(schema, create(schema, request)));
  }

  /** At once, so that `join` is asked again. */
  reconnect(): void {
    this.drop({ kind: "connecting" });
    if (this.state.kind === "connecting") this.connect(); // The listener may have closed it.
  }

  close(): void {
    this.drop({ kind: "ended", code: CloseCode.normal, reason: "closed" });
  }

  private connect(): void {
    const { gateway, world, verb } = this.options;
    const socket = (this.socket = openSocket(gateway, world, verb));
    this.silentBeats = 0;
    this.heart = setInterval(() => this.beat(), BEAT_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send(this.options.join());
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.take(new Uint8Array(data));
    socket.onclose = ({ code, reason }) => {
      const kind = WORTH_RETRYING.includes(code) ? "retrying" : "ended";
      const silence = code === CloseCode.cut ? "the gateway does not answer" : "the stream ended";
      this.patienceBeats = FIRST_PATIENCE_BEATS;
      this.drop({ kind, code, reason: reason || silence });
    };
  }

  private beat(): void {
    const isOpen = this.state.kind === "open";
    this.silentBeats = isOpen && !this.options.awaitsReply() ? 0 : this.silentBeats + 1;
    const probe = isOpen && this.silentBeats === PROBE_BEATS && this.options.probe?.();
    if (probe) this.send(probe);
    if (this.silentBeats < this.patienceBeats) return;
    // The network may only be too slow for one large message.
    this.patienceBeats = Math.min(2 * this.patienceBeats, LAST_PATIENCE_BEATS);
    this.drop({ kind: "retrying", code: CloseCode.cut, reason: "the stream has gone silent" });
  }

  private take(bytes: Uint8Array): void {
    this.silentBeats = 0;
    try {
      if (this.state.kind !== "open") this.enter({ kind: "open" });
      this.options.onResponse(fromBinary(this.options.response, bytes));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      const reason = `unreadable message: ${cause}`;
      this.drop({ kind: "retrying", code: CloseCode.cut, reason }, UNREADABLE_PAUSE_MS);
    }
  }

  private drop(state: LinkState, pauseMs?: number): void {
    if (this.socket) this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = undefined;
    clearTimeout(this.retry);
    clearInterval(this.heart);
    if (state.kind === "retrying") {
      // A server may welcome every stream and then end it.
      const lasted = this.state.kind === "open" && Date.now() - this.openedMs >= LONGEST_PAUSE_MS;
      if (lasted) this.backoff.reset();
      this.retry = setTimeout(() => this.connect(), pauseMs ?? this.backoff.nextMs());
    }
    this.enter(state);
  }

  private enter(state: LinkState): void {
    if (state.kind === "open") this.openedMs = Date.now();
    this.state = state;
    this.options.onState(state);
  }
}
