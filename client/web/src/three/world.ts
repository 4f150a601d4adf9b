import type { Core } from "../core/core.js";
import { FOOTFALL_MAX_JOINTS, OFFSETS } from "../generated/footfall_h.js";
import type { Ground } from "./ground.js";

/** What the creatures of one `Footfall` share. */
export class World {
  readonly handle: number;
  /** Room for one pose, or for any call's arguments. */
  readonly scratch: number;
  ground: Ground | undefined;

  constructor(
    readonly core: Core,
    readonly metresPerUnit: number,
  ) {
    this.handle = core.calls.footfall_world_create(null);
    this.scratch = core.heap.allocate(FOOTFALL_MAX_JOINTS * OFFSETS.FootfallTransform.bytes);
  }

  setGround(ground: Ground | undefined): void {
    this.core.calls.footfall_world_set_ground(this.handle, ground?.handle ?? 0);
    this.ground?.destroy();
    this.ground = ground;
  }
}
