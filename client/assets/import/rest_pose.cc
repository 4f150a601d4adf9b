#include "client/assets/import/rest_pose.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "absl/strings/str_cat.h"
#include "core/rig/auto/mirror.h"

namespace footfall {
namespace {

std::vector<Vec3> JointPlaces(const Skeleton& skeleton) {
  std::vector<Vec3> places;
  for (const Affine& joint : RestModel(skeleton)) places.emplace_back(joint.translation());
  return places;
}

// Each bone's transform in the scene when its skin was bound. FBX binds in the space of the mesh's
// node. glTF binds in the scene's, unless it was converted from FBX.
std::map<int, PreciseAffine> BindTransforms(const Scene& scene, const SceneJoints& joints,
                                            bool in_mesh_space) {
  std::map<int, PreciseAffine> bound;
  for (const auto& [node, mesh] : scene.meshes) {
    const PreciseAffine space =
        in_mesh_space ? scene.nodes[node].to_scene : PreciseAffine::Identity();
    for (const auto& [bone, inverse_bind] : mesh.bindings) {
      bound.try_emplace(joints.joint_of_node[bone], space * inverse_bind.cast<double>().inverse());
    }
  }
  return bound;
}

// How far the bound joints lie from their nodes, in all.
double Displacement(const Scene& scene, const SceneJoints& joints,
                    const std::map<int, PreciseAffine>& bound) {
  double sum = 0;
  for (const auto& [joint, to_scene] : bound) {
    const SceneNode& node = scene.nodes[joints.node_of_joint[joint]];
    sum += (to_scene.translation() - node.to_scene.translation()).norm();
  }
  return sum;
}

Skeleton InBindPose(Skeleton skeleton, const std::map<int, PreciseAffine>& bound) {
  std::vector<PreciseAffine> to_scene;
  for (int j = 0; j < skeleton.size(); ++j) {
    Joint& joint = skeleton.joints[j];
    const PreciseAffine parent =
        joint.parent == kNoJoint ? PreciseAffine::Identity() : to_scene[joint.parent];
    if (const auto found = bound.find(j); found != bound.end()) {
      joint.rest_local = ToTransform(parent.inverse() * found->second);
    }
    to_scene.push_back(parent * joint.rest_local.ToAffine().cast<double>());
  }
  return skeleton;
}

// The zero pose, or one frame of a clip.
struct Stance {
  std::optional<unsigned> frame;
  Skeleton skeleton;
  std::vector<Vec3> places;
  auto_rig::Mirror mirror;

  // A joint's distance to the side and its height from the root, which no heading changes.
  Eigen::Vector2f Placement(size_t joint) const {
    return {std::abs(mirror.Side(places[joint])), places[joint].y() - places[0].y()};
  }
};

Skeleton AtFrame(Skeleton skeleton, const ClipSource& clip, unsigned frame) {
  for (const ClipTrack& track : clip.tracks) {
    Transform& local = std::ranges::find(skeleton.joints, track.joint, &Joint::name)->rest_local;
    if (frame < track.translations.size()) local.translation = track.translations[frame];
    if (frame < track.rotations.size()) local.rotation = track.rotations[frame];
  }
  return skeleton;
}

std::vector<Stance> SampleStances(const Skeleton& zero_pose, const ClipSource& clip) {
  constexpr unsigned kMaxSamples = 240;
  std::vector<Stance> stances;
  const auto add = [&](std::optional<unsigned> frame, Skeleton skeleton) {
    if (!ValidateSkeleton(skeleton).ok()) return;
    std::vector<Vec3> places = JointPlaces(skeleton);
    const auto_rig::Mirror mirror = auto_rig::FindMirror(skeleton);
    stances.push_back({frame, std::move(skeleton), std::move(places), mirror});
  };
  add(std::nullopt, zero_pose);
  const size_t frames = clip.tracks[0].rotations.size();
  for (unsigned frame = 0; frame < frames; frame += 1 + frames / kMaxSamples) {
    add(frame, AtFrame(zero_pose, clip, frame));
  }
  return stances;
}

// Where each joint is when it bears weight: as near the midline, and as low, as it often gets.
std::vector<Eigen::Vector2f> StandingPlacements(std::span<const Stance> stances) {
  std::vector<Eigen::Vector2f> usual;
  for (size_t joint = 0; joint < stances[0].places.size(); ++joint) {
    std::vector<float> widths;
    std::vector<float> heights;
    for (const Stance& stance : stances) {
      widths.push_back(stance.Placement(joint).x());
      heights.push_back(stance.Placement(joint).y());
    }
    std::ranges::sort(widths);
    std::ranges::sort(heights);
    usual.emplace_back(widths[widths.size() / 5], heights[heights.size() / 5]);
  }
  return usual;
}

// Low for a symmetric stance with its feet where the clip usually has them.
float Awkwardness(const Stance& stance, std::span<const Eigen::Vector2f> standing) {
  float depth = 0;
  for (const Eigen::Vector2f& placement : standing) depth = std::max(depth, -placement.y());
  float strayed = 0;
  float weight = 0;
  for (size_t joint = 0; joint < standing.size(); ++joint) {
    if (standing[joint].y() >= -depth / 2) continue;
    strayed += (stance.Placement(joint) - standing[joint]).norm();
    weight += depth;
  }
  return stance.mirror.misfit + (weight > 0 ? 3 * strayed / weight : 0);
}

// Turns the stance square to the axes, and puts its lowest joint on the ground.
Skeleton SetOnGround(const Stance& stance) {
  Skeleton skeleton = stance.skeleton;
  Transform& root = skeleton.joints[0].rest_local;
  if (stance.frame) {
    const Vec3& normal = stance.mirror.between_twins;
    const Vec3 across = normal.x() < 0 ? Vec3(-normal) : normal;
    const float angle = std::atan2(across.z(), across.x());
    root.rotation = Quat(Eigen::AngleAxisf(angle, Vec3::UnitY())) * root.rotation;
  }
  const Vec3 lowest = std::ranges::min(stance.places, {}, [](const Vec3& p) { return p.y(); });
  root.translation = Vec3(0, root.translation.y() - lowest.y(), 0);
  return skeleton;
}

// A capture starts anywhere in its studio and heads any way, but its rest pose is set square.
void SetSquare(const Transform& rest, ClipTrack& root) {
  Vec3 ahead = Vec3::Zero();
  for (const Quat& rotation : root.rotations) {
    ahead += rotation * (rest.rotation.conjugate() * Vec3::UnitZ());
  }
  const Quat back(Eigen::AngleAxisf(-std::atan2(ahead.x(), ahead.z()), Vec3::UnitY()));
  for (Quat& rotation : root.rotations) rotation = back * rotation;
  if (root.translations.empty()) return;
  const Vec3 start(root.translations[0].x(), 0, root.translations[0].z());
  for (Vec3& translation : root.translations) translation = back * (translation - start);
}

}  // namespace

void PreferBindPose(const Scene& scene, const SceneJoints& joints, Model& model) {
  constexpr float kSymmetric = 0.03f;
  const float node_misfit = auto_rig::FindMirror(model.skeleton).misfit;
  if (node_misfit < kSymmetric) return;
  const auto in_mesh = BindTransforms(scene, joints, true);
  const auto in_scene = BindTransforms(scene, joints, false);
  const bool from_fbx = scene.format == ".fbx" || Displacement(scene, joints, in_mesh) <
                                                      Displacement(scene, joints, in_scene);
  Skeleton bound = InBindPose(model.skeleton, from_fbx ? in_mesh : in_scene);
  if (!ValidateSkeleton(bound).ok()) return;
  if (auto_rig::FindMirror(bound).misfit > node_misfit / 2) return;
  model.skeleton = std::move(bound);
  model.warnings.emplace_back("the file's pose is lopsided, so the skin's bind pose is used");
}

void PoseFromMotion(Model& model) {
  if (model.clips.empty()) return;
  ClipSource& clip = model.clips[0].source;
  const std::vector<Stance> stances = SampleStances(model.skeleton, clip);
  // The zero pose is a candidate, but no evidence of how the creature stands.
  const std::vector<Eigen::Vector2f> standing =
      StandingPlacements(std::span(stances).subspan(stances.size() > 1 ? 1 : 0));
  const Stance& best = *std::ranges::min_element(
      stances, {}, [&](const Stance& stance) { return Awkwardness(stance, standing); });
  model.skeleton = SetOnGround(best);
  SetSquare(model.skeleton.joints[0].rest_local, clip.tracks[0]);
  if (best.frame) {
    model.warnings.push_back(absl::StrCat(
        "the zero pose does not stand squarely, so the rest pose is frame ", *best.frame));
  }
}

}  // namespace footfall
