// The player and the watcher through handovers and crashes, on sockets and a clock made here.
import assert from "node:assert/strict";
import { type MessageInitShape, create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { CloseCode, Player, Watcher } from "../src/client/index.js";
import {
  PlayRequestSchema,
  PlayResponseSchema,
} from "../src/generated/footfall/v1/play_service_pb.js";
import {
  type WatchRequest,
  WatchRequestSchema,
  WatchResponseSchema,
} from "../src/generated/footfall/v1/watch_service_pb.js";

const GATEWAY = "http://127.0.0.1/";

let nowMs = 0;
const timers = new Set<{ dueMs: number; everyMs?: number; act(): void }>();
const start = (repeats: boolean) => (act: () => void, ms: number) => {
  const timer = { dueMs: nowMs + ms, everyMs: repeats ? ms : undefined, act };
  timers.add(timer);
  return timer;
};

function pass(ms: number): void {
  for (const endMs = nowMs + ms; nowMs < endMs; ) {
    nowMs++;
    for (const timer of [...timers].filter(({ dueMs }) => dueMs <= nowMs)) {
      if (timer.everyMs) timer.dueMs += timer.everyMs;
      else timers.delete(timer);
      timer.act();
    }
  }
}

let socket!: FakeSocket;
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
function awaitSocket(old = socket): number {
  const sinceMs = nowMs;
  while (socket === old) {
    assert.ok(nowMs < sinceMs + 10_000, "it does not try again");
    pass(1);
  }
  socket.onopen?.();
  return nowMs - sinceMs;
}

function cut(code: number): number {
  socket.onclose?.({ code, reason: "" });
  return awaitSocket();
}

const toPlayer = (kind: MessageInitShape<typeof PlayResponseSchema>["kind"]): void =>
  socket.onmessage?.({ data: toBinary(PlayResponseSchema, create(PlayResponseSchema, { kind })) });
const toWatcher = (kind: MessageInitShape<typeof WatchResponseSchema>["kind"]): void =>
  socket.onmessage?.({
    data: toBinary(WatchResponseSchema, create(WatchResponseSchema, { kind })),
  });

/** The join's token, and the commands' numbers. */
const played = (): (string | bigint | undefined)[] =>
  socket.sent.map((bytes) => {
    const { kind } = fromBinary(PlayRequestSchema, bytes);
    if (kind.case === "join") return kind.value.resumeToken;
    return kind.case === "command" ? kind.value.number : kind.case;
  });

{
  const lost: bigint[] = [];
  const failures: string[] = [];
  const player = new Player(GATEWAY, "w", {
    onLost: (ids) => lost.push(...ids),
    onFailure: ({ message }) => failures.push(message),
  });
  socket.onopen?.();
  toPlayer({ case: "welcome", value: { resumeToken: "first" } });
  for (let i = 0; i < 3; i++) player.send({ spawns: [{}] });
  toPlayer({ case: "acknowledgement", value: { received: 3n, applied: 1n, spawned: [1n] } });

  // A handover loses what had arrived and had not been applied.
  assert.ok(cut(CloseCode.unavailable) <= 10);
  const resets = [CloseCode.cancelled, CloseCode.unknown, CloseCode.internal, CloseCode.cut];
  const pausesMs = [...resets, ...resets, ...resets, ...resets].map(cut);
  assert.ok(Math.min(...pausesMs) <= 15 && Math.max(...pausesMs) <= 500);
  assert.ok(pausesMs.slice(-4).every((pauseMs) => pauseMs > 300));
  const handedOver = { resumeToken: "first", lastCommand: 2n, creatures: [1n, 2n] };
  toPlayer({ case: "welcome", value: handedOver });
  assert.deepEqual(played(), ["first", 3n]);
  assert.deepEqual([...player.creatures], [1n, 2n]);

  // A stream that owes a reply and stays silent is dead.
  awaitSocket();
  assert.deepEqual(played(), ["first"]);

  // A crash loses the token.
  cut(CloseCode.notFound);
  toPlayer({ case: "welcome", value: { resumeToken: "second" } });
  assert.deepEqual(played(), ["", 2n, 3n]);
  assert.deepEqual(lost, [1n, 2n]);

  for (let i = 0; i < 8191; i++) player.send({});
  assert.match(failures.join("\n"), /^a player keeps up to 8192 commands[^\n]*$/);
  socket.onclose?.({ code: CloseCode.permissionDenied, reason: "" });
  assert.equal(player.state.kind, "ended");
  assert.equal(timers.size, 0);
}

{
  const watcher = new Watcher(GATEWAY, "w");
  const show = (timeS: number, ...numbers: bigint[]): number | undefined => {
    const events = numbers.map((number) => ({ number, event: { timeS } }));
    toWatcher({ case: "frame", value: { timeS, events, lastEvent: numbers.at(-1) } });
    return watcher.timeline.snapshots.at(-1)?.events.length;
  };
  const asked = (): WatchRequest["kind"][] =>
    socket.sent.map((bytes) => fromBinary(WatchRequestSchema, bytes).kind);
  socket.onopen?.();
  toWatcher({ case: "welcome", value: { eventHistory: 7n } });
  assert.equal(show(5, 1n, 2n), 2);

  // A world that stands still is asked for a frame before it is given up.
  pass(2000);
  assert.equal(asked().at(-1)?.case, "interest");
  watcher.setInterest({ maxRateHz: 10 });
  awaitSocket();
  const [join] = asked();
  assert.ok(join?.case === "join");
  assert.deepEqual([join.value.resume?.lastEvent, join.value.interest?.maxRateHz], [2n, 10]);

  // A driven world plays its events again after a crash, and a hosted one starts others.
  toWatcher({ case: "welcome", value: { eventHistory: 7n } });
  assert.equal(show(4, 1n), 0);
  assert.equal(show(6, 2n, 3n), 1);
  cut(CloseCode.unavailable);
  toWatcher({ case: "welcome", value: { eventHistory: 8n } });
  assert.equal(show(4.5, 1n), 1);
  assert.equal(watcher.timeline.startS, 4.5);
  watcher.close();
}
