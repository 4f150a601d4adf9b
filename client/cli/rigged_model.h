#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/model.h"
#include "client/sdk/client.h"

namespace footfall {

using ClipsByName = std::map<std::string, std::shared_ptr<const Clip>>;

struct RiggedModel {
  Model model;
  std::shared_ptr<const Rig> rig;
};

struct ModelAndSpec {
  Model model;
  RigSpec spec;
};

// On standard error, each on a line that starts with `about`.
void Warn(absl::string_view about, const std::vector<std::string>& warnings);

// If `spec_path` is empty, the spec is the model's own, or none. Its warnings go to standard error.
absl::StatusOr<ModelAndSpec> LoadModelAndSpec(const std::string& path_or_name,
                                              const std::string& spec_path);

// Puts the names of both before an error that blames their contents.
absl::Status NameRigFiles(const absl::Status& status, const std::string& path_or_name,
                          const std::string& spec_path);

// Reads both, and registers their rig, which is fit for the named clips.
absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path,
                                       std::span<const std::string> clip_names = {});

// The clips' warnings go to standard error.
absl::StatusOr<ClipsByName> RegisterClips(const Client& client, const RiggedModel& rigged,
                                          std::span<const std::string> clip_names);

// The same rig, but with its fitted capsules listed.
RigSpec WithEveryHitbox(const Rig& rig);

// The scale that makes it so high. Without a height, its unit is the metre.
absl::StatusOr<float> ScaleFor(const std::string& path_or_name, const Rig& rig,
                               std::optional<float> height_m);

// Whether it is a long body without legs, which follows its own track.
bool Slithers(const Rig& rig);

// It needs legs, or to slither.
absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig);

}  // namespace footfall
