// Runs in the page before the viewer, and stands between it and its sockets and clock. With it a
// test can place a creature, leave others out of view, and pass many seconds at once.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { PointSchema } from "../src/generated/footfall/v1/geometry_pb.js";
import { PlayRequestSchema } from "../src/generated/footfall/v1/play_service_pb.js";
import {
  WatchRequestSchema,
  WatchResponseSchema,
} from "../src/generated/footfall/v1/watch_service_pb.js";

const FRAME_S = 0.125;

declare global {
  interface Window {
    tap: Tap;
  }
}

export interface TapOptions {
  /** No others are in view. The page's own take their ids from 501. */
  creatures: bigint[];
  /** Whether the clocks of the world and the page stand still, but for `pass`. */
  stopsClock?: boolean;
}

class Tap {
  options: TapOptions = { creatures: [] };
  /** Replaces the place of the next spawn. */
  spawnAtM: { x: number; y: number; z: number } | undefined;
  readonly shoved: bigint[] = [];
  pageS = 0;
  private worldS = 0;
  private goalS = 0;
  private nextId = 501n;

  /** The frames of that time arrive first, and then the page draws one picture. */
  async pass(seconds: number): Promise<void> {
    this.goalS += seconds;
    while (this.worldS < this.goalS) await new Promise((resolve) => setTimeout(resolve, 20));
    this.pageS = this.goalS;
    await new Promise(requestAnimationFrame);
  }

  /** Red, green, blue and alpha of each pixel, in a part of the next picture given as shares. */
  async pixels(left: number, top: number, width: number, height: number): Promise<number[]> {
    await new Promise(requestAnimationFrame);
    const view = document.getElementById("view") as HTMLCanvasElement;
    const pen = new OffscreenCanvas(view.width, view.height).getContext("2d");
    pen?.drawImage(view, 0, 0);
    const [x, y] = [left * view.width, top * view.height];
    return [...(pen?.getImageData(x, y, width * view.width, height * view.height).data ?? [])];
  }

  editPlay(bytes: Uint8Array): Uint8Array {
    const request = fromBinary(PlayRequestSchema, bytes);
    if (request.kind.case !== "command") return bytes;
    this.shoved.push(...request.kind.value.shoves.map(({ creature }) => creature));
    for (const spawn of request.kind.value.spawns) {
      spawn.id = this.nextId++;
      if (spawn.root && this.spawnAtM) spawn.root.positionM = create(PointSchema, this.spawnAtM);
      this.spawnAtM = undefined;
    }
    return toBinary(PlayRequestSchema, request);
  }

  editWatch(bytes: Uint8Array): Uint8Array {
    const request = fromBinary(WatchRequestSchema, bytes);
    const { kind } = request;
    const join = kind.case === "join" ? kind.value : undefined;
    const interest = kind.case === "interest" ? kind.value : join?.interest;
    if (interest) interest.creatures = this.options.creatures;
    return toBinary(WatchRequestSchema, request);
  }

  restamp(bytes: Uint8Array): Uint8Array {
    const response = fromBinary(WatchResponseSchema, bytes);
    if (response.kind.case !== "frame") return bytes;
    response.kind.value.timeS = this.worldS = Math.min(this.worldS + FRAME_S, this.goalS);
    return toBinary(WatchResponseSchema, response);
  }
}

const tap = (window.tap = new Tap());

window.WebSocket = class extends WebSocket {
  constructor(url: string | URL, protocols?: string | string[]) {
    super(url, protocols);
    if (!this.url.endsWith("/watch") || !tap.options.stopsClock) return;
    this.addEventListener("message", (event: MessageEvent<ArrayBuffer>) => {
      Object.defineProperty(event, "data", { value: tap.restamp(new Uint8Array(event.data)) });
    });
  }

  override send(bytes: Uint8Array): void {
    super.send(this.url.endsWith("/watch") ? tap.editWatch(bytes) : tap.editPlay(bytes));
  }
};

const request = requestAnimationFrame;
window.requestAnimationFrame = (draw) =>
  request((nowMs) => draw(tap.options.stopsClock ? 1000 * tap.pageS : nowMs));

// So that `pixels` can read a picture after it has been shown.
const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
Object.assign(HTMLCanvasElement.prototype, {
  getContext(kind: string, options?: object): unknown {
    return Reflect.apply(getContext, this, [kind, { ...options, preserveDrawingBuffer: true }]);
  },
});
