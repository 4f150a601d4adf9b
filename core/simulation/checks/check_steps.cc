#include "core/simulation/checks/check_steps.h"

#include <algorithm>
#include <span>

#include "core/check_numbers.h"

namespace footfall {
namespace {

constexpr float kMinStepSpeedMps = 0.001f;
constexpr float kLeastSoleUp = 0.5f;  // The cosine of 60°.

absl::Status CheckStep(const CommandedStep& step, std::span<const CommandedStep> earlier,
                       const Rig& rig) {
  if (step.leg < 0 || step.leg >= std::ssize(rig.soles)) {
    return FieldError("leg", "no leg ", step.leg, "; the rig has ", rig.soles.size());
  }
  if (std::ranges::count(earlier, step.leg, &CommandedStep::leg) > 0) {
    return FieldError("leg", "leg ", step.leg, " already has a step in this input");
  }
  FOOTFALL_RETURN_IF_ERROR(AllWithin("position_m", step.position_m, kMaxCoordinateM));
  FOOTFALL_RETURN_IF_ERROR(CheckHasLength("rotation", step.rotation.coeffs()));
  if ((step.rotation.normalized() * Vec3::UnitY()).y() < kLeastSoleUp) {
    return FieldError("rotation", "tilts the sole by more than 60 degrees");
  }
  return InRange("speed_mps", step.speed_mps.value_or(1), kMinStepSpeedMps, kMaxSpeedMps);
}

}  // namespace

absl::Status CheckSteps(const CreatureInput& input, const Rig& rig) {
  if (input.steps.empty()) return absl::OkStatus();
  if (rig.spec.stepping.mode != SteppingMode::kReactive) {
    return FieldError("steps",
                      "in a phased gait the clock alone lifts the feet; set stepping.mode to "
                      "reactive in the rig spec");
  }
  for (size_t i = 0; i < input.steps.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("steps", i, CheckStep(input.steps[i], std::span(input.steps).first(i), rig)));
  }
  return absl::OkStatus();
}

}  // namespace footfall
