// Footfall's client for browsers. See docs/viewer.md.
export { CODEC_VERSION, CodecError, PoseDecoder } from "./decoder.js";
export { CloseCode, type Gateway, type GuardedGateway, type LinkState } from "./link.js";
export { type Placement, placeControl, placeJoint, placeRoot } from "./placement.js";
export { Playback } from "./playback.js";
export { type Command, type Hold, type Intent, Player, type PlayerListener } from "./player.js";
export * from "./pose.js";
export { type Snapshot, Timeline } from "./timeline.js";
export { type Interest, Watcher, type WatcherOptions } from "./watcher.js";
