#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace footfall {

// The text in a file's bytes: UTF-8, without the byte-order mark that an editor may add.
inline absl::StatusOr<std::string_view> DecodeText(std::string_view bytes) {
  const absl::string_view text = absl::StripPrefix({bytes.data(), bytes.size()}, "\ufeff");
  if (absl::StrContains(text, '\0')) {
    return absl::InvalidArgumentError("not UTF-8 text (UTF-16, or a workbook?); save it as UTF-8");
  }
  return std::string_view(text.data(), text.size());
}

}  // namespace footfall
