// Finds a creature's anatomy from its geometry and topology. Names are only a hint.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

struct AutoRigged {
  RigSpec spec;
  // In plain words, what was a guess and which spec field settles it.
  std::vector<std::string> doubts;
};

// Fills in the axes and the joint lists that `given` leaves open, with each leg's toe, detached
// foot, twist joints, foot kind and knee direction. It keeps what is given, and gives the same
// result when run on its own result. `up`, `forward` and `body` are always set; other parts stay
// empty where the creature has none, or none that a rig can use. The skeleton is valid and the
// given names exist.
absl::StatusOr<AutoRigged> AutoRig(const Skeleton& skeleton, const RigSpec& given);

}  // namespace footfall
