#include "client/assets/import/clips.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace footfall {
namespace {

constexpr float kUnseenScaling = 0.01f;

auto ChannelsOf(const aiAnimation& animation) {
  return std::span(animation.mChannels, animation.mNumChannels);
}
auto RotationKeys(const aiNodeAnim& channel) {
  return std::span(channel.mRotationKeys, channel.mNumRotationKeys);
}
auto PositionKeys(const aiNodeAnim& channel) {
  return std::span(channel.mPositionKeys, channel.mNumPositionKeys);
}
auto ScalingKeys(const aiNodeAnim& channel) {
  return std::span(channel.mScalingKeys, channel.mNumScalingKeys);
}

// Assimp counts in ticks, from wherever the file's take starts: before zero, or long after.
class KeyClock {
 public:
  explicit KeyClock(const aiAnimation& animation)
      : ticks_per_s_(animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1) {
    for (const aiNodeAnim* channel : ChannelsOf(animation)) {
      Include(RotationKeys(*channel));
      Include(PositionKeys(*channel));
    }
  }

  // Leaves out, and counts, each key that is no later than the one before.
  template <typename Key, typename Value>
  void Read(std::span<Key> keys, auto value_of, std::vector<float>& times_s,
            std::vector<Value>& values) {
    for (const Key& key : keys) {
      const auto time_s =
          keys.size() == 1 ? 0 : static_cast<float>((key.mTime - start_) / ticks_per_s_);
      if (!std::isfinite(time_s) || time_s < 0 || (!times_s.empty() && time_s <= times_s.back())) {
        ++left_out_;
        continue;
      }
      times_s.push_back(time_s);
      values.push_back(value_of(key.mValue));
    }
  }

  int left_out() const { return left_out_; }

 private:
  // A lone key holds throughout, and Assimp makes them up at time zero.
  void Include(auto keys) {
    if (keys.size() > 1) start_ = std::min(start_, keys.front().mTime);
  }

  double ticks_per_s_;
  double start_ = std::numeric_limits<double>::infinity();
  int left_out_ = 0;
};

// A joint as the file has it.
struct AnimatedNode {
  // A top joint has taken in the file's units and axes, and any node above it that was left out.
  AnimatedNode(const Scene& scene, int index, bool is_top)
      : local(ToAffine(scene.nodes[index].source->mTransformation)),
        above(is_top ? scene.nodes[index].to_scene * local.inverse() : PreciseAffine::Identity()) {}

  // A mirrored joint's rotation depends on which axes its scale flips, so the two go together.
  Transform With(const aiQuaternion& rotation, const aiVector3D& scale) const {
    const Eigen::Quaterniond turn(rotation.w, rotation.x, rotation.y, rotation.z);
    PreciseAffine keyed = PreciseAffine::Identity();
    keyed.linear() = turn.normalized().matrix() * Point(scale.x, scale.y, scale.z).asDiagonal();
    return ToTransform(above * keyed);
  }

  PreciseAffine local;
  PreciseAffine above;
};

// Channels name their nodes. Of joints that share a name, each takes the one that starts nearest.
std::vector<const aiNodeAnim*> ChannelOfEachJoint(const Scene& scene, const SceneJoints& joints,
                                                  const aiAnimation& animation) {
  const auto node_of = [&](int joint) { return scene.nodes[joints.node_of_joint[joint]].source; };
  std::map<std::string_view, std::vector<int>> unclaimed;
  for (int joint = 0; joint < std::ssize(joints.node_of_joint); ++joint) {
    unclaimed[node_of(joint)->mName.C_Str()].push_back(joint);
  }
  std::vector<const aiNodeAnim*> channels(joints.node_of_joint.size());
  for (const aiNodeAnim* channel : ChannelsOf(animation)) {
    std::vector<int>& namesakes = unclaimed[channel->mNodeName.C_Str()];
    if (namesakes.empty()) continue;
    const auto nearest = std::ranges::min_element(namesakes, {}, [&](int joint) {
      if (channel->mNumPositionKeys == 0) return 0.0f;
      const aiVector3D at_rest = node_of(joint)->mTransformation * aiVector3D();
      return (at_rest - channel->mPositionKeys[0].mValue).Length();
    });
    channels[*nearest] = channel;
    namesakes.erase(nearest);
  }
  return channels;
}

void ReadChannel(const aiNodeAnim& channel, const AnimatedNode& node, KeyClock& clock,
                 ClipTrack& track) {
  const Vec3 own = ToTransform(node.local).scale;
  const aiVector3D scale = channel.mNumScalingKeys > 0 ? channel.mScalingKeys[0].mValue
                                                       : aiVector3D(own.x(), own.y(), own.z());
  clock.Read(
      RotationKeys(channel),
      [&](const aiQuaternion& key) { return node.With(key, scale).rotation; },
      track.rotation_times_s, track.rotations);
  clock.Read(
      PositionKeys(channel),
      [&](const aiVector3D& key) -> Vec3 {
        return (node.above * Point(key.x, key.y, key.z)).cast<float>();
      },
      track.translation_times_s, track.translations);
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

bool Rescales(const aiNodeAnim& channel, const AnimatedNode& node, const Transform& rest) {
  return std::ranges::any_of(ScalingKeys(channel), [&](const aiVectorKey& key) {
    const Vec3 change = node.With(aiQuaternion(), key.mValue).scale - rest.scale;
    return change.norm() > kUnseenScaling * rest.scale.norm();
  });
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

ModelClip ReadAnimation(const Scene& scene, const SceneJoints& joints, const Skeleton& skeleton,
                        const aiAnimation& animation) {
  const std::vector<const aiNodeAnim*> channels = ChannelOfEachJoint(scene, joints, animation);
  ModelClip clip;
  if (std::ranges::count(channels, nullptr) == std::ssize(channels)) return clip;
  KeyClock clock(animation);
  std::vector<std::string> rescaled;
  for (size_t j = 0; j < channels.size(); ++j) {
    const Joint& joint = skeleton.joints[j];
    const AnimatedNode node(scene, joints.node_of_joint[j], joint.parent == kNoJoint);
    ClipTrack track{.joint = joint.name};
    if (channels[j] != nullptr) {
      ReadChannel(*channels[j], node, clock, track);
      if (Rescales(*channels[j], node, joint.rest_local)) rescaled.push_back(joint.name);
    }
    HoldUnkeyed(node, joint.rest_local, track);
    if (scene.format == ".bvh" && joint.parent == kNoJoint) SetSquare(joint.rest_local, track);
    if (track.rotations.empty() && track.translations.empty()) continue;
    clip.source.tracks.push_back(std::move(track));
  }
  if (!rescaled.empty()) {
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
  for (const aiAnimation* animation :
       std::span(scene.source->mAnimations, scene.source->mNumAnimations)) {
    ModelClip clip = ReadAnimation(scene, joints, model.skeleton, *animation);
    if (clip.source.tracks.empty()) continue;
    const std::string stem = animation->mName.length > 0 ? animation->mName.C_Str() : "clip";
    std::string& name = clip.source.name = stem;
    while (!taken.insert(name).second) name = absl::StrCat(stem, "_", 1 + ++uses[stem]);
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace footfall
