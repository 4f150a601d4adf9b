// For the flags of both programs.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace footfall {

// Unlike CLI::Range, this refuses NaN.
inline CLI::Validator Within(double least, double most) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    if (absl::SimpleAtod(text, &value) && value >= least && value <= most) return std::string();
    return absl::StrCat("\"", text, "\" is not a number from ", least, " to ", most);
  };
  return {check, ""};
}

}  // namespace footfall
