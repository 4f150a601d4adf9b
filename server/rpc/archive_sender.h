// Sends a world to a caller, as a snapshot or as a recording.
#pragma once

#include "footfall/v1/archive_service.grpc.pb.h"
#include "server/auth/grant.h"
#include "server/worlds/served_world.h"

namespace footfall {

absl::Status SendSnapshot(ServedWorld& world, grpc::ServerWriter<v1::SaveWorldResponse>& stream);

absl::Status SendRecording(ServedWorld& world, const v1::RecordWorldRequest& request,
                           const Grant& grant, const grpc::ServerContext& context,
                           grpc::ServerWriter<v1::RecordWorldResponse>& stream);

}  // namespace footfall
