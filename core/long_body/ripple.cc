#include "core/long_body/ripple.h"

#include <cmath>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

struct RippleTuning {
  float lag_cycles = 0.19f;      // Of each leg, behind the one in front of it.
  float content_legs = 0.08f;    // A foot this near to its home is left there.
  float dragged_travels = 0.7f;  // One this far from it does not wait for its turn.
};
constexpr RippleTuning kRipple;

Vec3 HomeOn(const LegBase& base, int leg, const ScaledBody& body) {
  const LegMetrics& limb = body.unscaled->legs[leg];
  return base.origin_m +
         base.turn * ((limb.moving_home_m - Vec3(0, 0, limb.hip_m.z())) * body.scale);
}

float Fraction(float cycles) { return cycles - std::floor(cycles); }

// Moves each foot's home round the body's bends.
void BendHomes(const Backbone& backbone, const TrackLine& line, Walker& walker,
               const ScaledBody& body) {
  walker.home_shifts_m.resize(walker.feet.size());
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    walker.home_shifts_m[leg] =
        Horizontal(HomeOn(BaseOfLeg(leg, 0, backbone, line, body), leg, body) -
                   body.unscaled->legs[leg].moving_home_m * body.scale);
  }
}

}  // namespace

LegBase BaseOfLeg(int leg, float ahead_m, const Backbone& backbone, const TrackLine& line,
                  const ScaledBody& body) {
  const float along_m = backbone.leg_alongs_m[leg] * body.scale - ahead_m;
  const float span_m = backbone.length_m() * body.scale / static_cast<float>(backbone.links.size());
  return {line.At(along_m), Facing(line.Forward(along_m - span_m / 2, span_m))};
}

void PlanRipple(const Backbone& backbone, const TrackLine& line, WalkJob& job, bool airborne) {
  Walker& walker = job.walker;
  const Substep& substep = job.substep;
  const ScaledBody& body = substep.body;
  BendHomes(backbone, line, walker, body);
  job.due.reaims = 0;
  PlanSteps(job, airborne);
  if (airborne || substep.held_inputs.glide != Glide::kNone) return;

  Pace& pace = walker.pace;
  const float cycles = substep.dt_s / pace.cycle_s.value;
  pace.clock = Fraction(pace.clock + cycles);
  const float duty = Clamped(pace.duty.value, 0.1f, 0.9f);
  const float lead_m = walker.travel.velocity_mps.value.z() * pace.cycle_s.value * (1 - duty / 2);
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    Foot& foot = walker.feet[leg];
    if (!foot.planted()) continue;
    const LegMetrics& limb = body.unscaled->legs[leg];
    const Vec3 home_m = limb.moving_home_m * body.scale + walker.home_shifts_m[leg];
    const float out_m = Horizontal(walker.travel.ToLocal(foot.hold.point_m) - home_m).norm();
    const float turn =
        pace.clock - kRipple.lag_cycles * static_cast<float>(limb.rank) + limb.side / 4;
    const bool due =
        Fraction(turn) < cycles && out_m + std::abs(lead_m) > kRipple.content_legs * body.leg_m;
    if (!due && out_m < kRipple.dragged_travels * body.travel_m) continue;
    const LegBase base = BaseOfLeg(leg, lead_m, backbone, line, body);
    foot.phase = duty;
    Lift(walker, leg, 0, substep,
         Place{walker.travel.ToWorld(HomeOn(base, leg, body)),
               walker.travel.place.yaw_rad + TwistOf(base.turn)});
    job.due.changed |= 1u << leg;
  }
}

}  // namespace footfall
