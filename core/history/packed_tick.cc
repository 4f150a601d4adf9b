#include "core/history/packed_tick.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

// Unlike `resize` alone, it leaves little to spare, and gives memory back when a crowd has gone.
template <typename Item>
void ResizeAndShrink(std::vector<Item>& items, size_t size) {
  if (size > items.capacity() || size < items.capacity() / 2) {
    items = std::vector<Item>();
    items.reserve(size + size / 16);
  }
  items.resize(size);
}

template <typename Item>
size_t BytesHeldBy(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

}  // namespace

PosePacking::PosePacking(std::shared_ptr<const Rig> rig) : gauge_(*rig) {
  for (int joint = 0; joint < rig->skeleton.size(); ++joint) {
    rest_.AddJoint(rig->rest_pose[joint].rotation, rig->rest_pose[joint].translation);
    if (rig->motion[joint].rotates) rotating_.push_back(joint);
    if (rig->motion[joint].translates) translating_.push_back(joint);
  }
  rest_.scales.resize(rig->scaled_joints.size(), Vec3::Ones());
  rest_.rig = std::move(rig);
}

void PosePacking::Pack(const PoseView& pose, float* packed) const {
  const auto put = [&]<int Size>(const Eigen::Matrix<float, Size, 1>& numbers) {
    for (int i = 0; i < Size; ++i) *packed++ = numbers[i];
  };
  for (const int joint : rotating_) put(Eigen::Vector4f(pose.rotation(joint).coeffs()));
  for (const int joint : translating_) put(pose.translation(joint));
  for (int i = 0; i < std::ssize(rest_.scales); ++i) put(pose.scale(i));
}

void PosePacking::Unpack(const float* packed, Pose& pose) const {
  pose = rest_;
  const auto take = [&](int count, float* out) {
    std::copy_n(packed, count, out);
    packed += count;
  };
  for (const size_t joint : rotating_) take(4, &pose.joints[joint * kFloatsPerJoint]);
  for (const size_t joint : translating_) take(3, &pose.joints[joint * kFloatsPerJoint + 4]);
  for (Vec3& scale : pose.scales) take(3, scale.data());
}

void PackedTick::Pack(const World& world, const TickOutputs& outputs, const PackedTick* before) {
  time_s_ = outputs.time_s;
  platforms_.assign(world.platforms().begin(), world.platforms().end());
  packings_.clear();
  ResizeAndShrink(creatures_, outputs.poses.size());
  ResizeAndShrink(stored_, outputs.poses.size());

  size_t floats = 0;
  const PosePacking* packing = nullptr;
  for (size_t i = 0; const CreaturePose& pose : outputs.poses) {
    if (packing == nullptr || packing->rig() != pose.rig) {
      packing = &PackingOf(pose.rig, world, before);
    }
    stored_[i++] = {packing, floats};
    floats += packing->float_count();
  }
  ResizeAndShrink(floats_, floats);

  for (size_t i = 0; const CreaturePose& pose : outputs.poses) {
    const Stored& stored = stored_[i];
    stored.packing->Pack(pose.joints, floats_.data() + stored.first_float);
    const CapsuleExtent extent = stored.packing->gauge().Measure(pose.joints);
    creatures_[i++] = {pose.id, pose.rig, pose.root, extent, pose.scale, pose.cut};
  }
}

size_t PackedTick::bytes() const {
  return sizeof(*this) + BytesHeldBy(platforms_) + BytesHeldBy(creatures_) + BytesHeldBy(stored_) +
         BytesHeldBy(floats_) + BytesHeldBy(packings_);
}

const Pose& PackedTick::PoseOf(size_t index, Pose& scratch) const {
  stored_[index].packing->Unpack(floats_.data() + stored_[index].first_float, scratch);
  const PoseSummary& creature = creatures_[index];
  scratch.id = creature.id;
  scratch.root = creature.root;
  scratch.scale = creature.scale;
  scratch.cut = creature.cut;
  return scratch;
}

const PosePacking& PackedTick::PackingOf(const Rig* rig, const World& world,
                                         const PackedTick* before) {
  const auto place = std::ranges::lower_bound(packings_, rig, {}, &PosePacking::rig);
  if (place != packings_.end() && (*place)->rig() == rig) return **place;
  if (before != nullptr) {
    const auto known = std::ranges::lower_bound(before->packings_, rig, {}, &PosePacking::rig);
    if (known != before->packings_.end() && (*known)->rig() == rig) {
      return **packings_.insert(place, *known);
    }
  }
  const std::vector<std::shared_ptr<const Rig>> rigs = world.rigs();
  const auto owner = std::ranges::lower_bound(rigs, rig->id, {}, &Rig::id);
  return **packings_.insert(place, std::make_shared<PosePacking>(*owner));
}

}  // namespace footfall
