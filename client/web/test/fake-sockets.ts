// Takes the place of WebSocket and the timers, so that a test plays the gateway and the clock.
import assert from "node:assert/strict";
import { type MessageInitShape, create, fromBinary, toBinary } from "@bufbuild/protobuf";
import {
  type WatchRequest,
  WatchRequestSchema,
  WatchResponseSchema,
} from "../src/generated/footfall/v1/watch_service_pb.js";

export const GATEWAY = "http://127.0.0.1/";

let nowMs = 0;
export const timers = new Set<{ dueMs: number; everyMs?: number; act(): void }>();
const start = (repeats: boolean) => (act: () => void, ms: number) => {
  const timer = { dueMs: nowMs + ms, everyMs: repeats ? ms : undefined, act };
  timers.add(timer);
  return timer;
};

export function pass(ms: number): void {
  for (const endMs = nowMs + ms; nowMs < endMs; ) {
    nowMs++;
    for (const timer of [...timers].filter(({ dueMs }) => dueMs <= nowMs)) {
      if (timer.everyMs) timer.dueMs += timer.everyMs;
      else timers.delete(timer);
      timer.act();
    }
  }
}

export let socket!: FakeSocket;
const keep = (newest: FakeSocket): void => void (socket = newest);

class FakeSocket {
  static readonly OPEN = 1;
  readonly readyState = 1;
  readonly sent: Uint8Array[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;
  onclose?: (event: { code: number; reason: string }) => void;

  constructor() {
    keep(this);
  }

  send(bytes: Uint8Array): void {
    this.sent.push(bytes);
  }

  close(): void {}
}

const stop = timers.delete.bind(timers);
Date.now = () => nowMs;
Object.assign(globalThis, {
  WebSocket: FakeSocket,
  setTimeout: start(false),
  setInterval: start(true),
  clearTimeout: stop,
  clearInterval: stop,
});

/** Gives how long it took to open another. */
export function awaitSocket(old = socket): number {
  const sinceMs = nowMs;
  while (socket === old) {
    assert.ok(nowMs < sinceMs + 10_000, "it does not try again");
    pass(1);
  }
  socket.onopen?.();
  return nowMs - sinceMs;
}

export function cut(code: number): number {
  socket.onclose?.({ code, reason: "" });
  return awaitSocket();
}

export const toWatcher = (kind: MessageInitShape<typeof WatchResponseSchema>["kind"]): void =>
  socket.onmessage?.({
    data: toBinary(WatchResponseSchema, create(WatchResponseSchema, { kind })),
  });

/** What a watcher has sent on the newest socket. */
export const asked = (): WatchRequest["kind"][] =>
  socket.sent.map((bytes) => fromBinary(WatchRequestSchema, bytes).kind);
