#include "client/assets/glb_writer.h"

#include <cmath>
#include <limits>
#include <sstream>

#include "absl/strings/str_format.h"
#include "client/assets/export/document.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Keys are floats, which lie 0.06 mm apart at this distance, and farther apart beyond it.
constexpr double kFarFromOriginM = 1000;

template <typename Vector>
std::vector<double> NodeValues(const Vector& vector) {
  return {vector.begin(), vector.end()};
}

void AddJointNodes(gltf::Document& document, const Skeleton& skeleton,
                   const std::vector<Transform>& rest_pose) {
  document.nodes.resize(skeleton.joints.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const Joint& joint = skeleton.joints[j];
    tinygltf::Node& node = document.nodes[j];
    node.name = gltf::ValidUtf8(joint.name);
    node.translation = NodeValues(rest_pose[j].translation);
    node.rotation = NodeValues(rest_pose[j].rotation.normalized().coeffs());
    if (rest_pose[j].scale != Vec3::Ones()) node.scale = NodeValues(rest_pose[j].scale);
    if (joint.parent != kNoJoint) document.nodes[joint.parent].children.push_back(j);
  }
}

int AddRootNode(gltf::Document& document, const Skeleton& skeleton, float scale) {
  tinygltf::Node root;
  root.name = "footfall_root";
  root.scale = {scale, scale, scale};
  for (int j = 0; j < skeleton.size(); ++j) {
    if (skeleton.joints[j].parent == kNoJoint) root.children.push_back(j);
  }
  return gltf::Append(document.nodes, std::move(root));
}

// A node's own translation is written in full precision.
int AddOriginNode(gltf::Document& document, int root_node, const Point& origin_m) {
  tinygltf::Node origin;
  origin.name = "footfall_origin";
  origin.translation = NodeValues(origin_m);
  origin.children = {root_node};
  return gltf::Append(document.nodes, std::move(origin));
}

absl::StatusOr<std::string> SerializeGlb(const gltf::Document& document) {
  std::ostringstream stream;
  const bool written = tinygltf::TinyGLTF().WriteGltfSceneToStream(
      &document, stream, /*prettyPrint=*/false, /*writeBinary=*/true);
  if (!written || !stream) return absl::InternalError("the GLB could not be put together");
  if (stream.view().size() > std::numeric_limits<uint32_t>::max()) {
    return absl::OutOfRangeError("a GLB holds at most 4 GiB; shorten the clip or lower its rate");
  }
  return std::move(stream).str();
}

// A clip without frames gives a file without an animation.
absl::StatusOr<std::string> EncodeScene(const Model& model, const BakedClip& clip) {
  gltf::Document document;
  document.asset.generator = "Footfall";
  document.defaultScene = 0;
  AddJointNodes(document, model.skeleton, clip.rest_pose);
  const int root_node = AddRootNode(document, model.skeleton, clip.scale);

  const bool is_far =
      !clip.frames.empty() && clip.frames[0].root_position_m.norm() > kFarFromOriginM;
  const Point origin_m = is_far ? clip.frames[0].root_position_m : Point::Zero();
  const int top_node = is_far ? AddOriginNode(document, root_node, origin_m) : root_node;
  document.scenes.emplace_back().nodes = {top_node};
  document.scenes[0].name = gltf::ValidUtf8(model.name);

  gltf::AddMaterials(document, model);
  FOOTFALL_RETURN_IF_ERROR(gltf::AddMeshes(document, model));
  if (!clip.frames.empty()) {
    FOOTFALL_RETURN_IF_ERROR(gltf::AddAnimation(document, clip, root_node, origin_m));
  }
  return SerializeGlb(document);
}

}  // namespace

absl::StatusOr<std::string> EncodeGlb(const Model& model, const BakedClip& clip) {
  if (clip.frames.empty()) return absl::InvalidArgumentError("frames: a clip needs at least one");
  if (!std::isnormal(clip.scale) || clip.scale < 0) {
    return absl::InvalidArgumentError("scale: not a positive number");
  }
  if (clip.rest_pose.size() != model.skeleton.joints.size()) {
    return absl::InvalidArgumentError(absl::StrFormat("rest_pose: %d joints, but the model has %d",
                                                      clip.rest_pose.size(),
                                                      model.skeleton.size()));
  }
  return EncodeScene(model, clip);
}

absl::StatusOr<std::string> EncodeGlb(const Model& model) {
  BakedClip still;
  for (const Joint& joint : model.skeleton.joints) still.rest_pose.push_back(joint.rest_local);
  return EncodeScene(model, still);
}

}  // namespace footfall
