#include "client/assets/model.h"

#include "absl/strings/str_cat.h"
#include "client/assets/creatures/creatures.h"
#include "client/assets/import/clips.h"
#include "client/assets/import/humanoid.h"
#include "client/assets/import/leg_tips.h"
#include "client/assets/import/meshes.h"
#include "client/assets/import/rest_pose.h"
#include "client/assets/skin_points.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::StatusOr<Model> ImportModel(const std::filesystem::path& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string bytes, ReadModelBytes(path));
  return ParseModel(bytes, path);
}

}  // namespace

absl::StatusOr<Model> ParseModel(std::string_view bytes, const std::filesystem::path& path) {
  FOOTFALL_ASSIGN_OR_RETURN(Scene scene, ReadScene(bytes, path));
  Model model = std::move(scene.model);
  FOOTFALL_ASSIGN_OR_RETURN(const SceneJoints joints, ImportJoints(scene, model));
  if (!scene.meshes.empty()) PreferBindPose(scene, joints, model);
  ImportMeshes(scene, joints, model);
  ImportClips(scene, joints, model);
  if (scene.format == ".bvh") PoseFromMotion(model);
  MeasureSkin(model);
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(model.skeleton));
  AddLegTips(model);
  ImportHumanoid(scene, joints, model);
  return model;
}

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
