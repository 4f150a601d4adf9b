// Hit tests, and poses of the past.
#include <algorithm>

#include "core/capi/world.h"

namespace footfall::capi {
namespace {

absl::StatusOr<HitCast> ReadQuery(const FootfallHitQuery* query, Convention convention) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("query", query, footfall_default_hit_query()));
  HitCast cast = {given.time_s, FromC(given.origin_m), FromC(given.direction), given.length_m,
                  given.radius_m};
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("ignore", given.ignore, given.ignore_count, kMaxIgnored, cast.ignore));
  return ToCore(convention, std::move(cast));
}

FootfallHit DescribeHit(const Hit& found, Convention convention) {
  const Hit hit = FromCore(convention, found);
  return {.joint = hit.joint,
          .creature = hit.creature,
          .point_m = ToC(hit.point_m),
          .normal = ToC(hit.normal),
          .distance_m = hit.distance_m,
          .inside = hit.inside};
}

}  // namespace

extern "C" {

FootfallStatus footfall_world_cast(FootfallWorld world, const FootfallHitQuery* query,
                                   FootfallHit* hit) {
  return WithSimulated(world, [&](const SimulatedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const History* history, object.history());
    FOOTFALL_ASSIGN_OR_RETURN(const HitCast cast, ReadQuery(query, object.convention));
    FOOTFALL_ASSIGN_OR_RETURN(const std::optional<Hit> found, history->Cast(cast));
    return WriteStruct("hit", DescribeHit(found.value_or(Hit()), object.convention), hit);
  });
}

FootfallStatus footfall_world_overlap(FootfallWorld world, const FootfallHitQuery* query,
                                      FootfallHit* hits, int32_t capacity, int32_t* count) {
  return WithSimulated(world, [&](const SimulatedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const History* history, object.history());
    FOOTFALL_ASSIGN_OR_RETURN(const HitCast sphere, ReadQuery(query, object.convention));
    FOOTFALL_RETURN_IF_ERROR(CheckRoom("hits", hits, capacity, 1));
    FOOTFALL_RETURN_IF_ERROR(CheckStruct("hits", hits));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("count", count));
    FOOTFALL_ASSIGN_OR_RETURN(
        const std::vector<Hit> found,
        history->Overlap({sphere.time_s, sphere.origin_m, sphere.radius_m, sphere.ignore}));
    *count = std::min(capacity, static_cast<int32_t>(found.size()));
    for (int32_t i = 0; i < *count; ++i)
      WriteItem(DescribeHit(found[i], object.convention), SizeAt(hits), i, hits);
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_copy_past_pose(FootfallWorld world, uint64_t creature, double time_s,
                                             FootfallPose* pose, FootfallTransform* local,
                                             int32_t capacity) {
  return WithSimulated(world, [&](const SimulatedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const History* history, object.history());
    FOOTFALL_RETURN_IF_ERROR(CheckStruct("pose", pose));
    FOOTFALL_ASSIGN_OR_RETURN(const Pose past, history->PoseAt(creature, time_s));
    FOOTFALL_RETURN_IF_ERROR(
        CopyPoses<Pose>({&past, 1}, std::nullopt, object.convention, local, capacity));
    return WriteStruct("pose", DescribePose(past, object.convention), pose);
  });
}

}  // extern "C"
}  // namespace footfall::capi
