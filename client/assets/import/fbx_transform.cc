#include "client/assets/import/fbx_transform.h"

#include <algorithm>
#include <set>
#include <span>

namespace footfall {
namespace {

constexpr std::string_view kHelperMark = "_$AssimpFbx$_";

// In the order of their product. The last three only undo the geometric parts for child nodes.
constexpr std::array<std::string_view, FbxTransform::kParts> kPartNames = {
    "Translation",
    "RotationOffset",
    "RotationPivot",
    "PreRotation",
    "Rotation",
    "PostRotation",
    "RotationPivotInverse",
    "ScalingOffset",
    "ScalingPivot",
    "Scaling",
    "ScalingPivotInverse",
    "GeometricTranslation",
    "GeometricRotation",
    "GeometricScaling",
    "GeometricScalingInverse",
    "GeometricRotationInverse",
    "GeometricTranslationInverse"};
constexpr size_t kPostRotation = 5;
constexpr size_t kFirstGeometric = 11;

aiMatrix4x4 ProductOf(std::span<const aiMatrix4x4> parts) {
  aiMatrix4x4 product;
  for (const aiMatrix4x4& part : parts) product *= part;
  return product;
}

template <typename Key>
auto KeyedValueAt(std::span<Key> keys, double tick) {
  decltype(Key::mValue) value;
  if (keys.empty()) return value;
  const auto next = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
  if (next == keys.begin()) return keys.front().mValue;
  if (next == keys.end()) return keys.back().mValue;
  const Key& last = next[-1];
  Assimp::Interpolator<Key>()(value, last, *next, (tick - last.mTime) / (next->mTime - last.mTime));
  return value;
}

aiMatrix4x4 PartAt(const aiNodeAnim& channel, double tick) {
  aiMatrix4x4 scaling;
  aiMatrix4x4::Scaling(KeyedValueAt(std::span(channel.mScalingKeys, channel.mNumScalingKeys), tick),
                       scaling);
  return aiMatrix4x4(
             aiVector3D(1),
             KeyedValueAt(std::span(channel.mRotationKeys, channel.mNumRotationKeys), tick),
             KeyedValueAt(std::span(channel.mPositionKeys, channel.mNumPositionKeys), tick)) *
         scaling;
}

// Every key's time, and more between, since a turn about a pivot moves the node along an arc.
std::vector<double> SampleTimes(const FbxTransform::Channels& channels, double ticks_per_s) {
  std::set<double> keyed_s;
  const auto include = [&](auto keys) {
    if (keys.size() < 2) return;
    for (const auto& key : keys) keyed_s.insert(key.mTime / ticks_per_s);
  };
  for (const aiNodeAnim* channel : channels) {
    if (channel == nullptr) continue;
    include(std::span(channel->mPositionKeys, channel->mNumPositionKeys));
    include(std::span(channel->mRotationKeys, channel->mNumRotationKeys));
    include(std::span(channel->mScalingKeys, channel->mNumScalingKeys));
  }
  std::vector<double> times_s;
  for (const double key_s : keyed_s) {
    if (!times_s.empty()) {
      std::ranges::copy(TimesBetween(times_s.front(), times_s.back(), key_s),
                        std::back_inserter(times_s));
    }
    times_s.push_back(key_s);
  }
  if (times_s.empty()) times_s.push_back(0);
  return times_s;
}

}  // namespace

FbxTransform::Name::Name(const aiString& name) : node(name.C_Str()) {
  const size_t mark = node.rfind(kHelperMark);
  if (mark == std::string_view::npos) return;
  const auto* found = std::ranges::find(kPartNames, node.substr(mark + kHelperMark.size()));
  if (found == kPartNames.end()) return;
  part = found - kPartNames.begin();
  node = node.substr(0, mark);
}

aiMatrix4x4 FbxTransform::Local(const aiMatrix4x4& own) const {
  const aiMatrix4x4 product = ProductOf(std::span(parts_).first(kFirstGeometric));
  return product == aiMatrix4x4() ? own : product * own;
}

aiMatrix4x4 FbxTransform::Geometric() const {
  return ProductOf(std::span(parts_).subspan(kFirstGeometric, 3));
}

NodeKeys FbxTransform::Fold(const Channels& channels, double ticks_per_s) const {
  NodeKeys keys;
  FbxTransform posed = *this;
  for (const double time_s : SampleTimes(channels, ticks_per_s)) {
    for (size_t part = 0; part < kParts; ++part) {
      if (channels[part] == nullptr) continue;
      posed.parts_[part] = PartAt(*channels[part], time_s * ticks_per_s);
      if (part == kPostRotation) posed.parts_[part].Inverse();
    }
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D translation;
    posed.Local().Decompose(scale, rotation, translation);
    keys.translation.Add(time_s, ToVec3(translation));
    keys.rotation.Add(time_s, ToQuat(rotation));
    keys.scale.Add(time_s, ToVec3(scale));
  }
  return keys;
}

void FbxTransform::MendPostRotation(NodeKeys& keys) const {
  if (parts_[kPostRotation] == aiMatrix4x4()) return;
  const Quat inverse = ToQuat(aiQuaternion(aiMatrix3x3(parts_[kPostRotation])));
  for (Quat& rotation : keys.rotation.values) rotation *= inverse * inverse;
}

}  // namespace footfall
