#include "core/replication/format/motion_records.h"

#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall::replication {
namespace {

constexpr float kChangesLastS = 0.6f;
constexpr float kEarliestGuessS = -0.25f;
constexpr float kMostRadps = 1000;
constexpr float kPlatformUnitM = 1.0f / 4096;
constexpr int kMostCoarseness = 31;

float Guessed(float since_s) { return Clamped(since_s, kEarliestGuessS, kLongestGuessS); }

// The integral of `RatesAt`.
Rates Covered(const RootRecord& record, float seconds) {
  const float changing_s = Min(seconds, kChangesLastS);
  return record.rates * seconds + record.changes * (changing_s * (seconds - changing_s / 2));
}

}  // namespace

void CodePlatformId(Coder& coder, PlatformId& id) { coder.Count(id, 0, UINT32_MAX); }

void RootRecord::Code(Coder& coder) {
  coder.Bits(cuts, 2);
  coder.Flag(posed);
  CodePlatformId(coder, root.platform);
  coder.Position(root.position_m, coder.unit_m);
  coder.Angle(root.yaw_rad, 12);
  for (int axis = 0; axis < 3; ++axis) {
    coder.Real(rates[axis], 2 * coder.unit_m, axis == 2 ? 10 : 6, kMaxSpeedMps);
    coder.Real(changes[axis], 16 * coder.unit_m, 4, kMaxSpeedMps);
  }
  coder.Real(rates.w(), 1.0f / 512, 8, kMostRadps);
  coder.Real(changes.w(), 1.0f / 64, 5, kMostRadps);
  if (coder.If(!slip_mps.isZero(0))) coder.Real(slip_mps, 4 * coder.unit_m, 6, kMaxSpeedMps);
}

// The level way is found by Gauss's rule of two points.
Root RootRecord::At(float since_s) const {
  const float seconds = Guessed(since_s);
  const Rates covered = Covered(*this, seconds);
  Vec3 moved_m(0, covered.y(), 0);
  for (const float share : {0.21132487f, 0.78867513f}) {
    const Vec3 level_mps = Horizontal(RatesAt(share * seconds).head<3>());
    if (level_mps.isZero(0)) continue;
    const Heading heading(root.yaw_rad + Covered(*this, share * seconds).w());
    moved_m += heading.ToWorld(level_mps) * (seconds / 2);
  }
  return {Moved(root.position_m, moved_m), WrapAngle(root.yaw_rad + covered.w()), root.platform};
}

Rates RootRecord::RatesAt(float since_s) const {
  if (since_s > kLongestGuessS) return Rates::Zero();
  return rates + changes * Clamped(since_s, kEarliestGuessS, kChangesLastS);
}

void PlatformRecord::Code(Coder& coder) {
  CodePlatformId(coder, platform.id);
  coder.Position(platform.position_m, kPlatformUnitM);
  coder.Turn(platform.rotation, 17);
  coder.Real(velocity_mps, kPlatformUnitM, 12, kMaxSpeedMps);
  coder.Real(spin_radps, 1.0f / 32768, 13, kMostRadps);
}

Platform PlatformRecord::At(float since_s) const {
  const float seconds = Guessed(since_s);
  return {platform.id, Moved(platform.position_m, velocity_mps * seconds),
          Spun(platform.rotation, spin_radps * seconds)};
}

void GazeRecord::Target::Code(Coder& coder) {
  coder.Count(coarseness, 3, kMostCoarseness);
  const float step_m = coder.unit_m * static_cast<float>(uint32_t{1} << coarseness);
  coder.Position(point_m, step_m);
  coder.Real(velocity_mps, step_m, 5, kMaxSpeedMps);
}

Point GazeRecord::Target::At(float since_s) const {
  return Moved(point_m, velocity_mps * Guessed(since_s));
}

void GazeRecord::Code(Coder& coder) {
  coder.Enum(reason, GazeReason::kForced);
  coder.Bits(shifts, 2);
  if (coder.Present(seen)) {
    seen->Code(coder);
  } else {
    for (float& part : idle_point) coder.Range(part, -0.5f, 0.5f, 8);
  }
  if (coder.Present(glance)) glance->Code(coder);
}

}  // namespace footfall::replication
