// Conversions that several parts of the SDK need.
#pragma once

#include "client/sdk/client.h"
#include "footfall/v1/world_service.pb.h"

namespace footfall {

WorldInfo ReadWorldInfo(const v1::WorldInfo& world);

// All but the rig. It reuses the pose's memory.
void ReadPose(const v1::CreaturePose& message, Pose& pose);

}  // namespace footfall
