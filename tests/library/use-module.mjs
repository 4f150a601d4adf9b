// Uses footfall.wasm as a page would, with no imports, and prints the functions that it exports.
// Usage: use-module.mjs MODULE CREATURE_FILE
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { memory, malloc, free, _initialize, __indirect_function_table: table, ...api } =
  instance.exports;
_initialize();

const view = () => new DataView(memory.buffer);
const read = (address) => view().getUint32(address, true);

function copyIn(items) {
  const address = malloc(items.byteLength);
  new Uint8Array(memory.buffer).set(
    new Uint8Array(items.buffer, items.byteOffset, items.byteLength), address);
  return address;
}

const struct = (...words) => copyIn(new Uint32Array(words));

// A table holds only WebAssembly's functions, so this goes in and out of a module that has no code.
function addCallback(parameterCount, callback) {
  const parameters = Array(parameterCount).fill(0x7f); // Each is an i32.
  const type = [1, 4 + parameterCount, 1, 0x60, parameterCount, ...parameters, 0];
  const importAndExport = [2, 7, 1, 1, 101, 1, 102, 0, 0, 7, 5, 1, 1, 102, 0, 0];
  const bytes = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, ...type, ...importAndExport]);
  const wrapper = new WebAssembly.Instance(new WebAssembly.Module(bytes), { e: { f: callback } });
  return table.grow(1, wrapper.exports.f);
}

let jobs = 0;
const parallelFor = addCallback(4, (_context, count, work, job) => {
  for (let i = 0; i < count; ++i, ++jobs) table.get(work)(job, i);
});

const out = struct(0);
const file = readFileSync(process.argv[3]);
const bytes = copyIn(file);
assert.equal(api.footfall_rig_load(bytes, file.length - 1, 0, out), 8, 'a damaged file is refused');
assert.equal(api.footfall_rig_load(bytes, file.length, 0, out), 0);
free(bytes);
const rig = read(out);
assert.equal(api.footfall_world_create(struct(20, 0, 0, 0, parallelFor), out), 0);
const world = read(out);

const creatures = 40;
for (let id = 1; id <= creatures; ++id) {
  assert.equal(api.footfall_world_spawn(world, struct(20, 0, id, 0, rig)), 0);
}
const tick = struct(32, 4, 4, 4, 4, 4, 4, 0);
assert.equal(api.footfall_world_step(world, 1 / 60, tick), 0);
assert.ok(jobs > 0, 'the callback ran');

const jointCount = read(tick + 28) / creatures;
const pose = malloc(40 * jointCount);
assert.equal(api.footfall_world_copy_pose(world, 1n, pose, jointCount), 0);
const rotation = new Float32Array(memory.buffer, pose + 40 * (jointCount - 1), 4);
assert.ok(Math.abs(Math.hypot(...rotation) - 1) < 1e-5);

console.log(Object.keys(api).join('\n'));
