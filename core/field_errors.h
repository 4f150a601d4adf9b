// Errors that start with the field at fault, as every check of input gives them.
#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace footfall {

// INVALID_ARGUMENT, as in "scale: not finite".
template <typename... Words>
absl::Status FieldError(absl::string_view field, const Words&... problem) {
  return absl::InvalidArgumentError(absl::StrCat(field, ": ", problem...));
}

// Turns the error "scale: ..." of an item into "spawns[2].scale: ...".
inline absl::Status InItem(absl::string_view list, size_t index, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(list, "[", index, "].", status.message())};
}

}  // namespace footfall
