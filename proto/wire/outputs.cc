#include "proto/wire/outputs.h"

#include <string>

#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"

namespace footfall {

static_assert(WireEnum<v1::EventType>(EventType::kActionEnd) == v1::EventType_MAX);
static_assert(WireEnum<v1::GazeReason>(GazeReason::kForced) == v1::GazeReason_MAX);

void ToProto(const CreaturePose& pose, v1::PoseFormat format, Convention convention,
             v1::CreaturePose& out) {
  out.set_id(pose.id);
  out.set_rig(pose.rig->id);
  ToProto(FromCore(convention, pose.root), *out.mutable_root());
  out.set_scale(pose.scale);
  out.set_gait(static_cast<v1::Gait>(pose.gait));
  out.set_planted_legs(pose.planted_legs);
  out.set_missed_by_m(pose.missed_by_m * UnitsPerMetre(convention));
  out.set_cut(pose.cut);
  if (format == v1::POSE_FORMAT_NONE) return;
  const int floats = kFloatsPerJoint * pose.joints.joint_count();
  out.mutable_joints()->Resize(floats, 0);
  const std::span<float> joints(out.mutable_joints()->mutable_data(), floats);
  CopyJoints(pose.joints, convention, joints);
  for (int i = 0; i < std::ssize(pose.rig->scaled_joints); ++i) {
    const Vec3 scale = ScaleFromCore(convention, pose.joints.scale(i));
    out.mutable_scales()->Add(scale.begin(), scale.end());
  }
}

void ToProto(const Event& event, v1::Event& out) {
  out.set_type(WireEnum<v1::EventType>(event.type));
  out.set_creature(event.creature);
  if (event.leg >= 0) out.set_leg(event.leg);
  out.set_time_s(event.time_s);
  ToProto(event.position_m, *out.mutable_position_m());
  ToProto(event.normal, *out.mutable_normal());
  out.set_yaw_rad(event.yaw_rad);
  out.set_surface(event.surface);
  out.set_platform(event.platform);
  out.set_impact_speed_mps(event.impact_speed_mps);
  out.set_lands_in_s(event.lands_in_s);
  out.set_guessed(event.guessed);
  if (event.arm >= 0) out.set_arm(event.arm);
  if (event.type == EventType::kGaze) out.set_reason(WireEnum<v1::GazeReason>(event.reason));
  out.set_target(event.target);
  out.set_target_kind(event.target_kind);
  if (event.impulse_ns != Vec3::Zero()) ToProto(event.impulse_ns, *out.mutable_impulse_ns());
  if (event.slot >= 0) out.set_slot(event.slot);
  if (event.marker >= 0) out.set_marker(event.marker);
}

Gait ReadGait(v1::Gait gait) {
  return gait >= 0 && gait <= v1::Gait_MAX ? static_cast<Gait>(gait) : Gait::kAuto;
}

absl::StatusOr<Event> FromProto(const v1::Event& event) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("type", event.type(), 1, v1::EventType_MAX));
  // A newer server may have reasons, and so kinds of target, that this reader lacks.
  const bool knows_target = v1::GazeReason_IsValid(event.reason());
  return Event{.type = CoreEnum<EventType>(event.type()),
               .creature = event.creature(),
               .leg = event.has_leg() ? event.leg() : -1,
               .time_s = event.time_s(),
               .position_m = FromProto(event.position_m()),
               .normal = FromProto(event.normal()),
               .yaw_rad = event.yaw_rad(),
               .surface = event.surface(),
               .platform = event.platform(),
               .impact_speed_mps = event.impact_speed_mps(),
               .lands_in_s = event.lands_in_s(),
               .guessed = event.guessed(),
               .arm = event.has_arm() ? event.arm() : -1,
               .reason = CoreEnumOr(GazeReason::kIdle, event.reason(), v1::GazeReason_MAX),
               .target = knows_target ? event.target() : 0,
               .target_kind = knows_target ? event.target_kind() : 0,
               .impulse_ns = FromProto(event.impulse_ns()),
               .slot = event.has_slot() ? event.slot() : -1,
               .marker = event.has_marker() ? event.marker() : -1};
}

void ToProto(const Probe& probe, v1::Probe& out) {
  out.set_creature(probe.creature);
  out.set_id(probe.id);
  ToProto(probe.origin_m, *out.mutable_origin_m());
  ToProto(probe.direction, *out.mutable_direction());
  out.set_length_m(probe.length_m);
  out.set_radius_m(probe.radius_m);
}

Probe FromProto(const v1::Probe& probe) {
  return {.creature = probe.creature(),
          .id = probe.id(),
          .origin_m = FromProto(probe.origin_m()),
          .direction = FromProto(probe.direction()),
          .length_m = probe.length_m(),
          .radius_m = probe.radius_m()};
}

void ToProto(const RootMotion& motion, v1::RootMotion& out) {
  out.set_creature(motion.creature);
  out.set_slot(motion.slot);
  ToProto(motion.shift_m, *out.mutable_shift_m());
  out.set_yaw_rad(motion.yaw_rad);
}

RootMotion FromProto(const v1::RootMotion& motion) {
  return {.creature = motion.creature(),
          .slot = motion.slot(),
          .shift_m = FromProto(motion.shift_m()),
          .yaw_rad = motion.yaw_rad()};
}

void ToProto(const Failure& failure, v1::Failure& out) {
  out.set_creature(failure.creature);
  out.set_code(failure.status.raw_code());
  out.set_message(std::string(failure.status.message()));
}

Failure FromProto(const v1::Failure& failure) {
  return {failure.creature(), {static_cast<absl::StatusCode>(failure.code()), failure.message()}};
}

void SplitOutputs(const v1::TickOutputs& outputs, size_t piece_bytes,
                  absl::FunctionRef<void(const v1::TickOutputs& piece, bool more)> send) {
  if (outputs.ByteSizeLong() <= piece_bytes) return send(outputs, false);
  constexpr size_t kFramingBytes = 4;  // An item's tag and length.
  v1::TickOutputs piece;
  size_t bytes = 0;
  const auto make_room = [&](size_t item_bytes) {
    if (bytes > 0 && bytes + item_bytes + kFramingBytes > piece_bytes) {
      send(piece, true);
      piece.Clear();
      bytes = 0;
    }
    bytes += item_bytes + kFramingBytes;
  };
  const auto add_all = [&](const auto& items, auto add_item) {
    for (const auto& item : items) {
      make_room(item.GetCachedSize());
      *(piece.*add_item)() = item;
    }
  };
  add_all(outputs.poses(), &v1::TickOutputs::add_poses);
  add_all(outputs.events(), &v1::TickOutputs::add_events);
  add_all(outputs.probes(), &v1::TickOutputs::add_probes);
  add_all(outputs.failures(), &v1::TickOutputs::add_failures);
  add_all(outputs.controls(), &v1::TickOutputs::add_controls);
  add_all(outputs.root_motions(), &v1::TickOutputs::add_root_motions);
  add_all(outputs.states(), &v1::TickOutputs::add_states);
  add_all(outputs.platforms(), &v1::TickOutputs::add_platforms);
  for (const std::string& chunk : outputs.replication()) {
    make_room(chunk.size());
    piece.add_replication(chunk);
  }
  piece.set_tick(outputs.tick());
  piece.set_time_s(outputs.time_s());
  if (outputs.has_state_hash()) piece.set_state_hash(outputs.state_hash());
  if (outputs.has_durable_tick()) piece.set_durable_tick(outputs.durable_tick());
  send(piece, false);
}

}  // namespace footfall
