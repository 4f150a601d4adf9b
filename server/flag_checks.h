// For the flags of both programs.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <optional>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace footfall {

inline constexpr int kExitBadUsage = 2;

// Gives a code to exit with, after a bad flag, --help or --version.
inline std::optional<int> ParseFlags(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kExitBadUsage;
  }
}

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
