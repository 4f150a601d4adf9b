#include "client/assets/import/joints.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr int kShortestLimb = 3;  // In nodes.
constexpr float kLeastScale = 1e-6f;
constexpr float kHiddenScale = 1e-4f;

using NodeFlags = std::vector<bool>;

// Nodes that neither are nor lead to a mesh, a camera or a light.
NodeFlags BareNodes(const Scene& scene) {
  NodeFlags bare(scene.nodes.size(), true);
  for (size_t n = scene.nodes.size(); n-- > 0;) {
    const SceneNode& node = scene.nodes[n];
    if (node.holds_mesh || node.is_camera_or_light) bare[n] = false;
    if (!bare[n] && node.parent >= 0) bare[node.parent] = false;
  }
  return bare;
}

NodeFlags AnimatedNodes(const Scene& scene) {
  NodeFlags animated(scene.nodes.size());
  for (const SceneAnimation& animation : scene.animations) {
    for (const auto& [node, keys] : animation.nodes) animated[node] = true;
  }
  return animated;
}

bool HasChildren(const Scene& scene, size_t n) {
  return n + 1 < scene.nodes.size() && std::cmp_equal(scene.nodes[n + 1].parent, n);
}

// Quantisers put each mesh on a nameless leaf, whose transform only scales its integers back.
NodeFlags DequantisingNodes(const Scene& scene) {
  const NodeFlags animated = AnimatedNodes(scene);
  NodeFlags found(scene.nodes.size());
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    const SceneNode& node = scene.nodes[n];
    const double scale = node.local(0, 0);
    found[n] = node.holds_mesh && node.name == absl::StrCat("nodes[", node.gltf_index, "]") &&
               !animated[n] && !HasChildren(scene, n) && scale > 0 && scale < 1 &&
               (node.local.linear() / scale).isIdentity(1e-4);
  }
  return found;
}

// The nodes about which rigid parts turn. A part's mesh is on its pivot or on a child of it.
NodeFlags PivotNodes(const Scene& scene, const NodeFlags& dequantising) {
  constexpr double kUnmoved = 0.01;
  NodeFlags pivots(scene.nodes.size());
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    const SceneNode& node = scene.nodes[n];
    if (!node.holds_mesh) continue;
    const bool moved = !dequantising[n] && !node.local.matrix().isIdentity(kUnmoved);
    pivots[moved || HasChildren(scene, n) ? n : node.parent] = true;
  }
  return pivots;
}

// The nodes that end a row of three that have the flag, each under the one before.
NodeFlags EndsOfRows(const Scene& scene, const NodeFlags& flags) {
  std::vector<int> in_row(scene.nodes.size());
  NodeFlags ends(scene.nodes.size());
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const int parent = scene.nodes[n].parent;
    in_row[n] = (parent < 0 ? 0 : in_row[parent]) + (flags[n] ? 1 : 0);
    ends[n] = flags[n] && in_row[n] >= kShortestLimb;
  }
  return ends;
}

bool HasAny(const NodeFlags& flags) { return std::ranges::count(flags, true) > 0; }

// Without a skin, a skeleton shows as a row of bare nodes, or as rigid parts: in a row, as a
// robot's are, or else side by side, as a block figure's are.
NodeFlags UnskinnedBones(const Scene& scene, const NodeFlags& bare) {
  NodeFlags bones = EndsOfRows(scene, bare);
  const NodeFlags dequantising = DequantisingNodes(scene);
  NodeFlags pivots = PivotNodes(scene, dequantising);
  pivots[0] = false;
  const bool has_parts = HasAny(bones) ? HasAny(EndsOfRows(scene, pivots))
                                       : std::ranges::count(pivots, true) >= kShortestLimb;
  for (size_t n = 0; has_parts && n < scene.nodes.size(); ++n) {
    if (scene.nodes[n].holds_mesh) bones[dequantising[n] ? scene.nodes[n].parent : n] = true;
  }
  return bones;
}

// A scale of zero is how a part is hidden.
bool IsCollapsed(const SceneNode& node) {
  return node.local.linear().colwise().norm().minCoeff() < kLeastScale;
}

// The nodes that are not under a bone, and that have only nodes far from every bone under them, as
// a lamp or a spawn point has. One that is animated may be a knee's pole, which stands farther off.
NodeFlags StrayNodes(const Scene& scene, const NodeFlags& bones) {
  Eigen::AlignedBox3d bounds;
  NodeFlags in_skeleton = bones;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    if (bones[n]) bounds.extend(scene.nodes[n].to_scene.translation());
    if (n > 0 && in_skeleton[scene.nodes[n].parent]) in_skeleton[n] = true;
  }
  const NodeFlags animated = AnimatedNodes(scene);
  NodeFlags strays(scene.nodes.size(), true);
  for (size_t n = scene.nodes.size(); n-- > 0;) {
    const SceneNode& node = scene.nodes[n];
    const double reach = (animated[n] ? 0.5 : 0.1) * bounds.diagonal().norm();
    if (in_skeleton[n] || bounds.exteriorDistance(node.to_scene.translation()) <= reach)
      strays[n] = false;
    if (!strays[n] && node.parent >= 0) strays[node.parent] = false;
  }
  return strays;
}

// Bones, their ancestors, and the bare nodes under either: leaves, helpers and unweighted bones.
NodeFlags ChooseJointNodes(const Scene& scene) {
  const NodeFlags bare = BareNodes(scene);
  NodeFlags kept(scene.nodes.size());
  for (const SceneMesh& instance : scene.meshes) {
    for (const Mesh::Binding& binding : instance.mesh.bindings) kept[binding.joint] = true;
  }
  for (const auto& [bone, node] : scene.human_bones) kept[node] = true;
  const NodeFlags strays = HasAny(kept) ? StrayNodes(scene, kept) : NodeFlags(scene.nodes.size());
  if (!HasAny(kept)) kept = UnskinnedBones(scene, bare);
  for (size_t n = scene.nodes.size(); n-- > 1;) {
    if (kept[n]) kept[scene.nodes[n].parent] = true;
  }
  if (scene.nodes[0].is_made_up) kept[0] = false;
  for (size_t n = 1; n < scene.nodes.size(); ++n) {
    const SceneNode& node = scene.nodes[n];
    if (bare[n] && kept[node.parent] && !strays[n] && !IsCollapsed(node)) kept[n] = true;
  }
  return kept;
}

class UniqueNames {
 public:
  // A made-up name never takes one that the file gives to another node.
  explicit UniqueNames(const Scene& scene) {
    for (const SceneNode& node : scene.nodes) in_file_.insert(node.name);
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
  const NodeFlags kept = ChooseJointNodes(scene);
  joints.joint_of_node.assign(scene.nodes.size(), kNoJoint);
  UniqueNames names(scene);
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    if (!kept[n]) continue;
    const SceneNode& node = scene.nodes[n];
    const std::string& wanted = node.name;
    Joint joint{.name = names.Claim(wanted),
                .parent = node.parent < 0 ? kNoJoint : joints.joint_of_node[node.parent]};
    joint.rest_local = ToTransform(joint.parent == kNoJoint ? node.to_scene : node.local);
    if (joint.parent != kNoJoint && IsCollapsed(node)) {
      joint.rest_local.scale = Vec3::Constant(kHiddenScale);
      model.warnings.push_back(
          absl::StrFormat(R"(the joint "%s" is hidden by a scale of zero, which is now %g)",
                          joint.name, kHiddenScale));
    }
    if (joint.name != wanted) {
      model.warnings.push_back(absl::StrFormat(
          R"(the joint name "%s" is not unique; one is now "%s")", wanted, joint.name));
    }
    joints.joint_of_node[n] = model.skeleton.size();
    joints.node_of_joint.push_back(n);
    if (model.document) model.joint_nodes.push_back(node.gltf_index);
    model.skeleton.joints.push_back(std::move(joint));
  }
  if (model.skeleton.joints.empty()) {
    return absl::InvalidArgumentError("the model has no bones; export it with its skeleton");
  }
  FOOTFALL_RETURN_IF_ERROR(ValidateSkeleton(model.skeleton));
  return joints;
}

}  // namespace footfall
