// @footfall/web/core: the C library, without three.js.
export { Core } from "../core/core.js";
export { FootfallError } from "../core/error.js";
export type { FollowedPose, FollowedTick, Follower, FollowerOptions } from "../core/follower.js";
export type { Heap } from "../core/heap.js";
export type { WasmSource } from "../core/module.js";
export type { Replicator, ReplicatorOptions } from "../core/replicator.js";
export * from "../generated/footfall_h.js";
