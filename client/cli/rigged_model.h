#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "client/assets/model.h"
#include "client/sdk/client.h"

namespace footfall {

using ClipsByName = std::map<std::string, std::shared_ptr<const Clip>>;

struct RiggedModel {
  Model model;
  std::shared_ptr<const Rig> rig;
  ClipsByName clips;  // Those that were asked for.
};

// Reads a model and, unless `spec_path` is empty, a spec, and registers their rig and the named
// clips of the model. Warnings go to standard error.
absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path,
                                       std::span<const std::string> clip_names = {});

// Says how to name legs, if the rig has none.
absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig);

}  // namespace footfall
