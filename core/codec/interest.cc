#include "core/codec/interest.h"

#include "core/check_numbers.h"

namespace footfall {

uint64_t Interest::FramesBetween(double from_s, double to_s) const {
  if (max_rate_hz == 0) return UINT64_MAX;
  constexpr double kRounding = 1e-3;  // The clock is a sum of time steps.
  const auto slot = [&](double time_s) { return std::floor(time_s * max_rate_hz + kRounding); };
  return static_cast<uint64_t>(std::max(slot(to_s) - slot(from_s), 0.0));
}

absl::Status CheckInterest(const Interest& interest) {
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("interest.creatures", interest.creatures.size(), kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(
      InRange("interest.max_rate_hz", interest.max_rate_hz, 0.0, 1 / kMinTickS));
  if (!interest.region) return absl::OkStatus();
  if (!interest.region->centre_m.allFinite())
    return FieldError("interest.region.centre_m", "not finite");
  if (!(interest.region->radius_m > 0))
    return FieldError("interest.region.radius_m", "must be above zero");
  return absl::OkStatus();
}

}  // namespace footfall
