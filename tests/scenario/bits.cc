#include "tests/scenario/bits.h"

#include <functional>
#include <string>

namespace footfall::scenario {
namespace {

// Field by field, since a struct's padding is not part of its value.
template <typename... Fields>
void AppendBytes(std::string& bytes, const Fields&... fields) {
  (bytes.append(reinterpret_cast<const char*>(&fields), sizeof fields), ...);
}

}  // namespace

size_t BitsOf(const TickOutputs& outputs, CreatureId creature) {
  std::string bytes;
  for (const CreaturePose& pose : outputs.poses) {
    if (pose.id != creature) continue;
    AppendBytes(bytes, pose.root.position_m, pose.root.yaw_rad, pose.root.platform, pose.root.tilt,
                pose.scale, pose.gait, pose.planted_legs, pose.missed_by_m, pose.cut);
    for (int joint = 0; joint < pose.joints.joint_count(); ++joint) {
      AppendBytes(bytes, pose.joints.rotation(joint), pose.joints.translation(joint));
    }
    for (int i = 0; i < std::ssize(pose.rig->scaled_joints); ++i) {
      AppendBytes(bytes, pose.joints.scale(i));
    }
  }
  for (const Event& event : outputs.events) {
    if (event.creature != creature) continue;
    AppendBytes(bytes, event.type, event.leg, event.time_s, event.position_m, event.normal,
                event.yaw_rad, event.surface, event.platform, event.impact_speed_mps,
                event.lands_in_s, event.guessed, event.arm, event.reason, event.target,
                event.target_kind, event.slot, event.marker);
  }
  for (const Probe& probe : outputs.probes) {
    if (probe.creature != creature) continue;
    // The rest of an id counts the world's spawns, which depend on the company.
    AppendBytes(bytes, static_cast<uint32_t>(probe.id), probe.origin_m, probe.direction,
                probe.length_m, probe.radius_m);
  }
  for (const RootMotion& motion : outputs.root_motions) {
    if (motion.creature == creature)
      AppendBytes(bytes, motion.slot, motion.shift_m.x(), motion.shift_m.z(), motion.yaw_rad);
  }
  for (const ControlResult& result : outputs.controls) {
    if (result.creature == creature) AppendBytes(bytes, result.control, result.missed_by_m);
  }
  return std::hash<std::string>()(bytes);
}

size_t BitsOf(const TickOutputs& outputs) {
  std::string bytes;
  AppendBytes(bytes, outputs.tick, outputs.time_s);
  for (const CreaturePose& pose : outputs.poses) {
    AppendBytes(bytes, pose.id, BitsOf(outputs, pose.id));
  }
  return std::hash<std::string>()(bytes);
}

bool IsFinite(const TickOutputs& outputs) {
  bool finite = true;
  for (const CreaturePose& pose : outputs.poses) {
    Eigen::VectorXf floats(kFloatsPerJoint * pose.joints.joint_count());
    pose.joints.CopyTo({floats.data(), static_cast<size_t>(floats.size())});
    finite &= floats.allFinite() && pose.root.position_m.allFinite();
  }
  for (const Event& event : outputs.events) finite &= event.position_m.allFinite();
  for (const Probe& probe : outputs.probes) {
    finite &= probe.origin_m.allFinite() && probe.direction.allFinite();
  }
  return finite;
}

}  // namespace footfall::scenario
