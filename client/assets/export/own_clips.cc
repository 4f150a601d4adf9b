// The model's own animations, which follow the baked one.
#include <map>
#include <set>
#include <utility>

#include "client/assets/export/parts.h"

namespace footfall::gltf {
namespace {

constexpr float kSameValue = 1e-5f;

// One key that keeps a joint as its node had it, where the rest pose is now another.
struct HeldKey {
  size_t joint;
  std::string path;
  size_t value;  // An accessor.
};

Transform Aligned(const Transform& alignment, Transform local) {
  local.translation = alignment.rotation * local.translation + alignment.translation;
  local.rotation = alignment.rotation * local.rotation;
  return local;
}

std::vector<HeldKey> FindHeldKeys(Document& document, const Skeleton& skeleton,
                                  std::span<const Transform> rest_pose,
                                  const Transform& alignment) {
  std::vector<HeldKey> keys;
  for (size_t j = 0; j < rest_pose.size(); ++j) {
    Transform own = TransformOfNode(document.json["nodes"][j]);
    if (skeleton.joints[j].parent == kNoJoint) own = Aligned(alignment, own);
    const auto hold = [&](const char* path, const auto& value, const auto& at_rest) {
      if ((value - at_rest).norm() <= kSameValue * (1 + value.norm())) return;
      const std::vector<float> floats(value.begin(), value.end());
      keys.push_back({j, path, AddAccessor(document, floats, floats.size())});
    };
    const Transform& rest = rest_pose[j];
    if (own.rotation.dot(rest.rotation) < 0) own.rotation.coeffs() *= -1;
    hold("translation", own.translation, rest.translation);
    hold("rotation", own.rotation.coeffs(), rest.rotation.coeffs());
    hold("scale", own.scale, rest.scale);
  }
  return keys;
}

// Gives the channel a sampler of its own, whose keys are turned and moved. A tangent only turns.
void AlignChannel(Document& document, const Transform& alignment, Json& animation, Json& channel) {
  const Json& path = channel["target"]["path"];
  if (path != "rotation" && path != "translation") return;
  Json sampler = ItemAt(animation, "samplers", channel.at("sampler"));
  const bool is_spline = Member(sampler, "interpolation") == "CUBICSPLINE";
  const size_t width = path == "rotation" ? 4 : 3;
  std::vector<float> values = ReadAccessor<float>(document, sampler.at("output"), width);
  for (size_t i = 0; i < values.size() / width; ++i) {
    float* value = &values[i * width];
    if (width == 4) {
      Eigen::Vector4f::Map(value) = (alignment.rotation * Quat(value)).coeffs();
    } else {
      Vec3::Map(value) = alignment.rotation * Vec3(value);
      if (!is_spline || i % 3 == 1) Vec3::Map(value) += alignment.translation;
    }
  }
  sampler["output"] = AddAccessor(document, values, width);
  channel["sampler"] = Append(animation, "samplers", std::move(sampler));
}

}  // namespace

void AddOwnClips(Document& document, const Model& model) {
  std::map<std::string, int> joints;
  for (int j = 0; j < model.skeleton.size(); ++j) joints[model.skeleton.joints[j].name] = j;
  for (const ModelClip& clip : model.clips) {
    Json animation = {{"name", clip.source.name}};
    std::map<std::vector<float>, size_t> time_accessors;
    const auto add = [&](const ClipTrack& track, const char* path,
                         const std::vector<float>& times_s, const std::vector<float>& values) {
      if (times_s.empty()) return;
      const auto [times, fresh] = time_accessors.try_emplace(times_s);
      if (fresh) times->second = AddAccessor(document, times_s, 1);
      AddChannel(animation, joints.at(track.joint), path, times->second,
                 AddAccessor(document, values, values.size() / times_s.size()));
    };
    for (const ClipTrack& track : clip.source.tracks) {
      std::vector<Eigen::Vector4f> rotations;
      rotations.reserve(track.rotations.size());
      for (const Quat& key : track.rotations) rotations.emplace_back(key.normalized().coeffs());
      add(track, "rotation", track.rotation_times_s, Flattened(rotations));
      add(track, "translation", track.translation_times_s, Flattened(track.translations));
    }
    Append(document.json, "animations", std::move(animation));
  }
}

void RebaseOwnClips(Document& document, const Skeleton& skeleton,
                    std::span<const Transform> rest_pose, const Transform& alignment) {
  if (Member(document.json, "animations").empty()) return;
  constexpr size_t kChannelBytes = 1024;  // As JSON in memory.
  const std::vector<HeldKey> held = FindHeldKeys(document, skeleton, rest_pose, alignment);
  const size_t start = held.empty() ? 0 : AddAccessor<float>(document, {0}, 1);
  for (Json& animation : Items(document.json, "animations")) {
    std::set<std::pair<size_t, std::string>> keyed;
    for (Json& channel : Items(animation, "channels")) {
      const size_t node = WholeOr(channel.at("target"), "node", rest_pose.size());
      if (node >= rest_pose.size() || channel["target"].at("path") == "weights") continue;
      keyed.emplace(node, channel["target"]["path"].get<std::string>());
      if (skeleton.joints[node].parent == kNoJoint) {
        AlignChannel(document, alignment, animation, channel);
      }
    }
    if (keyed.empty()) continue;  // A blink leaves the joints to whatever else is playing.
    document.budget.Charge(animation, held.size() * kChannelBytes);
    for (const auto& [joint, path, value] : held) {
      if (!keyed.contains({joint, path})) AddChannel(animation, joint, path, start, value);
    }
  }
}

}  // namespace footfall::gltf
