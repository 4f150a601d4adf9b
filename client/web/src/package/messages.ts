// The messages that pass through a gateway.
export * from "../generated/footfall/v1/clip_pb.js";
export * from "../generated/footfall/v1/controls_pb.js";
export * from "../generated/footfall/v1/frame_pb.js";
export * from "../generated/footfall/v1/gait_spec_pb.js";
export * from "../generated/footfall/v1/gateway_pb.js";
export * from "../generated/footfall/v1/geometry_pb.js";
export * from "../generated/footfall/v1/ground_pb.js";
export * from "../generated/footfall/v1/motion_spec_pb.js";
export * from "../generated/footfall/v1/play_service_pb.js";
export * from "../generated/footfall/v1/rig_pb.js";
export * from "../generated/footfall/v1/rig_spec_pb.js";
export * from "../generated/footfall/v1/solver_spec_pb.js";
export * from "../generated/footfall/v1/tick_pb.js";
export * from "../generated/footfall/v1/watch_service_pb.js";
