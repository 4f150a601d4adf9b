#include "client/cli/gateway/site.h"

#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "footfall/v1/gateway.pb.h"
#include "proto/wire/json.h"

namespace footfall {
namespace {

struct ViewerFile {
  const char* path;
  const char* name;
  const char* content_type;
  bool optional = false;
};

constexpr ViewerFile kViewerFiles[] = {
    {"/", "index.html", "text/html; charset=utf-8"},
    {"/viewer.js", "viewer.js", "text/javascript; charset=utf-8"},
    {"/viewer.css", "viewer.css", "text/css; charset=utf-8"},
    {"/icon.svg", "icon.svg", "image/svg+xml"},
    {"/footfall.wasm", "footfall.wasm", "application/wasm", /*optional=*/true},
};

}  // namespace

std::filesystem::path InstalledViewer() {
  std::error_code ignored;  // Then the viewer is not found, which BuildSite reports.
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return program.parent_path().parent_path() / "share/footfall/viewer";
}

absl::StatusOr<Site> BuildSite(const std::filesystem::path& viewer, const std::string& world,
                               std::vector<ServedModel> models) {
  Site site;
  for (const ViewerFile& file : kViewerFiles) {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(viewer / file.name, std::ios::binary).rdbuf())) {
      if (file.optional) continue;
      return absl::NotFoundError(absl::StrCat("cannot read ", (viewer / file.name).string(),
                                              "; build with -DFOOTFALL_VIEWER=ON to make it"));
    }
    site[file.path] = {file.content_type, std::move(bytes).str()};
  }

  v1::GatewayIndex index;
  index.set_world(world);
  for (ServedModel& model : models) {
    const std::string path = absl::StrCat("/models/", model.rig_id, ".glb");
    if (site.contains(path)) continue;
    site[path] = {"model/gltf-binary", std::move(model.glb), /*tenant_only=*/true};
    v1::GatewayModel& entry = *index.add_models();
    entry.set_name(model.name);
    entry.set_rig(model.rig_id);
    entry.set_scale(model.scale);
  }
  site["/index.json"] = {"application/json", ToJson(index), /*tenant_only=*/true};
  return site;
}

}  // namespace footfall
