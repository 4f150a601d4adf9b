#include "core/codec/decoder.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/codec/records.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

struct KnownKey {
  codec::Key key;
  uint16_t checksum = 0;
  std::shared_ptr<const Rig> rig;
  std::vector<JointMotion> tracked;
};

Pose PoseOf(CreatureId id, const KnownKey& known, const codec::Delta& delta) {
  const codec::Key& key = known.key;
  size_t track = 0;
  const auto next_vector = [&]() -> Point {
    const auto& [x, y, z] = key.tracks[track];
    const Point steps(codec::StepSize(x.step_code), codec::StepSize(y.step_code),
                      codec::StepSize(z.step_code));
    return delta.ticks[track++].cast<double>().cwiseProduct(steps) / (1 << delta.refinement);
  };
  const Eigen::Quaterniond tilt = codec::TiltOf(delta.tilt.value_or(codec::Ticks::Zero()));
  Pose pose = {.id = id,
               .rig = known.rig,
               .root = {key.anchor_m + tilt * next_vector(),
                        static_cast<float>(delta.yaw) * codec::kYawStepRad, key.platform,
                        Quat(tilt.cast<float>())},
               .scale = key.scale,
               .gait = delta.gait,
               .planted_legs = delta.planted_legs,
               .cut = delta.cut};
  const Rig& rig = *known.rig;
  pose.joints.reserve(rig.motion.size() * kFloatsPerJoint);
  for (size_t joint = 0; joint < rig.motion.size(); ++joint) {
    Transform local = rig.rest_pose[joint];
    if (known.tracked[joint].rotates) {
      local.rotation *= codec::FromRodrigues(next_vector().cast<float>());
    }
    if (known.tracked[joint].translates) local.translation += next_vector().cast<float>();
    pose.AddJoint(local.rotation, local.translation);
  }
  for (const int joint : rig.scaled_joints) {
    pose.scales.emplace_back(rig.rest_pose[joint].scale + next_vector().cast<float>());
  }
  return pose;
}

}  // namespace

struct PoseDecoder::State {
  std::unordered_map<uint64_t, std::shared_ptr<const Rig>> rigs;
  std::unordered_map<CreatureId, KnownKey> keys;
  codec::Delta delta;

  absl::Status TakeKey(const codec::Record& record) {
    if (codec::Checksum(record.checked, codec::kKeySeed) != record.checksum) {
      return absl::DataLossError("the key is corrupt");
    }
    FOOTFALL_ASSIGN_OR_RETURN(codec::Key key, codec::ReadKey(record.body));
    const auto rig = rigs.find(key.rig_hash);
    if (rig == rigs.end()) {
      return absl::FailedPreconditionError(
          absl::StrFormat("the key names rig %016x, which has not been added", key.rig_hash));
    }
    std::vector<JointMotion> tracked = codec::TrackedMotion(*rig->second, key.awake);
    if (std::ssize(key.tracks) != codec::TrackCount(*rig->second, tracked) ||
        std::ranges::count(tracked, true, &JointMotion::idles) != std::ssize(key.awake)) {
      return absl::DataLossError("the key's tracks are not those of its rig");
    }
    keys[record.creature] = {std::move(key), record.checksum, rig->second, std::move(tracked)};
    return absl::OkStatus();
  }

  absl::Status TakeDelta(const codec::Record& record, std::vector<Pose>& poses) {
    const auto found = keys.find(record.creature);
    if (found == keys.end()) return absl::FailedPreconditionError("a delta came before any key");
    const KnownKey& known = found->second;
    if (codec::Checksum(record.checked, known.checksum) != record.checksum) {
      return absl::DataLossError("the delta is corrupt, or was made for another key");
    }
    const int leg_count = static_cast<int>(known.rig->soles.size());
    FOOTFALL_RETURN_IF_ERROR(codec::ReadDelta(record.body, known.key, leg_count, delta));
    poses.push_back(PoseOf(record.creature, known, delta));
    return absl::OkStatus();
  }
};

PoseDecoder::PoseDecoder() : state_(std::make_unique<State>()) {}
PoseDecoder::PoseDecoder(PoseDecoder&& other) noexcept = default;
PoseDecoder& PoseDecoder::operator=(PoseDecoder&& other) noexcept = default;
PoseDecoder::~PoseDecoder() = default;

void PoseDecoder::AddRig(std::shared_ptr<const Rig> rig) {
  const uint64_t hash = rig->id;
  state_->rigs[hash] = std::move(rig);
}

absl::StatusOr<std::vector<Pose>> PoseDecoder::Decode(std::string_view frame) {
  std::vector<Pose> poses;
  while (!frame.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(const codec::Record record, codec::TakeRecord(frame));
    const absl::Status status =
        record.is_key() ? state_->TakeKey(record) : state_->TakeDelta(record, poses);
    if (!status.ok()) {
      return absl::Status(status.code(),
                          absl::StrFormat("creature %d: %s", record.creature, status.message()));
    }
  }
  return poses;
}

void PoseDecoder::Forget(CreatureId id) { state_->keys.erase(id); }

}  // namespace footfall
