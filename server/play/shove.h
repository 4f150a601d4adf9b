// How hard players may push one creature, and what a push does to its body.
#pragma once

#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "core/world/inputs.h"
#include "footfall/v1/play_service.pb.h"

namespace footfall {

inline constexpr float kMaxShoveMps = 5;
inline constexpr float kShoveRefillMpsPerS = 10;

// All shoves on a creature draw on one allowance, so that neither sending faster nor joining twice
// pushes harder.
class ShoveAllowance {
 public:
  // The impulse that gives as much of the change of velocity as is left at `time_s`.
  absl::StatusOr<Impulse> Spend(const v1::Shove& shove, Convention convention, const Rig& rig,
                                float scale, double time_s);

 private:
  float left_mps_ = kMaxShoveMps;
  double since_s_ = 0;
};

}  // namespace footfall
