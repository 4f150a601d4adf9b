// footfall_cycles_*.
#include "core/authoring/cycles.h"

#include "core/capi/assets.h"
#include "core/capi/poses.h"

namespace footfall::capi {
namespace {

struct CyclesObject : Object {
  static constexpr char kKind[] = "cycles";

  CyclesObject(std::vector<GaitCycle> baked, Convention its_convention)
      : Object(kKind), cycles(std::move(baked)), convention(its_convention) {
    for (const GaitCycle& cycle : cycles) {
      std::vector<FootfallFootMarker>& list = markers.emplace_back();
      for (const FootMarker& marker : cycle.markers)
        list.push_back({marker.leg, marker.plants, marker.time_s});
    }
  }

  const std::vector<GaitCycle> cycles;
  const Convention convention;
  std::vector<std::vector<FootfallFootMarker>> markers;
};

}  // namespace

extern "C" {

FootfallStatus footfall_cycles_create(FootfallRig rig, float scale, float rate_hz,
                                      FootfallCycles* cycles, int32_t* count) {
  return With<RigObject>(rig, [&](const RigObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("count", count));
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<GaitCycle> baked,
                              BakeCycles(*object.core_rig, scale, rate_hz));
    *count = static_cast<int32_t>(baked.size());
    return Create("cycles", std::make_unique<CyclesObject>(std::move(baked), object.convention),
                  cycles);
  });
}

FootfallStatus footfall_cycles_get_info(FootfallCycles cycles, int32_t index,
                                        FootfallCycleInfo* info) {
  return With<CyclesObject>(cycles, [&](const CyclesObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, object.cycles.size()));
    const GaitCycle& cycle = object.cycles[index];
    // In a second it goes from the origin to here.
    const Root moved = FromCore(
        object.convention, Root{cycle.motion.velocity_mps.cast<double>(), cycle.motion.turn_radps});
    return WriteStruct("info",
                       {.duration_s = cycle.duration_s,
                        .name = cycle.name.c_str(),
                        .markers = object.markers[index].data(),
                        .marker_count = static_cast<int32_t>(cycle.markers.size()),
                        .frame_count = static_cast<int32_t>(cycle.frames.size()),
                        .velocity_mps = ToC(Vec3(moved.position_m.cast<float>())),
                        .turn_radps = moved.yaw_rad},
                       info);
  });
}

FootfallStatus footfall_cycles_copy_pose(FootfallCycles cycles, int32_t index, int32_t frame,
                                         FootfallTransform* local, int32_t capacity) {
  return With<CyclesObject>(cycles, [&](const CyclesObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("index", index, object.cycles.size()));
    const std::vector<Pose>& frames = object.cycles[index].frames;
    FOOTFALL_RETURN_IF_ERROR(CheckIndex("frame", frame, frames.size()));
    return CopyPoses<Pose>({&frames[frame], 1}, std::nullopt, object.convention, local, capacity);
  });
}

FootfallStatus footfall_cycles_destroy(FootfallCycles cycles) {
  return Destroy<CyclesObject>(cycles);
}

}  // extern "C"
}  // namespace footfall::capi
