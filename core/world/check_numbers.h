// Checks of a tick's numbers. An error starts with the field that is at fault.
#pragma once

#include <cmath>
#include <cstddef>

#include "core/field_errors.h"
#include "core/status_macros.h"

namespace footfall {

template <typename Number>
absl::Status InRange(absl::string_view field, Number value, Number least, Number most) {
  if (value >= least && value <= most) return absl::OkStatus();
  if (!std::isfinite(value)) return FieldError(field, "not finite");
  return FieldError(field, value, " is not from ", least, " to ", most);
}

template <typename Vector>
absl::Status AllWithin(absl::string_view field, const Vector& vector, double most) {
  for (const double part : vector) FOOTFALL_RETURN_IF_ERROR(InRange(field, part, -most, most));
  return absl::OkStatus();
}

// For a direction or a rotation, which will be normalised.
template <typename Vector>
absl::Status CheckHasLength(absl::string_view field, const Vector& vector) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin(field, vector, 1e6));
  return vector.squaredNorm() > 1e-12f ? absl::OkStatus() : FieldError(field, "has no length");
}

inline absl::Status CheckAtMost(absl::string_view field, size_t count, size_t most) {
  return count <= most ? absl::OkStatus() : FieldError(field, count, ", but the limit is ", most);
}

}  // namespace footfall
