#include "core/locomotion/walker.h"

#include <algorithm>

#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/schedule/stepping.h"
#include "core/math/random.h"

namespace footfall {
namespace {

// A sample that nobody asked for goes to the foot that is, or is heading, nearest to it.
Foot& NearestFoot(Walker& walker, const Point& point_m) {
  return *std::ranges::min_element(walker.feet, {}, [&](const Foot& foot) {
    const Foothold& hold = foot.has_next ? foot.next : foot.hold;
    return Horizontal(Offset(hold.point_m, point_m)).squaredNorm();
  });
}

void SenseSurroundings(Walker& walker, const Substep& substep) {
  const GroundPlane ground = GroundUnderBody(walker);
  walker.surroundings.Look(walker.travel, ground, substep);
  if (substep.body.unscaled->extent == 0)
    return;  // Upright legs carry a belly over whatever they step over.
  for (const Foot& foot : walker.feet)
    walker.surroundings.Notice(foot.ground_cache, ground, substep.body);
}

}  // namespace

void Reset(Walker& walker, const ScaledBody& body, const Place& place, PlatformId platform) {
  walker = {.travel = {.place = place, .platform = platform}};
  walker.feet.resize(body.leg_count());
  for (int i = 0; i < body.leg_count(); ++i) {
    const Point home =
        Moved(place.position_m, Heading(place.yaw_rad).ToWorld(body.leg(i).standing_home_m));
    walker.feet[i].hold = {.point_m = home, .yaw_rad = place.yaw_rad, .platform = platform};
  }
  const TailCarry carry = TailCarryOf(*body.unscaled);
  walker.trunk_motion.tail_base_rad = {Vec3(carry.base_rad + carry.raised_rad, 0, 0)};
  walker.trunk_motion.tail_tip_rad = {Vec3(carry.tip_rad, 0, 0)};
}

// Steps of an irrational share of a cycle spread ids that count up evenly, and any others at
// random.
void SeedLife(Pace& pace, const GaitTable& gaits, CreatureId id) {
  const auto spread = [&](uint64_t step) {
    return static_cast<float>((id * step + RandomBits(gaits.seed, step)) >> 40) * 0x1p-24f - 0.5f;
  };
  if (gaits.variety == 0) return;
  pace.life_clock = spread(0x9e3779b97f4a7c15);
  pace.temper = 2 * spread(0x6a09e667f3bcc909);
}

void ApplySample(Walker& walker, const Sample& sample, const ScaledBody& body, Prober& prober) {
  if (walker.feet.empty()) return;
  const auto asker = static_cast<size_t>(Prober::AskerOf(sample.probe));
  if (asker == Prober::kBody) return walker.surroundings.ApplySample(sample, body);
  if (asker >= walker.feet.size()) return;
  prober.silence_s = 0;
  Foot& foot = sample.probe == 0 ? NearestFoot(walker, sample.point_m) : walker.feet[asker];
  if (!foot.ground_cache.ApplySample(sample, body.leg_m, prober)) return;
  for (Foot& doubter : walker.feet) {  // The ground has changed.
    doubter.ground_cache.Clear();
    doubter.hold.footing = Footing::kGuessed;
    if (doubter.has_next && !doubter.commanded()) doubter.next.footing = Footing::kGuessed;
  }
}

void BeginSubstep(Walker& walker, bool airborne, const Substep& substep) {
  substep.prober.silence_s += substep.dt_s;
  walker.flown_s = walker.airborne ? walker.flown_s + substep.dt_s : 0;
  bool grounded = false;
  for (Foot& foot : walker.feet) {
    grounded |= !foot.loose();
    if (foot.blend.left_s > 0) foot.blend.Advance(substep.dt_s);
  }
  // The trunk stays where it is when the caller's root goes up or down.
  if (grounded && !airborne && substep.held_inputs.mode == BodyMode::kPlaced) {
    walker.posture.level_m.value -= walker.travel.rise_m;
  }
}

void PlanSteps(WalkJob& job, bool airborne) {
  if (job.walker.feet.empty()) return;
  TakeSteps(job.walker, airborne, job.due, job.substep);
  PlanFootholds(job.walker, job.due, job.substep);
  if (job.shown) SenseSurroundings(job.walker, job.substep);
}

}  // namespace footfall
