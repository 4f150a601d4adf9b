// @footfall/web/client: watches and plays in a shared world, through a gateway.
export { create, fromJson, fromJsonString, toJson } from "@bufbuild/protobuf";
export * from "../client/index.js";
export * as v1 from "./messages.js";
