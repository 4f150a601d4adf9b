// The player and the watcher through handovers and crashes, on fake sockets and a fake clock.
import assert from "node:assert/strict";
import { type MessageInitShape, create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { CloseCode, Player, Watcher } from "../src/client/index.js";
import {
  PlayRequestSchema,
  PlayResponseSchema,
} from "../src/generated/footfall/v1/play_service_pb.js";
import {
  GATEWAY,
  asked,
  awaitSocket,
  cut,
  pass,
  socket,
  timers,
  toWatcher,
} from "./fake-sockets.js";

const toPlayer = (kind: MessageInitShape<typeof PlayResponseSchema>["kind"]): void =>
  socket.onmessage?.({ data: toBinary(PlayResponseSchema, create(PlayResponseSchema, { kind })) });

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
