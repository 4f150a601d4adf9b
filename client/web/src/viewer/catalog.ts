// The models that the gateway serves. It may come back from a restart with others.
import { equals, fromJsonString } from "@bufbuild/protobuf";
import type { Timeline } from "../client/index.js";
import {
  type GatewayIndex,
  GatewayIndexSchema,
  type GatewayModel,
} from "../generated/footfall/v1/gateway_pb.js";
import { fetchPage } from "./gateway.js";

export async function fetchIndex(): Promise<GatewayIndex> {
  const response = await fetchPage("index.json");
  return fromJsonString(GatewayIndexSchema, await response.text(), { ignoreUnknownFields: true });
}

export class Catalog {
  private era = 0;

  constructor(
    private index: GatewayIndex,
    private readonly onError: (what: string, error: unknown) => void,
  ) {}

  /** Another array, of other objects, whenever any model may have changed. */
  get models(): readonly GatewayModel[] {
    return this.index.models;
  }

  modelOf(rig: bigint | undefined): GatewayModel | undefined {
    return this.models.find((model) => model.rig === rig);
  }

  async refresh(timeline: Timeline): Promise<void> {
    try {
      const index = await fetchIndex();
      // After a restart, the same rig may have another mesh.
      const isSameWorld = this.era === timeline.era;
      if (!isSameWorld || !equals(GatewayIndexSchema, index, this.index)) this.index = index;
      this.era = timeline.era;
    } catch (error) {
      this.onError("Cannot list the models", error);
    }
  }
}
