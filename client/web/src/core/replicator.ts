// Turns a world into packets for one viewer's follower. See docs/replication.md.
import type { Given } from "../generated/footfall_h.js";
import type { Core } from "./core.js";

export type ReplicatorOptions = Omit<
  Given["FootfallReplicatorDef"],
  "size" | "creatures" | "creature_count"
> & { creatures?: readonly bigint[] };

function defOf(options: ReplicatorOptions): Given["FootfallReplicatorDef"] {
  return { ...options, creature_count: options.creatures?.length };
}

/** `Core.createReplicator` makes one. Its methods throw a `FootfallError`. */
export class Replicator {
  readonly handle: number;

  /** @internal */
  constructor(
    private readonly core: Core,
    world: number,
    options: ReplicatorOptions,
  ) {
    this.handle = core.calls.footfall_replicator_create(world, defOf(options));
  }

  /** Replaces all the options. */
  change(options: ReplicatorOptions): void {
    this.core.calls.footfall_replicator_change(this.handle, defOf(options));
  }

  /** The packets that are due after the world's last step. */
  write(): Uint8Array[] {
    const { calls, heap } = this.core;
    const list = new Uint32Array(1);
    const count = calls.footfall_replicator_write(this.handle, list);
    return heap.readList("FootfallBytes", list[0] ?? 0, count).map((each) => heap.readBytes(each));
  }

  /** Takes what the follower's `acknowledge` gave. */
  receive(reply: Uint8Array): void {
    this.core.calls.footfall_replicator_receive(this.handle, reply, reply.length);
  }

  dispose(): void {
    this.core.calls.footfall_replicator_destroy(this.handle);
  }
}
