// Conversions that several parts of the SDK need.
#pragma once

#include "client/sdk/client.h"
#include "footfall/v1/world_service.pb.h"

namespace footfall {

WorldInfo ReadWorldInfo(const v1::WorldInfo& world);

// Unspecified, for one that this SDK lacks.
Gait ReadGait(v1::Gait gait);

// All but the rig. It reuses the pose's memory.
void ReadPose(const v1::CreaturePose& message, Pose& pose);

v1::Ground WriteGround(std::span<const GroundPart> parts);

}  // namespace footfall
