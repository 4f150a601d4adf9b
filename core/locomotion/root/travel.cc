#include "core/locomotion/root/travel.h"

#include "core/math/easing.h"

namespace footfall {

void Travel::MoveTo(const Place& next, const std::optional<Vec3>& given_mps,
                    const Substep& substep) {
  const float turned = WrapAngle(next.yaw_rad - place.yaw_rad);
  const Vec3 velocity =
      given_mps.value_or(Offset(place.position_m, next.position_m) / substep.dt_s);
  MoveAs(next, velocity.y());
  const Vec3 local = Horizontal(Heading(-turned / 2).ToLocal(heading.ToLocal(velocity)));
  if (!substep.cut) return Feel({local, turned / substep.dt_s}, substep.dt_s);
  if (given_mps) velocity_mps = {local};
  felt = motion();
}

void Travel::MoveAs(const Place& next, float climbing_mps) {
  rise_m = Offset(place.position_m, next.position_m).y();
  climb_mps = climbing_mps;
  place = {next.position_m, WrapAngle(next.yaw_rad)};
  heading = Heading(place.yaw_rad);
}

void Travel::Feel(const Motion& now, float dt_s) {
  const Damping smoothing(kRootSmoothingS, dt_s);
  felt = now;
  velocity_mps.Follow(felt.velocity_mps, smoothing);
  turn_radps.Follow(felt.turn_radps, smoothing);
}

void Travel::FollowRoot(const Place& next, std::optional<Vec3> given_mps, const Substep& substep) {
  constexpr float kLongestUnitS = 0.4f;  // A giant must not stray far from its root either.
  constexpr float kLeastForesight = 0.1f;
  const ScaledBody& body = substep.body;
  const float unit_s = Min(body.beat_s, kLongestUnitS) * body.unscaled->gaits->root_smoothing;
  // The feet of a long or sprawled body have farther to go in a turn.
  const float agility =
      1 / (1 + 0.35f * Min(body.wheelbase_m / body.leg_m + body.unscaled->extent, 1.5f));
  Place to = substep.cut ? next : smoother.Follow(root(), next, {unit_s, agility}, substep.dt_s);
  if (std::optional<Lag<Vec3>>& stagger_m = smoother.stagger_m) {
    stagger_m->DieAway(Vec3::Zero(), kStaggerRatePerBeat / body.beat_s, substep.dt_s);
    to.position_m = Moved(to.position_m, stagger_m->value);
    if (given_mps) *given_mps += stagger_m->velocity;
  }
  MoveTo(to, given_mps, substep);
  // What a body does to catch up with its root says little of what comes next.
  const float astray = std::abs(smoother.turn_rad.value) * 10 +
                       smoother.off_root_m().squaredNorm() / Square(0.02f * body.leg_m);
  foresight = smoother.off_root() ? Max(1 / (1 + astray), kLeastForesight) : 1;
}

}  // namespace footfall
