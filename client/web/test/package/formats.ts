// A watcher that has the core asks for poses whenever packets cannot serve.
import assert from "node:assert/strict";
import { type LinkState, Watcher } from "../../src/client/index.js";
import { FrameFormat } from "../../src/generated/footfall/v1/watch_service_pb.js";
import { Core } from "../../src/package/core.js";
import { GATEWAY, asked, awaitSocket, pass, socket, timers, toWatcher } from "../fake-sockets.js";
import { readWasm } from "./support.js";

const INVALID_ARGUMENT = 4003;
const core = await Core.load(readWasm());
const states: LinkState[] = [];
const watch = (): Watcher =>
  new Watcher(GATEWAY, "w", {}, (state) => states.push(state), { core, bytesPerS: 5000 });
const show = (tick: number): void =>
  toWatcher({ case: "frame", value: { tick: BigInt(tick), timeS: tick / 10 } });

/** Opens the newest socket, and tells whether its join asks for packets. */
function joinsByPackets(): boolean {
  if (socket.sent.length === 0) socket.onopen?.();
  const [join] = asked();
  assert.ok(join?.case === "join");
  if (join.value.format !== FrameFormat.PACKETS) return false;
  assert.equal(join.value.packets?.bytesPerS, 5000);
  return true;
}

{
  const watcher = watch();
  assert.ok(joinsByPackets());
  toWatcher({ case: "welcome", value: {} });
  show(10);
  show(10); // As after a change of interest.
  pass(2000);
  show(11); // A slow world is not a still one.
  assert.ok(watcher.followsByPackets);

  pass(2000);
  show(11);
  assert.ok(!joinsByPackets() && !watcher.followsByPackets);
  toWatcher({ case: "welcome", value: {} });
  for (let tick = 11; tick < 30; tick++) show(tick);
  assert.equal(watcher.timeline.endS, 2.9);
  show(32);
  assert.ok(joinsByPackets() && watcher.followsByPackets);
  watcher.close();
  assert.equal(timers.size, 0);
}

{
  const watcher = watch();
  assert.ok(joinsByPackets());
  states.length = 0;
  socket.onclose?.({ code: INVALID_ARGUMENT, reason: "join.format: 3 is unknown" });
  assert.ok(!joinsByPackets());
  assert.deepEqual(states, [{ kind: "connecting" }]);
  watcher.close();
}

{
  const watcher = watch();
  assert.ok(joinsByPackets());
  toWatcher({ case: "frame", value: { packets: [new Uint8Array(1)] } });
  const { state } = watcher;
  assert.ok(state.kind === "retrying");
  assert.match(state.reason, /^unreadable message: .*packet/);
  awaitSocket();
  assert.ok(!joinsByPackets());
  watcher.close();
}
