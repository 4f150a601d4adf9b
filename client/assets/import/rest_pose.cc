#include "client/assets/import/rest_pose.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "absl/strings/str_cat.h"
#include "core/math/rotation.h"
#include "core/rig/auto/axes.h"
#include "core/rig/auto/limbs.h"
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
  // Each joint's distance to the side and its height from the root, which no heading changes.
  std::vector<Eigen::Vector2f> placements;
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
    stances.push_back({frame, std::move(skeleton), std::move(places)});
  };
  add(std::nullopt, zero_pose);
  const size_t frames = clip.tracks[0].rotations.size();
  for (unsigned frame = 0; frame < frames; frame += 1 + frames / kMaxSamples) {
    add(frame, AtFrame(zero_pose, clip, frame));
  }
  return stances;
}

// BVH does not say which axis is up, so frames from all over the clip vote between Y and Z.
Vec3 UpOfFrames(std::span<const Stance> frames) {
  constexpr size_t kVoters = 7;
  int lead_of_z = 0;
  for (size_t i = 0; i < frames.size(); i += 1 + frames.size() / kVoters) {
    std::vector<std::string> doubts;
    const Vec3 up = auto_rig::FindAxes(frames[i].skeleton, {}, doubts)->up;
    lead_of_z += up == Vec3::UnitZ() ? 1 : -1;
  }
  return lead_of_z > 0 ? Vec3::UnitZ() : Vec3::UnitY();
}

// From one side to the other, in the root's space. One frame of a walk may look symmetric about a
// slanting plane, but their mean does not.
Vec3 AcrossRoot(std::span<const Stance> frames) {
  Skeleton mean = frames[0].skeleton;
  for (Joint& joint : mean.joints) joint.rest_local = {};
  for (const Stance& frame : frames) {
    const Quat into_root = frame.skeleton.joints[0].rest_local.rotation.conjugate();
    for (int j = 0; j < mean.size(); ++j) {
      Joint& joint = mean.joints[j];
      if (joint.parent == kNoJoint) continue;
      const Vec3 bone = frame.places[j] - frame.places[joint.parent];
      joint.rest_local.translation += into_root * bone / static_cast<float>(frames.size());
    }
  }
  // A clip of less than a stride is lopsided even so, and only its hips tell.
  const Vec3 hips = auto_rig::AcrossAlikeLimbs(auto_rig::StickFigure(mean));
  const Vec3 normal = auto_rig::FindMirror(mean).normal;
  return hips.isZero() || std::abs(hips.dot(normal)) > 0.95f ? normal : hips;
}

void MeasureStance(const Vec3& across_root, const Vec3& up, Stance& stance) {
  const Vec3 across = Across(stance.skeleton.joints[0].rest_local.rotation * across_root, up);
  stance.mirror = stance.frame && across.norm() > 0.5f
                      ? auto_rig::FitMirror(stance.skeleton, across.normalized())
                      : auto_rig::FindMirror(stance.skeleton);
  for (const Vec3& place : stance.places) {
    stance.placements.emplace_back(std::abs(stance.mirror.Side(place)),
                                   (place - stance.places[0]).dot(up));
  }
}

// Where each joint is when it bears weight: as near the midline, and as low, as it often gets.
std::vector<Eigen::Vector2f> StandingPlacements(std::span<const Stance> stances) {
  std::vector<Eigen::Vector2f> usual;
  for (size_t joint = 0; joint < stances[0].places.size(); ++joint) {
    std::vector<float> widths;
    std::vector<float> heights;
    for (const Stance& stance : stances) {
      widths.push_back(stance.placements[joint].x());
      heights.push_back(stance.placements[joint].y());
    }
    std::ranges::sort(widths);
    std::ranges::sort(heights);
    usual.emplace_back(widths[widths.size() / 5], heights[heights.size() / 5]);
  }
  return usual;
}

float TopOf(const Stance& stance) {
  return std::ranges::max(stance.placements, {}, [](const auto& at) { return at.y(); }).y();
}

// How far above its root it reaches when it is upright.
float UprightTop(std::span<const Stance> stances) {
  std::vector<float> tops(stances.size());
  std::ranges::transform(stances, tops.begin(), TopOf);
  std::ranges::sort(tops);
  return tops[tops.size() * 3 / 4];
}

// Low for a symmetric stance that does not stoop, with its feet where the clip usually has them.
float Awkwardness(const Stance& stance, std::span<const Eigen::Vector2f> standing, float top) {
  constexpr float kFreeStoop = 0.03f;  // Of its height.
  float depth = 0;
  for (const Eigen::Vector2f& placement : standing) depth = std::max(depth, -placement.y());
  float strayed = 0;
  float weight = 0;
  for (size_t joint = 0; joint < standing.size(); ++joint) {
    if (standing[joint].y() >= -depth / 2) continue;
    strayed += (stance.placements[joint] - standing[joint]).norm();
    weight += depth;
  }
  const float stoop = std::max((top - TopOf(stance)) / (top + depth) - kFreeStoop, 0.0f);
  return stance.mirror.misfit + (weight > 0 ? 3 * strayed / weight : 0) +
         (top + depth > 0 ? 2 * stoop : 0);
}

// Turns the stance square to the axes, and puts its lowest joint on the ground.
Skeleton SetOnGround(const Stance& stance, const Vec3& up) {
  Skeleton skeleton = stance.skeleton;
  Transform& root = skeleton.joints[0].rest_local;
  const Vec3 across = Across(stance.mirror.normal, up);
  if (stance.frame && across.norm() > 0.5f) {
    const Vec3 side = across.x() < 0 ? Vec3(-Vec3::UnitX()) : Vec3::UnitX();
    root.rotation = ShortestArc(across.normalized(), side) * root.rotation;
  }
  const Vec3 lowest = std::ranges::min(stance.places, {}, [&](const Vec3& p) { return p.dot(up); });
  root.translation = (root.translation - lowest).dot(up) * up;
  return skeleton;
}

// A capture starts anywhere in its studio and heads any way, but its rest pose is set square.
void SetSquare(const Transform& rest, const Vec3& up, ClipTrack& root) {
  const Vec3 front = Vec3::UnitX().cross(up);
  Vec3 ahead = Vec3::Zero();
  for (const Quat& rotation : root.rotations) {
    ahead += rotation * (rest.rotation.conjugate() * front);
  }
  const Quat back = About(up, -Atan2(ahead.x(), ahead.dot(front)));
  for (Quat& rotation : root.rotations) rotation = back * rotation;
  if (root.translations.empty()) return;
  const Vec3 start = Across(root.translations[0], up);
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
  std::vector<Stance> stances = SampleStances(model.skeleton, clip);
  // The zero pose is a candidate, but no evidence of how the creature stands.
  const std::span<const Stance> frames = std::span(stances).subspan(stances.size() > 1 ? 1 : 0);
  const Vec3 up = UpOfFrames(frames);
  const Vec3 across_root = AcrossRoot(frames);
  for (Stance& stance : stances) MeasureStance(across_root, up, stance);
  const std::vector<Eigen::Vector2f> standing = StandingPlacements(frames);
  const float top = UprightTop(frames);
  const Stance& best = *std::ranges::min_element(
      stances, {}, [&](const Stance& stance) { return Awkwardness(stance, standing, top); });
  model.skeleton = SetOnGround(best, up);
  SetSquare(model.skeleton.joints[0].rest_local, up, clip.tracks[0]);
  if (best.frame) {
    model.warnings.push_back(absl::StrCat(
        "the zero pose does not stand squarely, so the rest pose is frame ", *best.frame));
  }
}

}  // namespace footfall
