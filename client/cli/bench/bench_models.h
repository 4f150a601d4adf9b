// The models that `footfall bench` can time: any that the other commands take, and one with
// fingers.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/cli/rigged_model.h"

namespace footfall {

// The built-in biped, with five fingers of three joints on each hand.
inline constexpr char kFingeredBiped[] = "biped-fingers";

// As `LoadModelAndSpec`, but it knows that name too.
absl::StatusOr<ModelAndSpec> LoadBenchModel(const std::string& path_or_name,
                                            const std::string& spec_path);

}  // namespace footfall
