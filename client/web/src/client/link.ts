// One stream of the service, through a gateway, that is opened again when it is cut.
import {
  type DescMessage,
  type MessageInitShape,
  type MessageShape,
  create,
  fromBinary,
  toBinary,
} from "@bufbuild/protobuf";

/** The gateway closes a WebSocket with 4000 plus the stream's gRPC status code. */
export const CloseCode = {
  normal: 1000,
  cut: 1006,
  notFound: 4005,
  permissionDenied: 4007,
  resourceExhausted: 4008,
  unavailable: 4014,
  unauthenticated: 4016,
} as const;

const WORTH_RETRYING: number[] = [
  CloseCode.cut,
  CloseCode.notFound,
  CloseCode.resourceExhausted,
  CloseCode.unavailable,
  CloseCode.unauthenticated,
];
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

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
  private retryMs = FIRST_RETRY_MS;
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

  close(): void {
    this.drop({ kind: "ended", code: CloseCode.normal, reason: "closed" });
  }

  private connect(): void {
    const { gateway, world, verb } = this.options;
    const socket = (this.socket = openSocket(gateway, world, verb));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send(this.options.join());
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.take(new Uint8Array(data));
    socket.onclose = ({ code, reason }) => {
      const kind = WORTH_RETRYING.includes(code) ? "retrying" : "ended";
      const silence = code === CloseCode.cut ? "the gateway does not answer" : "the stream ended";
      this.drop({ kind, code, reason: reason || silence });
    };
  }

  private take(bytes: Uint8Array): void {
    try {
      if (this.state.kind !== "open") this.enter({ kind: "open" });
      this.options.onResponse(fromBinary(this.options.response, bytes));
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      this.retryMs = LAST_RETRY_MS;
      this.drop({ kind: "retrying", code: CloseCode.cut, reason: `unreadable message: ${cause}` });
    }
  }

  private drop(state: LinkState): void {
    if (this.socket) this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = undefined;
    clearTimeout(this.retry);
    if (state.kind === "retrying") {
      this.retry = setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
    }
    this.enter(state);
  }

  private enter(state: LinkState): void {
    if (state.kind === "open") this.retryMs = FIRST_RETRY_MS;
    this.state = state;
    this.options.onState(state);
  }
}
