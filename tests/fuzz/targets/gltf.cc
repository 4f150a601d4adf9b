#include "client/assets/glb_writer.h"
#include "client/assets/model.h"
#include "core/status_macros.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryGltf(std::string_view bytes) {
  // The folder does not exist, so no URI leads to a file.
  constexpr char kPath[] = FOOTFALL_CORPUS_DIR "/no-such-folder/model.gltf";
  FOOTFALL_ASSIGN_OR_RETURN(const Model model, ParseModel(bytes, kPath));
  Require(ValidateSkeleton(model.skeleton), "a model's skeleton is valid");
  BakedClip clip = {.frames = {{}}};
  std::vector<float>& pose = clip.frames[0].joints;
  for (const Joint& joint : model.skeleton.joints) {
    const Transform& rest = clip.rest_pose.emplace_back(joint.rest_local);
    pose.insert(pose.end(), rest.rotation.coeffs().begin(), rest.rotation.coeffs().end());
    pose.insert(pose.end(), rest.translation.begin(), rest.translation.end());
  }
  FOOTFALL_RETURN_IF_ERROR(EncodeGlb(model).status());
  FOOTFALL_ASSIGN_OR_RETURN(const std::string glb, EncodeGlb(model, clip));
  return ParseModel(glb, kPath).status();
}

}  // namespace footfall::fuzz
