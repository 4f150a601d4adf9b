#include "core/locomotion/plan/aim.h"

#include <cmath>

#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kSwerveLegs = 3.5f;  // In a beat, with about a beat to go.
constexpr float kMaxMisstepLegs = 0.2f;

}  // namespace

std::optional<Place> ReviseAim(const Walker& walker, int leg, const Place& earlier,
                               const StepTiming& timing, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Foot& foot = walker.feet[leg];
  const Place aim = AimOf(walker, body, leg, timing);
  if (!foot.has_next || !foot.swinging() || foot.swing.own_duration_s > 0) return aim;
  const Vec3 move = Horizontal(Offset(earlier.position_m, aim.position_m));
  const float turn = WrapAngle(aim.yaw_rad - earlier.yaw_rad);
  const float legs = Max(move.norm() / body.leg_m, std::abs(turn) / 4) + 1e-9f;

  // Among steps the aim must come to rest in time for the ground there to be known.
  const bool settled = foot.ground_cache.rough() &&
                       timing.lands_in_s < 0.35f * timing.swing_s + substep.prober.delay_s;
  const float beats_left = Max(timing.lands_in_s / body.beat_s - 0.25f, 0.0f);
  const float gently =
      settled ? 0
              : kSwerveLegs * Square(beats_left) * Max(foot.aimed_s, substep.dt_s) / body.beat_s;
  // After a sudden stop or turn, a jerk of the foot is better than a lunge.
  const float share = Min(Max(gently, legs - kMaxMisstepLegs) / legs, 1.0f);
  if (share == 0) return std::nullopt;
  return Place{Moved(earlier.position_m, move * share), WrapAngle(earlier.yaw_rad + turn * share)};
}

}  // namespace footfall
