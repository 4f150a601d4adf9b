// A watcher's interest, to and from the wire.
#pragma once

#include "absl/status/statusor.h"
#include "core/codec/interest.h"
#include "footfall/v1/watch_service.pb.h"

namespace footfall {

void ToProto(const Interest& interest, v1::Interest& out);
absl::StatusOr<Interest> FromProto(const v1::Interest& message);

}  // namespace footfall
