// Checks of numbers and sizes. An error starts with the field that is at fault.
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

inline absl::Status CheckCount(absl::string_view field, size_t count, size_t most) {
  if (count <= most) return absl::OkStatus();
  return FieldError(field, count, " entries, but the limit is ", most);
}

inline absl::Status CheckLength(absl::string_view field, absl::string_view text,
                                size_t most_bytes) {
  if (text.size() <= most_bytes) return absl::OkStatus();
  return FieldError(field, text.size(), " bytes, but the limit is ", most_bytes);
}

// For an enum's number on the wire, where 0 is unspecified.
inline absl::Status CheckEnum(absl::string_view field, int value, int first, int last) {
  if (value >= first && value <= last) return absl::OkStatus();
  return FieldError(field, value == 0 ? "not set" : absl::StrCat("unknown value ", value));
}

inline absl::Status CheckVersion(double version, unsigned newest) {
  if (version <= newest) return absl::OkStatus();
  return FieldError("version", version, " is newer than this Footfall, which reads version ",
                    newest);
}

}  // namespace footfall
