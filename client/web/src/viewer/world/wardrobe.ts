// The model of each rig: the gateway's, once it has loaded, or else capsules.
import type { GatewayModel } from "../../generated/footfall/v1/gateway_pb.js";
import type { Rig } from "../../generated/footfall/v1/rig_pb.js";
import { type Model, parseModel } from "../../scene/model.js";
import type { Catalog } from "../catalog.js";
import { fetchPage } from "../gateway.js";
import { capsuleModel } from "./capsules.js";

export class Wardrobe {
  private readonly models = new Map<bigint, Model>();
  private readonly requested = new WeakSet<GatewayModel>();

  constructor(
    private readonly catalog: Catalog,
    private readonly onError: (what: string, error: unknown) => void,
  ) {}

  modelOf(rig: Rig): Model {
    const served = this.catalog.modelOf(rig.id);
    if (served && !this.requested.has(served)) {
      this.requested.add(served);
      this.load(rig).catch((error) => this.onError(`Cannot load ${served.name}`, error));
    }
    let model = this.models.get(rig.id);
    if (!model) this.models.set(rig.id, (model = capsuleModel(rig)));
    return model;
  }

  private async load(rig: Rig): Promise<void> {
    const response = await fetchPage(`models/${rig.id}.glb`);
    const model = await parseModel(await response.arrayBuffer());
    if (model.meshes.length === 0) return; // A BVH file has none.
    for (const { geometry } of this.models.get(rig.id)?.meshes ?? []) geometry.dispose();
    this.models.set(rig.id, model);
  }
}
