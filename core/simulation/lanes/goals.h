// Runs walking and the gaze straight into the rows that Pose reads.
#pragma once

#include "core/math/lane_geometry.h"
#include "core/simulation/creature.h"
#include "core/simulation/lane_stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

void Walk(const BodyMetrics& body, std::span<WalkJob* const> jobs,
          absl::FunctionRef<void(int)> step, Goals* goals);
void TurnGazes(std::span<Creature> creatures, float dt_s, Goals& goals);

// A point in metres from the root. One that no limb could reach is brought nearer.
HWY_INLINE Vec3 InSkeletonUnits(const Vec3& point_m, Float per_scale, const BodyMetrics& body) {
  return point_m * Min(per_scale, kFarthestGoalLegs * body.leg_m / Length(point_m));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
