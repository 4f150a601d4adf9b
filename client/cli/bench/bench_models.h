// The models that `footfall bench` can time: any that the other commands take, and two skeletons
// without meshes for the body plans that no built-in creature has.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/cli/rigged_model.h"

namespace footfall {

// The built-in biped, with five fingers of three joints on each hand.
inline constexpr char kFingeredBiped[] = "biped-fingers";

// Eight legs of three bones each.
inline constexpr char kSpider[] = "spider";

// As `LoadModelAndSpec`, but it knows those two names too.
absl::StatusOr<ModelAndSpec> LoadBenchModel(const std::string& path_or_name,
                                            const std::string& spec_path);

}  // namespace footfall
