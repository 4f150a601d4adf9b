// The core in Node, and its bindings against what a compiler makes of the header.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as c from "../../src/package/core.js";
import { footfallCommand, readWasm, run, work } from "./support.js";

const HEADER = "../../core/capi/footfall.h";
const header = readFileSync(HEADER, "utf8");
const { calls, heap } = await c.Core.load(readWasm());

async function compile(lines: string[]): Promise<WebAssembly.Exports> {
  const [source, module] = [join(work, "check.c"), join(work, "check.wasm")];
  writeFileSync(source, lines.join("\n"));
  const flags = ["--target=wasm32", "-nostdlib", "-ffreestanding", "-mbulk-memory", "-O1"];
  run("clang-16", [
    ...flags,
    "-Wl,--no-entry,--export-all",
    "-include",
    HEADER,
    source,
    "-o",
    module,
  ]);
  return (await WebAssembly.instantiate(readFileSync(module))).instance.exports;
}

void test("the bindings leave out no struct or function", () => {
  assert.equal(Object.keys(c.STRUCTS).length, header.match(/^typedef struct \w+ \{/gm)?.length);
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(readWasm()));
  const names = exported.map(({ name }) => name).filter((name) => name.startsWith("footfall_"));
  assert.deepEqual(Object.keys(calls).sort(), names.sort());
});

void test("sizes, offsets and constants are the compiler's", async () => {
  const facts = Object.entries(c.OFFSETS).flatMap(([name, { bytes, ...offsets }]) => [
    `sizeof(${name}) == ${bytes}`,
    ...Object.entries(offsets).map(([field, at]) => `offsetof(${name}, ${field}) == ${at}`),
  ]);
  for (const [name, value] of Object.entries(c)) {
    if (typeof value === "number") facts.push(`${name} == ${value}`);
  }
  await compile(facts.map((fact) => `_Static_assert(${fact}, "");`));
});

void test("defaults are the header's", async () => {
  const makers = [...header.matchAll(/^static inline (\w+) (footfall_default_\w+)/gm)];
  assert.ok(makers.length > 30);
  const exports = await compile(
    makers.map(
      ([, type, maker]) => `void* ${type}_() { static ${type} v; v = ${maker}(); return &v; }`,
    ),
  );
  for (const [, type] of makers) {
    const name = type as keyof c.Structs;
    const { buffer } = exports.memory as WebAssembly.Memory;
    const address = (exports[`${name}_`] as () => number)();
    const theirs = heap.allocate(c.OFFSETS[name].bytes);
    heap.bytes.set(new Uint8Array(buffer, address, c.OFFSETS[name].bytes), theirs);
    assert.deepEqual(heap.read(name, heap.allocateStruct(name)), heap.read(name, theirs), name);
  }
});

void test("a creature file walks, while the memory grows", () => {
  run(footfallCommand, ["pack", "biped", "--out", join(work, "biped.creature")]);
  const file = readFileSync(join(work, "biped.creature"));
  const rig = calls.footfall_rig_load(file, file.length, c.FOOTFALL_CONVENTION_GLTF);
  const world = calls.footfall_world_create(null);
  calls.footfall_world_spawn(world, { creature: 1n, rig });
  const legs: number[] = [];
  for (let frame = 0; frame < 240; frame++) {
    if (frame % 60 === 0) heap.allocate(heap.bytes.length);
    calls.footfall_creature_set_root(world, 1n, { position_m: { z: frame / 60 } });
    const tick = calls.footfall_world_step(world, 1 / 60);
    for (let i = 0; i < tick.event_count; i++) {
      const event = heap.read("FootfallEvent", tick.events, i);
      if (event.type === c.FOOTFALL_EVENT_PLANT) legs.push(event.leg);
    }
  }
  assert.ok(legs.length >= 6 && legs.every((leg, i) => leg !== legs[i - 1]), String(legs));
  const joints = calls.footfall_rig_get_info(rig).joint_count;
  const pose = new Float32Array(10 * joints);
  calls.footfall_world_copy_pose(world, 1n, pose, joints);
  assert.ok(Math.abs(Math.hypot(...pose.subarray(-10, -6)) - 1) < 1e-5);
  assert.notEqual(calls.footfall_world_hash(world), 0n);
});

void test("a failure is thrown, with its status and its words", () => {
  assert.throws(() => calls.footfall_rig_get_info(12345), {
    name: "FootfallError",
    status: c.FOOTFALL_INVALID_HANDLE,
    message: /rig/,
  });
  assert.throws(() => heap.allocate(2 ** 32), { status: c.FOOTFALL_OUT_OF_MEMORY });
});
