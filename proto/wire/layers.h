// The part of a creature's input that plays clips: its base, pose, actions and handovers.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/world/inputs.h"
#include "footfall/v1/tick.pb.h"

namespace footfall {

using FindClip = absl::FunctionRef<absl::StatusOr<std::shared_ptr<const Clip>>(uint64_t id)>;

void WriteLayers(const CreatureInput& input, v1::CreatureInput& out);
absl::Status ReadLayers(const v1::CreatureInput& message, FindClip find_clip, CreatureInput& input);

}  // namespace footfall
