#include "core/rig/auto/usable_legs.h"

#include "core/rig/auto/stance.h"
#include "core/rig/build/leg.h"

namespace footfall::auto_rig {

std::optional<UnusableLeg> FindUnusableLeg(const Skeleton& skeleton, const RigSpec& spec) {
  if (spec.legs.empty()) return std::nullopt;
  RigSpec so_far = spec;
  so_far.legs.clear();
  absl::StatusOr<Parts> parts;
  for (const LegSpec& leg : spec.legs) {
    so_far.legs.push_back(leg);
    parts = FindParts(skeleton, so_far);
    if (!parts.ok()) {
      return UnusableLeg{so_far.legs.size() - 1, "another part needs one of its joints"};
    }
  }
  const Skeleton standing = InStandingPose(skeleton, spec);
  const Rest rest = StandUp(standing, spec, *parts);
  for (size_t i = 0; i < spec.legs.size(); ++i) {
    const absl::Status status = MeasureLeg(rest, parts->legs[i], spec.legs[i], 0).status();
    if (!status.ok()) return UnusableLeg{i, std::string(status.message())};
  }
  return std::nullopt;
}

}  // namespace footfall::auto_rig
