import {
  CALLS,
  type Calls,
  FOOTFALL_INPUTS_REFUSED,
  FOOTFALL_OK,
  type RawCalls,
} from "../generated/footfall_h.js";
import { FootfallError } from "./error.js";
import { Follower, type FollowerOptions } from "./follower.js";
import { type Allocator, Heap, bytesOf } from "./heap.js";
import type { CallLayout } from "./layout.js";
import { type WasmSource, compileModule } from "./module.js";
import { Replicator, type ReplicatorOptions } from "./replicator.js";

type Exports = RawCalls & Allocator & { _initialize: () => void };
type AnyCall = (...values: unknown[]) => unknown;

/** One instance of the C library, with a memory of its own. footfall.h is the reference. */
export class Core {
  /**
   * The header's functions. They take objects, lists and strings for pointers, return what a last
   * parameter would receive, and throw a `FootfallError` in place of a status.
   */
  readonly calls: Calls;
  /** The same as they are exported, which make no garbage. */
  readonly raw: RawCalls;
  readonly heap: Heap;

  static async load(wasm?: WasmSource): Promise<Core> {
    const instance = await WebAssembly.instantiate(await compileModule(wasm));
    return new Core(instance.exports as unknown as Exports);
  }

  private constructor(exports: Exports) {
    exports._initialize();
    this.raw = exports;
    this.heap = new Heap(exports);
    const wrapped = Object.entries(CALLS).map(([name, layout]): [string, AnyCall] => {
      const raw = exports[name as keyof RawCalls] as AnyCall;
      return [name, (...values) => this.heap.withTemporaries(() => this.call(raw, layout, values))];
    });
    this.calls = Object.fromEntries(wrapped) as unknown as Calls;
  }

  /** Shows what one replicator sends. */
  createFollower(options: FollowerOptions = {}): Follower {
    return new Follower(this, options);
  }

  /** Sends one viewer what it can see of a world of this core. */
  createReplicator(world: number, options: ReplicatorOptions = {}): Replicator {
    return new Replicator(this, world, options);
  }

  /** Throws for a failure. A step that refused inputs is none: its tick lists them. */
  check(status: number): void {
    if (status === FOOTFALL_OK || status === FOOTFALL_INPUTS_REFUSED) return;
    throw new FootfallError(this.calls.footfall_last_error(), status);
  }

  private call(raw: AnyCall, { parameters, returns }: CallLayout, values: unknown[]): unknown {
    const { heap } = this;
    const last = parameters.at(-1);
    if (last?.writable) values[parameters.length - 1] = [last.type === "*u64" ? 0n : undefined];
    const passed = parameters.map(({ type }, i) =>
      type.startsWith("*") ? heap.copyIn(type.slice(1), values[i]) : values[i],
    );
    const returned = raw(...passed) as number;
    if (returns !== "status") return returns === "*char" ? heap.readText(returned >>> 0) : returned;
    this.check(returned);
    for (const [i, value] of values.entries()) {
      if (!parameters[i]?.writable || !ArrayBuffer.isView(value)) continue;
      const address = passed[i] as number;
      bytesOf(value).set(heap.bytes.subarray(address, address + value.byteLength));
    }
    return last?.writable ? heap.read(last.type.slice(1), passed.at(-1) as number) : undefined;
  }
}
