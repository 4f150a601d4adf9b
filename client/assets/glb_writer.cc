#include "client/assets/glb_writer.h"

#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/assets/export/parts.h"
#include "client/assets/gltf/glb.h"
#include "core/status_macros.h"

namespace footfall {
namespace gltf {
namespace {

// Keys are floats, which lie 0.06 mm apart at this distance, and farther apart beyond it.
constexpr double kFarFromOriginM = 1000;

absl::Status BuildDocument(const Model& model, Document& document) {
  document.budget.AddFile(Budget::kMaxBytes);
  Json& json = document.json = {{"asset", {{"version", "2.0"}}}, {"scene", 0}};
  Append(json, "scenes", {{"name", model.name}});
  Json& nodes = json["nodes"] = Json(model.skeleton.size(), Json::object());
  for (int j = 0; j < model.skeleton.size(); ++j) {
    const Joint& joint = model.skeleton.joints[j];
    SetTransformOfNode(nodes[j], joint.rest_local);
    if (joint.parent != kNoJoint) Append(nodes[joint.parent], "children", j);
  }
  AddMaterials(document, model);
  AddOwnClips(document, model);
  return AddMeshes(document, model);
}

// The model as a plain document, in which node i is joint i.
absl::StatusOr<Document> DocumentOf(const Model& model) {
  Document document;
  std::vector<int> joint_nodes = model.joint_nodes;
  if (model.document) {
    document = *model.document;
    document.budget.Renew();
    if (document.json.contains("extensions")) document.json["extensions"].erase("VRM");
  } else {
    FOOTFALL_RETURN_IF_ERROR(BuildDocument(model, document));
    joint_nodes.resize(model.skeleton.size());
    std::iota(joint_nodes.begin(), joint_nodes.end(), 0);
  }
  document.json["asset"]["generator"] = "Footfall";
  PutJointsFirst(document, model.skeleton, joint_nodes);
  MakePlain(document, model.skeleton);
  return document;
}

// How the rig turned and moved the skeleton's top joints.
Transform AlignmentOf(const Skeleton& skeleton, std::span<const Transform> rest_pose) {
  const size_t top = ParentsFirst(skeleton).front();
  const Transform& own = skeleton.joints[top].rest_local;
  const Quat turn = (rest_pose[top].rotation * own.rotation.inverse()).normalized();
  return {.translation = rest_pose[top].translation - turn * own.translation, .rotation = turn};
}

// Hangs the top joints under the root, and the scene's other nodes too, so that they keep their
// places around the creature. Skinned meshes follow their joints from anywhere, and stay.
// Gives the nodes that it moved.
std::set<size_t> FillRoot(Json& json, const Skeleton& skeleton, float scale,
                          const Transform& alignment) {
  Json root = {{"name", "footfall_root"}, {"scale", {scale, scale, scale}}};
  std::set<size_t> moved;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (skeleton.joints[j].parent == kNoJoint) moved.insert(j);
  }
  root["children"] = moved;
  Json scenery = {{"name", "footfall_scenery"}};
  SetTransformOfNode(scenery, alignment);
  for (const Json& top : Member(ItemAt(json, "scenes", json["scene"]), "nodes")) {
    const Json& node = ItemAt(json, "nodes", top);
    if (node.contains("skin") && !node.contains("children")) continue;
    if (moved.insert(Whole(top)).second) Append(scenery, "children", top);
  }
  if (scenery.contains("children")) Append(root, "children", Append(json, "nodes", scenery));
  json["nodes"][skeleton.size()] = std::move(root);
  return moved;
}

// `top` takes the place of the nodes under it, in the default scene and any other that had them.
void ReplaceInScenes(Json& json, const std::set<size_t>& moved, size_t top) {
  for (size_t i = 0; i < json["scenes"].size(); ++i) {
    Json& scene = json["scenes"][i];
    const size_t replaced = std::erase_if(
        Items(scene, "nodes"), [&](const Json& node) { return moved.contains(Whole(node)); });
    if (replaced == 0 && json["scene"] != i) continue;
    Json& nodes = scene.emplace("nodes", Json::array()).first.value();
    nodes.insert(nodes.begin(), top);
  }
}

// A viewer shows many copies of a model, and poses and lights them itself.
void RemoveLights(Json& json) {
  ForEachObject(json, [](Json& object) { object.erase("KHR_lights_punctual"); });
}

enum class OwnClips : uint8_t { kKept, kLeftOut };

// The first clip places the model. One without frames gives a file without animations.
absl::StatusOr<std::string> EncodeScene(const Model& model, std::span<const BakedClip> clips,
                                        OwnClips own_clips) {
  FOOTFALL_ASSIGN_OR_RETURN(Document document, DocumentOf(model));
  Json& json = document.json;
  const BakedClip& clip = clips.front();
  if (own_clips == OwnClips::kLeftOut) json.erase("animations");
  if (clip.frames.empty()) RemoveLights(json);
  const Skeleton& skeleton = model.skeleton;
  const Transform alignment = AlignmentOf(skeleton, clip.rest_pose);
  RebaseOwnClips(document, skeleton, clip.rest_pose, alignment);
  for (int j = 0; j < skeleton.size(); ++j) SetTransformOfNode(json["nodes"][j], clip.rest_pose[j]);
  const std::set<size_t> moved = FillRoot(json, skeleton, clip.scale, alignment);

  const int root = skeleton.size();
  size_t top = root;
  Point origin_m = Point::Zero();
  if (!clip.frames.empty() && clip.frames[0].root_position_m.norm() > kFarFromOriginM) {
    origin_m = clip.frames[0].root_position_m;  // A node's translation has full precision.
    top = Append(
        json, "nodes",
        {{"name", "footfall_origin"}, {"translation", ListOf(origin_m)}, {"children", {root}}});
  }
  ReplaceInScenes(json, moved, top);
  for (size_t i = clips.size(); i > 0 && !clip.frames.empty(); --i) {
    FOOTFALL_RETURN_IF_ERROR(AddAnimation(document, clips[i - 1], root, origin_m));
  }
  return JoinGlb(std::move(document));
}

absl::Status CheckBaked(const BakedClip& clip, const Model& model) {
  if (clip.frames.empty()) return absl::InvalidArgumentError("frames: a clip needs at least one");
  if (!std::isnormal(clip.scale) || clip.scale < 0) {
    return absl::InvalidArgumentError("scale: not a positive number");
  }
  if (clip.rest_pose.size() != model.skeleton.joints.size()) {
    return absl::InvalidArgumentError(absl::StrFormat("rest_pose: %d joints, but the model has %d",
                                                      clip.rest_pose.size(),
                                                      model.skeleton.size()));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace gltf

absl::StatusOr<std::string> EncodeGlb(const Model& model, const BakedClip& clip) {
  FOOTFALL_RETURN_IF_ERROR(gltf::CheckBaked(clip, model));
  return gltf::Guarded([&] { return gltf::EncodeScene(model, {&clip, 1}, gltf::OwnClips::kKept); });
}

absl::StatusOr<std::string> EncodeGlbOfClips(const Model& model, std::span<const BakedClip> clips) {
  if (clips.empty()) return absl::InvalidArgumentError("clips: there are none");
  for (const BakedClip& clip : clips) FOOTFALL_RETURN_IF_ERROR(gltf::CheckBaked(clip, model));
  return gltf::Guarded([&] { return gltf::EncodeScene(model, clips, gltf::OwnClips::kLeftOut); });
}

absl::StatusOr<std::string> EncodeGlb(const Model& model) {
  BakedClip still;
  for (const Joint& joint : model.skeleton.joints) still.rest_pose.push_back(joint.rest_local);
  return gltf::Guarded([&] {
    return gltf::EncodeScene(model, {&still, 1}, gltf::OwnClips::kLeftOut);
  });
}

}  // namespace footfall
