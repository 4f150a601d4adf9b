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
};

// Reads a model and a spec, and registers their rig, which is fit for the named clips. If
// `spec_path` is empty, the spec is the model's own, or none. Its warnings go to standard error.
absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path,
                                       std::span<const std::string> clip_names = {});

// The clips' warnings go to standard error.
absl::StatusOr<ClipsByName> RegisterClips(const Client& client, const RiggedModel& rigged,
                                          std::span<const std::string> clip_names);

// Says how to name legs, if the rig has none.
absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig);

}  // namespace footfall
