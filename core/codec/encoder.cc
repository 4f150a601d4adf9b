#include "core/codec/encoder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "core/codec/bits.h"
#include "core/codec/quantizer.h"
#include "core/codec/records.h"
#include "core/codec/sleepers.h"

namespace footfall {
namespace {

constexpr int kRootOrder = 11;           // A few metres, in steps of about a millimetre.
constexpr double kMaxRootSteps = 1e5;    // From the anchor. Floats still hold a 100th of a step.
constexpr float kFirstSpreadSteps = 16;  // Until the creature has been seen to move.
constexpr float kMemoryFrames = 64;      // A stride or two.
constexpr float kReachPerSpread = 1.3f;  // Gives the cheapest orders for a walk.

// Where a track has lately been, in steps.
struct Habit {
  Vec3 mean = Vec3::Zero();
  Vec3 spread = Vec3::Constant(kFirstSpreadSteps);

  void Learn(const Vec3& steps, float weight) {
    spread += ((steps - mean).cwiseAbs() - spread) * weight;
    mean += (steps - mean) * weight;
  }

  codec::Track Fit(codec::Track track) const {
    for (int axis = 0; axis < 3; ++axis) {
      const auto reach = static_cast<uint32_t>(kReachPerSpread * spread[axis]);
      track[axis].order = std::min<int>(std::bit_width(reach), codec::kMaxOrder);
      track[axis].centre = static_cast<int32_t>(mean[axis] + std::copysign(0.5f, mean[axis]));
    }
    return track;
  }
};

int TrackBits(const codec::Track& track, const codec::Ticks& steps) {
  int bits = 0;
  for (int axis = 0; axis < 3; ++axis) {
    bits += codec::NumberBits(steps[axis] - track[axis].centre, track[axis].order);
  }
  return bits;
}

}  // namespace

struct PoseEncoder::State {
  State(const CreaturePose& pose, codec::Sleepers idle_joints)
      : id(pose.id),
        sleepers(std::move(idle_joints)),
        quantizer(*pose.rig, sleepers.awake(), pose.scale),
        habits(quantizer.tracks().size()) {
    key.awake = sleepers.awake();
    key.rig_hash = pose.rig->hash;
    key.scale = pose.scale;
  }

  bool IsFor(const CreaturePose& pose) const {
    return id == pose.id && key.rig_hash == pose.rig->hash && key.scale == pose.scale;
  }

  bool KeyReaches(const Root& root) const {
    return !key.tracks.empty() && root.platform == key.platform &&
           (root.position_m - key.anchor_m).norm() <
               kMaxRootSteps * codec::StepSizes(key.tracks[0]).x();
  }

  // What a new key would hold. It anchors the root where it is, so the root has no habit.
  codec::Track FreshTrack(size_t i) const {
    codec::Track track = quantizer.tracks()[i];
    if (i > 0) return habits[i].Fit(track);
    for (codec::Channel& channel : track) channel.order = kRootOrder;
    return track;
  }

  void LearnFromDelta() {
    frames_seen = std::min(frames_seen + 1, kMemoryFrames);
    for (size_t i = 0; i < habits.size(); ++i) {
      const codec::Ticks steps = delta.ticks[i] / (1 << delta.refinement);
      if (frames_seen == 1) habits[i].mean = steps.cast<float>();
      if (!key.tracks.empty()) {
        wasted_bits += TrackBits(key.tracks[i], steps) -
                       TrackBits(FreshTrack(i), i == 0 ? codec::Ticks::Zero() : steps);
      }
      habits[i].Learn(steps.cast<float>(), 1 / (frames_seen + 1));
    }
    wasted_bits = std::max(wasted_bits, 0);
  }

  std::shared_ptr<const std::string> RenewKey(const Root& root) {
    key.platform = root.platform;
    key.anchor_m = root.position_m;
    key.tracks.resize(habits.size());
    for (size_t i = 0; i < habits.size(); ++i) key.tracks[i] = FreshTrack(i);
    wasted_bits = 0;
    std::string record;
    key_checksum = codec::WriteKey(id, key, record);
    return std::make_shared<const std::string>(std::move(record));
  }

  CreatureId id;
  codec::Sleepers sleepers;
  codec::Quantizer quantizer;
  std::vector<Habit> habits;
  float frames_seen = 0;
  codec::Key key;
  uint16_t key_checksum = 0;
  int wasted_bits = 0;  // That fresh keys would have saved since this one was made.
  codec::Delta delta;
};

PoseEncoder::PoseEncoder() = default;
PoseEncoder::PoseEncoder(PoseEncoder&& other) noexcept = default;
PoseEncoder& PoseEncoder::operator=(PoseEncoder&& other) noexcept = default;
PoseEncoder::~PoseEncoder() = default;

void PoseEncoder::Encode(const CreaturePose& pose) {
  if (!state_ || !state_->IsFor(pose)) {
    state_ = std::make_unique<State>(pose, codec::Sleepers(*pose.rig));
  }
  // Other tracks mean other steps, and what was learnt in the old ones does not hold.
  if (state_->sleepers.Watch(pose))
    state_ = std::make_unique<State>(pose, std::move(state_->sleepers));
  State& state = *state_;
  // Waiting until the waste equals a key's price is never more than twice as dear as foresight.
  const bool renew = !state.KeyReaches(pose.root) || state.wasted_bits > 8 * std::ssize(*key_);
  state.quantizer.Round(pose, renew ? pose.root.position_m : state.key.anchor_m, state.delta);
  state.LearnFromDelta();
  if (renew) key_ = state.RenewKey(pose.root);

  state.delta.cut = pose.cut;
  state.delta.gait = pose.gait;
  state.delta.planted_legs = pose.planted_legs;
  codec::WriteDelta(pose.id, state.delta, state.key, state.key_checksum,
                    static_cast<int>(pose.rig->soles.size()), delta_);
}

}  // namespace footfall
