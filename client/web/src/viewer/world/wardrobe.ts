// The model of each rig: the gateway's, once it has loaded, or else capsules.
import type { GatewayModel } from "../../generated/footfall/v1/gateway_pb.js";
import type { Rig } from "../../generated/footfall/v1/rig_pb.js";
import { type Model, parseModel } from "../../scene/model.js";
import { fetchPage } from "../gateway.js";
import { capsuleModel } from "./capsules.js";

export class Wardrobe {
  private readonly models = new Map<bigint, Model>();

  constructor(
    private readonly served: readonly GatewayModel[],
    private readonly onError: (what: string, error: unknown) => void,
  ) {}

  nameOf(rig: Rig): string {
    return this.entryOf(rig)?.name ?? "creature";
  }

  modelOf(rig: Rig): Model {
    let model = this.models.get(rig.id);
    if (!model) {
      this.models.set(rig.id, (model = capsuleModel(rig)));
      if (this.entryOf(rig)) {
        this.load(rig).catch((error) => this.onError(`Cannot load ${this.nameOf(rig)}`, error));
      }
    }
    return model;
  }

  private entryOf(rig: Rig): GatewayModel | undefined {
    return this.served.find((entry) => entry.rig === rig.id);
  }

  private async load(rig: Rig): Promise<void> {
    const response = await fetchPage(`models/${rig.id}.glb`);
    const model = await parseModel(await response.arrayBuffer());
    if (model.meshes.length > 0) this.models.set(rig.id, model); // A BVH file has none.
  }
}
