#include "client/assets/model.h"

#include "absl/strings/str_cat.h"
#include "client/assets/creatures/creatures.h"
#include "client/assets/import/clips.h"
#include "client/assets/import/leg_tips.h"
#include "client/assets/import/materials.h"
#include "client/assets/import/meshes.h"
#include "client/assets/import/rest_pose.h"
#include "client/assets/skin_points.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<Model> ImportModel(const std::filesystem::path& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const Scene scene, ReadScene(path));
  Model model{.name = path.stem().string()};
  FOOTFALL_ASSIGN_OR_RETURN(const SceneJoints joints, ImportJoints(scene, model));
  if (scene.format == ".bvh") {
    PoseFromMotion(scene, model);
  } else {
    ImportMaterials(scene, model);
    FOOTFALL_RETURN_IF_ERROR(ImportMeshes(scene, joints, model));
    PreferBindPose(scene, joints, model);
  }
  MeasureSkin(model);
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(model.skeleton));
  ImportClips(scene, joints, model);
  AddLegTips(model);
  return model;
}

}  // namespace

absl::StatusOr<Model> LoadModel(const std::string& path_or_name) {
  if (std::optional<Model> builtin = BuiltinModel(path_or_name)) return *std::move(builtin);
  absl::StatusOr<Model> model = ImportModel(path_or_name);
  if (model.ok()) return model;
  if (absl::IsNotFound(model.status()) && FormatOf(path_or_name).empty()) {
    std::string message = absl::StrCat(path_or_name, ": no such file; the built-in creatures are");
    for (const std::string_view name : BuiltinModelNames()) (message += ' ') += name;
    return absl::NotFoundError(message);
  }
  return InFile(path_or_name, model.status());
}

}  // namespace footfall
