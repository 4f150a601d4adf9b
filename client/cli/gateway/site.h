// All that the gateway serves over HTTP. It is held in memory, so no request names a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall {

struct Page {
  std::string content_type;
  std::string bytes;
  bool tenant_only = false;  // Where the server takes tokens, it needs one of the gateway's tenant.
};

using Site = std::map<std::string, Page>;  // By path, as in "/viewer.js".

struct ServedModel {
  std::string name;
  uint64_t rig_id = 0;
  float scale = 1;
  std::string glb;
};

// Where the build and the installation put the viewer, from this program's own place.
std::filesystem::path InstalledViewer();

// The viewer's files, the models, and their index, which names `world` as the one to show.
absl::StatusOr<Site> BuildSite(const std::filesystem::path& viewer, const std::string& world,
                               std::vector<ServedModel> models);

}  // namespace footfall
