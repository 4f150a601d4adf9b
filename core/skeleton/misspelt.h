#pragma once

#include "core/field_errors.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// An error that suggests the nearest of the `known` names, if there are any.
inline absl::Status Misspelt(absl::string_view field, absl::string_view problem,
                             std::string_view name, std::span<const std::string_view> known) {
  const std::string nearest(NearestName(name, known));
  if (nearest.empty()) return FieldError(field, problem);
  return FieldError(field, problem, "; did you mean \"", nearest, "\"?");
}

}  // namespace footfall
