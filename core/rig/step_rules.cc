#include "core/rig/step_rules.h"

#include <algorithm>

#include "core/math/easing.h"

namespace footfall {

LiftCurve::Key LiftCurve::At(float share) const {
  const auto after =
      std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, share, {}, &Key::at);
  const Key& before = *(after - 1);
  const float along = Saturate((share - before.at) / (after->at - before.at));
  return {share, Mix(before.lift_legs, after->lift_legs, along),
          Mix(before.travel, after->travel, along)};
}

}  // namespace footfall
