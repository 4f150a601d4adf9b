#include "core/physics/stagger.h"

#include "core/math/lengths.h"
#include "core/physics/steering.h"
#include "core/physics/upright.h"

namespace footfall {
namespace {

struct StaggerTuning {
  float hardest_froude = 0.35f;  // Harder blows do little more, since it may not fall.
  float braced_froude = 0.02f;   // Lighter ones only tip it, and it keeps its feet.
  float unbraced_rad = 0.3f;     // It cannot brace once it tips this far, so light ones add up.
  float deepest_legs = 0.15f;    // That its knees give by.
  float tip_share = 0.4f;        // Of a steered body's tip. A placed one is drawn back by its root.
  float fastest_spin_per_beat = 0.9f;
  float farthest_legs = 0.5f;
  float resting_legs = 1e-4f;
};
constexpr StaggerTuning kStagger;

float TippedBy(const Spring<Vec3>& tip_rad, const ScaledBody& body) {
  return tip_rad.value.norm() + tip_rad.velocity.norm() * body.beat_s;
}

}  // namespace

void Stagger(const Jolt& jolt, const ScaledBody& body, Walker& walker) {
  const Vec3 jolt_mps = SoftlyAtMost(jolt.linear_mps, SpeedAt(body, kStagger.hardest_froude));
  const Heading heading(walker.travel.place.yaw_rad);
  Spring<Vec3>& tip_rad = walker.posture.tip_rad;
  const float footing = Saturate(1 - TippedBy(tip_rad, body) / kStagger.unbraced_rad);
  tip_rad.velocity =
      SoftlyAtMost(tip_rad.velocity + heading.ToLocal(Horizontal(jolt.spin_radps)) +
                       kStagger.tip_share * TipOfJolt(heading.ToLocal(jolt_mps), body),
                   kStagger.fastest_spin_per_beat / body.beat_s);
  Spring<float>& crouch_m = walker.posture.crouch_m;
  const float room = Saturate(1 - crouch_m.value / (kStagger.deepest_legs * body.leg_m));
  const float sinking_mps = room * (kBuckling * Horizontal(jolt_mps).norm() - jolt_mps.y());
  if (sinking_mps > 0) crouch_m.velocity = Max(crouch_m.velocity, sinking_mps);

  // However many blows come, the place that it is heading for stays near.
  std::optional<Lag<Vec3>>& stagger_m = walker.travel.smoother.stagger_m;
  if (!stagger_m) stagger_m.emplace();
  const float lasts_s = body.beat_s / kStaggerRatePerBeat;
  const Vec3 level_mps = Horizontal(jolt_mps);
  const Vec3 reel_mps =
      level_mps - AtMost(level_mps, footing * SpeedAt(body, kStagger.braced_froude));
  const Vec3 goal_m = stagger_m->value + (stagger_m->velocity + reel_mps) * lasts_s;
  stagger_m->velocity =
      (AtMost(goal_m, kStagger.farthest_legs * body.leg_m) - stagger_m->value) / lasts_s;
}

void RegainBalance(Walker& walker, const Substep& substep) {
  const ScaledBody& body = substep.body;
  Spring<Vec3>& tip_rad = walker.posture.tip_rad;
  RightTrunk(tip_rad, /*tripped=*/false, substep);
  const Lag<Vec3>& stagger_m = *walker.travel.smoother.stagger_m;
  const float left =
      (stagger_m.value.norm() + stagger_m.velocity.norm() * body.beat_s) / body.leg_m +
      TippedBy(tip_rad, body);
  if (left < kStagger.resting_legs) tip_rad = {}, walker.travel.smoother.stagger_m.reset();
}

}  // namespace footfall
