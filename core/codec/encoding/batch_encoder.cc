#include "core/codec/encoding/batch_encoder.h"

#include <bit>
#include <cmath>
#include <utility>

#include "core/compiler.h"
#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/math/trig.h"

namespace footfall::codec {
namespace {

constexpr double kMaxRootSteps = 1e5;    // From the anchor. Floats still hold a 100th of a step.
constexpr float kFirstSpreadSteps = 16;  // Until the creature has been seen to move.
constexpr float kToleranceUsed = 0.99f;  // Of its square, for a decoder that rounds otherwise.

}  // namespace

BatchEncoder::BatchEncoder(std::shared_ptr<const RigPlan> plan, const FrameRows* joints)
    : plan_(std::move(plan)),
      rows_{.plan = plan_.get(),
            .joints = joints,
            .tracks = std::vector<TrackRows>(plan_->idler_of_track.size()),
            .frames_awake = std::vector<Row>(plan_->idle_joints.size())},
      deltas_(
          std::make_unique_for_overwrite<char[]>(kRowWidth * RoomForRecord(rows_.tracks.size()))) {
  rows_.creatures.tolerance_squared.fill(kAnyError);
  for (TrackRows& track : rows_.tracks) {
    for (Row Row3::*axis : kAxes) (track.step.*axis).fill(1);
  }
}

void BatchEncoder::ForEachKeptFloat(int lane, auto visit) {
  CreatureRows& own = rows_.creatures;
  for (Row* row : {&own.tolerance_squared, &own.frames_seen, &own.wasted_bits}) visit((*row)[lane]);
  for (Row& row : rows_.frames_awake) visit(row[lane]);
  for (TrackRows& track : rows_.tracks) {
    for (Row3* rows : {&track.step, &track.mean, &track.spread, &track.centre, &track.order}) {
      for (Row Row3::*axis : kAxes) visit((rows->*axis)[lane]);
    }
  }
}

BatchEncoder::MovingLane BatchEncoder::Release(int lane) {
  MovingLane traveller = {std::exchange(members[lane], {})};
  ForEachKeptFloat(lane, [&](float value) { traveller.state.push_back(value); });
  poses[lane] = nullptr;
  rows_.creatures.tolerance_squared[lane] = kAnyError;
  return traveller;
}

void BatchEncoder::Admit(int lane, MovingLane traveller) {
  members[lane] = std::move(traveller.member);
  for (Row& row : rows_.frames_awake) row[lane] = 0;
  if (traveller.state.empty()) return;
  auto next = traveller.state.begin();
  ForEachKeptFloat(lane, [&](float& value) { value = *next++; });
}

void BatchEncoder::Encode(const EncoderStages& stages) {
  stages.watch_idle_tracks(rows_);
  for (int lane = 0; lane < kRowWidth; ++lane) {
    const Member& member = members[lane];
    if (poses[lane] == nullptr) continue;
    if (member.scale != poses[lane]->scale || rows_.creatures.stirred[lane] != 0) Restart(lane);
    PlaceRoot(lane);
  }
  rows_.ticks = {FOOTFALL_ON_STACK(Row3, rows_.tracks.size()), rows_.tracks.size()};
  stages.round(rows_);
  stages.learn(rows_);
  auto* const codes = FOOTFALL_ON_STACK(TrackCodes, rows_.tracks.size());
  stages.code(rows_, codes);
  char* room = deltas_.get();
  for (int lane = 0; lane < kRowWidth; ++lane) {
    if (poses[lane] == nullptr) continue;
    if (rows_.creatures.renews_key[lane] != 0) RenewKey(lane);
    room = WriteDelta(lane, codes, room);
  }
  rows_.ticks = {};
}

std::vector<int> BatchEncoder::AwakeJoints(int lane) const {
  std::vector<int> awake;
  for (size_t i = 0; i < plan_->idle_joints.size(); ++i) {
    if (rows_.frames_awake[i][lane] > 0) awake.push_back(plan_->idle_joints[i]);
  }
  return awake;
}

bool BatchEncoder::HasTrack(int lane, size_t track) const {
  const int idler = plan_->idler_of_track[track];
  return idler == kNone || rows_.frames_awake[idler][lane] > 0;
}

// Other tracks mean other steps, and what was learnt in the old ones does not hold.
void BatchEncoder::Restart(int lane) {
  Member& member = members[lane];
  const std::vector<int> awake = AwakeJoints(lane);
  if (!precision_ || precision_->awake() != awake) precision_.emplace(*poses[lane]->rig, awake);
  member.scale = poses[lane]->scale;
  member.key = nullptr;
  rows_.creatures.tolerance_squared[lane] =
      kToleranceUsed * Square(precision_->ToleranceAt(member.scale));
  rows_.creatures.frames_seen[lane] = 0;

  const std::vector<Vec3> steps = precision_->StepsAt(*poses[lane]->rig, member.scale);
  auto step = steps.begin();
  for (size_t i = 0; i < rows_.tracks.size(); ++i) {
    TrackRows& track = rows_.tracks[i];
    track.step.Set(lane, HasTrack(lane, i) ? Plain(*step++) : Float3{1, 1, 1});
    track.spread.Set(lane, {kFirstSpreadSteps, kFirstSpreadSteps, kFirstSpreadSteps});
    for (Row3* rows : {&track.mean, &track.centre, &track.order}) rows->Set(lane, {});
  }
}

void BatchEncoder::PlaceRoot(int lane) {
  Member& member = members[lane];
  CreatureRows& rows = rows_.creatures;
  const Root& root = poses[lane]->root;
  const double reach_m = kMaxRootSteps * rows_.tracks[0].step.x[lane];
  const bool key_reaches = member.key && root.platform == member.platform &&
                           root.tilted() == member.tilt.has_value() &&
                           (root.position_m - member.anchor_m).squaredNorm() < reach_m * reach_m;
  // Waiting until the waste equals a key's price is never more than twice as dear as foresight.
  const bool renews = !key_reaches || rows.wasted_bits[lane] > member.key_bits;
  if (renews) std::tie(member.platform, member.anchor_m) = std::tie(root.platform, root.position_m);
  rows.renews_key[lane] = renews ? 1 : 0;
  Point offset_m = root.position_m - member.anchor_m;
  member.tilt.reset();
  if (root.tilted())
    offset_m = TiltOf(member.tilt.emplace(RoundTilt(root.tilt))).conjugate() * offset_m;
  rows.offset_m.Set(lane, Plain(Vec3(offset_m.cast<float>())));

  // A forged snapshot can lead to a yaw that is not finite, or too large to wrap.
  const float wrapped_rad = WrapAngle(root.yaw_rad);
  const float yaw_rad = std::abs(wrapped_rad) <= kPi ? wrapped_rad : 0;
  const auto yaw = static_cast<int32_t>(yaw_rad / kYawStepRad + std::copysign(0.5f, yaw_rad));
  member.yaw = static_cast<int16_t>(yaw);
  rows.yaw_miss_rad[lane] = static_cast<float>(yaw) * kYawStepRad - yaw_rad;
  const SineCosine heading = SinCos(yaw_rad);
  rows.yaw_sin[lane] = heading.sin / member.scale;
  rows.yaw_cos[lane] = heading.cos / member.scale;
}

void BatchEncoder::RenewKey(int lane) {
  Member& member = members[lane];
  Key key = {poses[lane]->rig->id, member.scale,      member.platform,
             member.anchor_m,      AwakeJoints(lane), member.tilt.has_value()};
  key.tracks.reserve(rows_.tracks.size());
  for (size_t i = 0; i < rows_.tracks.size(); ++i) {
    if (!HasTrack(lane, i)) continue;
    const TrackRows& rows = rows_.tracks[i];
    for (auto channel = key.tracks.emplace_back().begin(); Row Row3::*axis : kAxes) {
      *channel++ = {StepCode((rows.step.*axis)[lane]), static_cast<int>((rows.order.*axis)[lane]),
                    static_cast<int32_t>((rows.centre.*axis)[lane])};
    }
  }
  std::string record;
  member.key_checksum = WriteKey(poses[lane]->id, key, record);
  member.key_bits = 8 * static_cast<float>(record.size());
  member.key = std::make_shared<const std::string>(std::move(record));
}

// Gives the room that is left.
char* BatchEncoder::WriteDelta(int lane, const TrackCodes* codes, char* room) {
  Member& member = members[lane];
  const CreaturePose& pose = *poses[lane];
  const int refinement = std::countr_zero(static_cast<uint32_t>(rows_.creatures.fineness[lane]));
  RecordWriter record(room, pose.id);
  WriteDeltaHead({pose.cut, refinement, pose.gait, pose.planted_legs, member.yaw, member.tilt},
                 static_cast<int>(pose.rig->soles.size()), record.bits);
  BitWriter bits = record.bits;  // A copy that no store of a byte can change stays in registers.
  for (const TrackCodes& track : std::span(codes, rows_.tracks.size())) {
    if (track.length[lane] <= kMostAppendedBits) [[likely]] {
      const auto word = [&](const TrackCodes::Words& words) -> uint64_t {
        return static_cast<uint32_t>(words[lane]);
      };
      bits.Append(word(track.high) << 32 | word(track.low), track.length[lane]);
      continue;
    }
    for (const TrackCodes::Words& of_lanes : track.axes) {
      if (const int32_t code = of_lanes[lane]; code >= 0) {
        bits.Append(code >> kCodeLengthBits, code & ((1 << kCodeLengthBits) - 1));
      } else {
        bits.WriteEscaped(~code);
      }
    }
  }
  record.bits = bits;
  member.delta = record.Seal(member.key_checksum);
  return room + (member.delta.end() - room);
}

}  // namespace footfall::codec
