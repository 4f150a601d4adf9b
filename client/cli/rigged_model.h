#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/assets/model.h"
#include "client/sdk/client.h"

namespace footfall {

struct RiggedModel {
  Model model;
  std::shared_ptr<const Rig> rig;
};

// Reads a model and, unless `spec_path` is empty, a spec, and registers their rig. The model's
// warnings go to standard error.
absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path);

// Says how to name legs, if the rig has none.
absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig);

}  // namespace footfall
