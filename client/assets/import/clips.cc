#include "client/assets/import/clips.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace footfall {
namespace {

constexpr float kUnseenScaling = 0.01f;

// A file's take starts anywhere on its clock: before zero, or long after.
class KeyClock {
 public:
  explicit KeyClock(const SceneAnimation& animation) {
    for (const auto& [node, keys] : animation.nodes) {
      Include(keys.rotation.times_s);
      Include(keys.translation.times_s);
    }
  }

  // Leaves out, and counts, each key that is no later than the one before.
  template <typename Value>
  void Read(const Curve<Value>& keys, auto convert, std::vector<float>& times_s,
            std::vector<Value>& values) {
    for (size_t i = 0; i < keys.values.size(); ++i) {
      const auto time_s =
          keys.values.size() == 1 ? 0 : static_cast<float>(keys.times_s[i] - start_s_);
      if (!std::isfinite(time_s) || time_s < 0 || (!times_s.empty() && time_s <= times_s.back())) {
        ++left_out_;
        continue;
      }
      times_s.push_back(time_s);
      values.push_back(convert(keys.values[i]));
    }
  }

  int left_out() const { return left_out_; }

 private:
  void Include(const std::vector<double>& times_s) {
    if (times_s.size() > 1) start_s_ = std::min(start_s_, times_s.front());
  }

  double start_s_ = std::numeric_limits<double>::infinity();
  int left_out_ = 0;
};

// A joint as the file has it.
struct AnimatedNode {
  // A top joint has taken in the file's units and axes, and any node above it that was left out.
  AnimatedNode(const Scene& scene, const SceneNode& node, bool is_top)
      : local(node.local), above(is_top ? scene.Above(node) : PreciseAffine::Identity()) {}

  // A mirrored joint's rotation depends on which axes its scale flips, so the two go together.
  Transform With(const Quat& rotation, const Vec3& scale) const {
    if (scale.minCoeff() >= 0 && above.linear().isIdentity(0)) {
      return {.rotation = rotation, .scale = scale};
    }
    const Transform keyed = {.rotation = rotation.normalized(), .scale = scale};
    return ToTransform(above * keyed.ToAffine().cast<double>());
  }

  Vec3 Place(const Vec3& translation) const {
    if (above.matrix().isIdentity(0)) return translation;
    return (above * translation.cast<double>()).cast<float>();
  }

  PreciseAffine local;
  PreciseAffine above;
};

void ReadKeys(const NodeKeys& keys, const AnimatedNode& node, KeyClock& clock, ClipTrack& track) {
  const Vec3 first =
      keys.scale.values.empty() ? ToTransform(node.local).scale : keys.scale.values[0];
  const Vec3 mirroring = (first.array() < 0).select(-Vec3::Ones(), Vec3::Ones());
  clock.Read(
      keys.rotation, [&](const Quat& key) { return node.With(key, mirroring).rotation; },
      track.rotation_times_s, track.rotations);
  clock.Read(
      keys.translation, [&](const Vec3& key) { return node.Place(key); }, track.translation_times_s,
      track.translations);
}

// What has no key keeps the pose of its node, and the rest pose may be another.
void HoldUnkeyed(const AnimatedNode& node, const Transform& rest, ClipTrack& track) {
  const Transform held = ToTransform(node.above * node.local);
  if (track.rotations.empty() && !held.rotation.isApprox(rest.rotation)) {
    track.rotation_times_s = {0};
    track.rotations = {held.rotation};
  }
  if (track.translations.empty() && !held.translation.isApprox(rest.translation)) {
    track.translation_times_s = {0};
    track.translations = {held.translation};
  }
}

bool Rescales(const NodeKeys& keys, const AnimatedNode& node, const Transform& rest) {
  return std::ranges::any_of(keys.scale.values, [&](const Vec3& key) {
    const Vec3 change = node.With(Quat::Identity(), key).scale - rest.scale;
    return change.norm() > kUnseenScaling * rest.scale.norm();
  });
}

ModelClip ReadAnimation(const Scene& scene, const SceneJoints& joints,
                        const SceneAnimation& animation, Model& model) {
  ModelClip clip;
  const auto is_keyed = [&](int node) { return animation.nodes.contains(node); };
  if (std::ranges::none_of(joints.node_of_joint, is_keyed)) return clip;
  KeyClock clock(animation);
  std::vector<std::string> rescaled;
  for (size_t j = 0; j < joints.node_of_joint.size(); ++j) {
    const Joint& joint = model.skeleton.joints[j];
    const int n = joints.node_of_joint[j];
    const AnimatedNode node(scene, scene.nodes[n], joint.parent == kNoJoint);
    ClipTrack track{.joint = joint.name};
    if (is_keyed(n)) {
      ReadKeys(animation.nodes.at(n), node, clock, track);
      if (Rescales(animation.nodes.at(n), node, joint.rest_local)) rescaled.push_back(joint.name);
    }
    HoldUnkeyed(node, joint.rest_local, track);
    if (track.rotations.empty() && track.translations.empty()) continue;
    clip.source.tracks.push_back(std::move(track));
  }
  if (!rescaled.empty()) {
    if (!model.document) {
      model.not_baked.push_back("the scale keys of the clip \"" + animation.name + '"');
    }
    clip.warnings.push_back(absl::StrFormat(
        R"(scale keys are not played, and those of "%s"%s differ from rest)", rescaled.front(),
        rescaled.size() > 1 ? absl::StrCat(" and ", rescaled.size() - 1, " more") : std::string()));
  }
  if (clock.left_out() > 0) {
    clip.warnings.push_back(absl::StrCat(
        "keys that are no later than the one before are left out: ", clock.left_out()));
  }
  return clip;
}

}  // namespace

void ImportClips(const Scene& scene, const SceneJoints& joints, Model& model) {
  std::map<std::string, int> uses;
  std::set<std::string> taken;
  for (const SceneAnimation& animation : scene.animations) {
    ModelClip clip = ReadAnimation(scene, joints, animation, model);
    if (clip.source.tracks.empty()) continue;
    const std::string stem = animation.name.empty() ? "clip" : animation.name;
    std::string& name = clip.source.name = stem;
    while (!taken.insert(name).second) name = absl::StrCat(stem, "_", 1 + ++uses[stem]);
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace footfall
