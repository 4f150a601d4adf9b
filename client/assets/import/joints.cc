#include "client/assets/import/joints.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr int kShortestLimb = 3;  // In nodes.

using NodeFlags = std::vector<bool>;

bool HoldsMesh(const SceneNode& node) { return node.source->mNumMeshes > 0; }

// Assimp ties bones to nodes by name. Bones that share one take its nodes in order, and a mesh
// named after its bone comes last.
absl::StatusOr<std::vector<std::vector<int>>> FindBoneNodes(const Scene& scene) {
  std::map<std::string_view, std::vector<int>> named;
  for (const bool with_mesh : {false, true}) {
    for (int n = 0; n < std::ssize(scene.nodes); ++n) {
      const SceneNode& node = scene.nodes[n];
      if (HoldsMesh(node) == with_mesh) named[node.source->mName.C_Str()].push_back(n);
    }
  }
  std::vector<std::vector<int>> bone_nodes;
  for (const aiMesh* mesh : std::span(scene.source->mMeshes, scene.source->mNumMeshes)) {
    std::vector<int>& nodes = bone_nodes.emplace_back();
    std::map<std::string_view, size_t> uses;
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
      const auto found = named.find(bone->mName.C_Str());
      if (found == named.end()) {
        return absl::InvalidArgumentError(
            absl::StrFormat(R"(mesh "%s" is skinned to "%s", which is not in the scene)",
                            mesh->mName.C_Str(), bone->mName.C_Str()));
      }
      nodes.push_back(found->second[uses[found->first]++ % found->second.size()]);
    }
  }
  return bone_nodes;
}

// Nodes that neither are nor lead to a mesh, a camera or a light.
NodeFlags BareNodes(const Scene& scene) {
  const aiScene& source = *scene.source;
  std::set<std::string_view> fixtures;
  for (const aiCamera* camera : std::span(source.mCameras, source.mNumCameras)) {
    fixtures.insert(camera->mName.C_Str());
  }
  for (const aiLight* light : std::span(source.mLights, source.mNumLights)) {
    fixtures.insert(light->mName.C_Str());
  }
  NodeFlags bare(scene.nodes.size(), true);
  for (size_t n = scene.nodes.size(); n-- > 0;) {
    const SceneNode& node = scene.nodes[n];
    if (HoldsMesh(node) || fixtures.contains(node.source->mName.C_Str())) bare[n] = false;
    if (!bare[n] && node.parent >= 0) bare[node.parent] = false;
  }
  return bare;
}

// Whether three rigid parts hang from each other, as a robot's do. A part's mesh is on its pivot
// or on a child of it.
bool IsArticulated(const Scene& scene) {
  NodeFlags pivots(scene.nodes.size());
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    const SceneNode& node = scene.nodes[n];
    if (!HoldsMesh(node)) continue;
    const bool moved = !node.source->mTransformation.IsIdentity();
    pivots[moved || node.source->mNumChildren > 0 ? n : node.parent] = true;
  }
  std::vector<int> parts_in_row(scene.nodes.size());
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    parts_in_row[n] = parts_in_row[scene.nodes[n].parent] + (pivots[n] ? 1 : 0);
  }
  return std::ranges::max(parts_in_row) >= kShortestLimb;
}

// Without a skin, a skeleton shows as a row of bare nodes or as rigid parts.
NodeFlags UnskinnedBones(const Scene& scene, const NodeFlags& bare) {
  const bool articulated = IsArticulated(scene);
  std::vector<int> bare_in_row(scene.nodes.size());
  NodeFlags bones(scene.nodes.size());
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const SceneNode& node = scene.nodes[n];
    if (bare[n]) bare_in_row[n] = 1 + (node.parent < 0 ? 0 : bare_in_row[node.parent]);
    bones[n] = bare_in_row[n] >= kShortestLimb || (articulated && HoldsMesh(node));
  }
  return bones;
}

// Bones, their ancestors, and the bare nodes under either: leaves, helpers and unweighted bones.
NodeFlags ChooseJointNodes(const Scene& scene, const std::vector<std::vector<int>>& bone_nodes) {
  const NodeFlags bare = BareNodes(scene);
  NodeFlags kept(scene.nodes.size());
  for (const std::vector<int>& nodes : bone_nodes) {
    for (const int n : nodes) kept[n] = true;
  }
  if (std::ranges::count(kept, true) == 0) kept = UnskinnedBones(scene, bare);
  // Assimp makes up a root for FBX, and for a glTF scene with several.
  const bool made_up_root =
      !kept[0] && (scene.format == ".fbx" || scene.nodes[0].source->mName == aiString("ROOT"));
  for (size_t n = scene.nodes.size(); n-- > 1;) {
    if (kept[n]) kept[scene.nodes[n].parent] = true;
  }
  if (made_up_root) kept[0] = false;
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    if (bare[n] && kept[scene.nodes[n].parent]) kept[n] = true;
  }
  return kept;
}

class UniqueNames {
 public:
  // A made-up name never takes one that the file gives to another node.
  explicit UniqueNames(const Scene& scene) {
    for (const SceneNode& node : scene.nodes) in_file_.insert(node.source->mName.C_Str());
  }

  std::string Claim(const std::string& wanted) {
    const std::string stem = wanted.empty() ? "joint" : wanted;
    int& uses = uses_[stem];
    if (++uses == 1) return stem;
    while (in_file_.contains(absl::StrCat(stem, "_", uses))) ++uses;
    return absl::StrCat(stem, "_", uses);
  }

 private:
  std::set<std::string> in_file_;
  std::map<std::string, int> uses_;
};

}  // namespace

absl::StatusOr<SceneJoints> ImportJoints(const Scene& scene, Model& model) {
  SceneJoints joints;
  FOOTFALL_ASSIGN_OR_RETURN(joints.bone_nodes, FindBoneNodes(scene));
  const NodeFlags kept = ChooseJointNodes(scene, joints.bone_nodes);
  joints.joint_of_node.assign(scene.nodes.size(), kNoJoint);
  UniqueNames names(scene);
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    if (!kept[n]) continue;
    const SceneNode& node = scene.nodes[n];
    const std::string wanted = node.source->mName.C_Str();
    Joint joint{.name = names.Claim(wanted),
                .parent = node.parent < 0 ? kNoJoint : joints.joint_of_node[node.parent]};
    joint.rest_local = ToTransform(
        joint.parent == kNoJoint ? node.to_scene : ToAffine(node.source->mTransformation));
    if (joint.name != wanted) {
      model.warnings.push_back(absl::StrFormat(
          R"(the joint name "%s" is not unique; one is now "%s")", wanted, joint.name));
    }
    joints.joint_of_node[n] = model.skeleton.size();
    joints.node_of_joint.push_back(n);
    model.skeleton.joints.push_back(std::move(joint));
  }
  if (model.skeleton.joints.empty()) {
    return absl::InvalidArgumentError("the model has no bones; export it with its skeleton");
  }
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(model.skeleton));
  return joints;
}

Transform ToTransform(const PreciseAffine& affine) {
  Point scale = affine.linear().colwise().norm();
  if (affine.linear().determinant() < 0) scale.x() = -scale.x();
  Transform transform{.translation = affine.translation().cast<float>(),
                      .scale = scale.cast<float>()};
  if (scale.cwiseAbs().minCoeff() > 0) {
    const Eigen::Matrix3d rotation = affine.linear() * scale.cwiseInverse().asDiagonal();
    transform.rotation = Eigen::Quaterniond(rotation).normalized().cast<float>();
  }
  return transform;
}

}  // namespace footfall
