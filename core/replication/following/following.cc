#include "core/replication/following/following.h"

#include "core/simulation/checks/checks.h"
#include "core/status_macros.h"

namespace footfall::replication {

absl::Status Following::Apply(const CreatureInput& input) const {
  FOOTFALL_RETURN_IF_ERROR(CheckInput(input, creature, platforms));
  creature.ApplyInput(input, dt_s, platforms);
  return absl::OkStatus();
}

bool IsInReach(const Foothold& hold, const Following& following) {
  constexpr float kFarthestLegs = 4;
  constexpr float kLongestStepBeats = 4;
  const ScaledBody& body = following.creature.body;
  const float reach_m =
      BodyRadius(body) + kFarthestLegs * body.leg_m +
      following.plans().motion.velocity_mps.norm() * kLongestStepBeats * body.beat_s;
  const Root root = following.platforms.ToWorld(following.creature.root);
  return (hold.point_m - root.position_m).norm() < reach_m;
}

}  // namespace footfall::replication
