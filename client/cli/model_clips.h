// The clips in a model file, by name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/model.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall {

// An unknown name's error lists the model's clips.
absl::StatusOr<std::vector<const ModelClip*>> FindClips(const Model& model,
                                                        std::span<const std::string> names);

std::vector<const ModelClip*> AllClips(const Model& model);

// Adds the joints that the clips move to `layers.translating_joints`.
RigSpec ReadyForClips(RigSpec spec, const Skeleton& skeleton,
                      std::span<const ModelClip* const> clips);

// A table of each clip's duration and speed. Empty if the model has none.
std::string DescribeClips(const Model& model, const RigSpec& spec);

}  // namespace footfall
