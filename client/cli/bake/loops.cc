#include "client/cli/bake/loops.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/authoring/cycles.h"
#include "core/math/trig.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

std::string ExtrasOf(const GaitCycle& cycle, const Rig& rig) {
  nlohmann::json markers = nlohmann::json::array();
  for (const FootMarker& marker : cycle.markers) {
    markers.push_back({{"time", marker.time_s},
                       {"type", marker.plants ? "plant" : "lift"},
                       {"foot", rig.skeleton.joints[rig.soles[marker.leg].foot_joint].name}});
  }
  const Vec3& velocity_mps = cycle.motion.velocity_mps;
  const nlohmann::json extras = {
      {"speed_mps", velocity_mps.norm()},
      {"velocity_mps", {velocity_mps.x(), velocity_mps.y(), velocity_mps.z()}},
      {"turn_deg_per_s", cycle.motion.turn_radps / Radians(1)},
      {"markers", std::move(markers)}};
  return extras.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

absl::StatusOr<std::vector<BakedClip>> BakeLoops(const Rig& rig, float scale, double rate_hz) {
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<GaitCycle> cycles, BakeCycles(rig, scale, rate_hz));
  std::vector<BakedClip> loops;
  for (GaitCycle& cycle : cycles) {
    BakedClip loop = {.name = cycle.name,
                      .rest_pose = rig.rest_pose,
                      .scaled_joints = rig.scaled_joints,
                      .scale = scale,
                      .extras_json = ExtrasOf(cycle, rig)};
    const double frame_s = cycle.duration_s / static_cast<double>(cycle.frames.size() - 1);
    for (Pose& pose : cycle.frames) {
      loop.frames.push_back({.time_s = frame_s * static_cast<double>(loop.frames.size()),
                             .joints = std::move(pose.joints),
                             .scales = std::move(pose.scales)});
    }
    loops.push_back(std::move(loop));
  }
  return loops;
}

}  // namespace footfall
