#pragma once

#include <optional>
#include <string>

#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall::auto_rig {

struct UnusableLeg {
  size_t index = 0;
  std::string reason;
};

// The first leg of a full spec that a rig would be refused for.
std::optional<UnusableLeg> FindUnusableLeg(const Skeleton& skeleton, const RigSpec& spec);

}  // namespace footfall::auto_rig
