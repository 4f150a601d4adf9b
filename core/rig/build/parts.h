// A spec with its names looked up and its structure checked.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

struct LegParts {
  std::vector<int> joints;
  std::vector<int> twists;
  int toe = kNoJoint;
  int detached_foot = kNoJoint;
};

struct Parts {
  int body = kNoJoint;
  int head = kNoJoint;
  std::vector<int> spine;
  std::vector<int> neck;
  std::vector<int> eyes;
  std::vector<int> translating;
  std::vector<LegParts> legs;
  std::vector<std::vector<int>> arms;
  std::vector<std::vector<int>> ears;
  std::vector<std::vector<int>> tails;
};

// The joints whose skin is the trunk and hips, which arms and wings must clear.
std::vector<int> TrunkAndHips(const Parts& parts);

// Checks every field that `spec` sets. An error names the field.
absl::StatusOr<Parts> FindParts(const Skeleton& skeleton, const RigSpec& spec);

}  // namespace footfall
