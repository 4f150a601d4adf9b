#include "core/locomotion/schedule/leash.h"

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/queries.h"

namespace footfall {

void PullLeashes(Walker& walker, const Substep& substep) {
  constexpr float kTuckInBeats = 0.65f;
  const ScaledBody& body = substep.body;
  const Travel& travel = walker.travel;
  const float leash_m = LeashOf(walker, body);
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Foot& foot = walker.feet[leg];
    if (!foot.planted()) continue;
    const Vec3 out_m = Horizontal(travel.ToLocal(foot.hold.point_m) - HomeOf(walker, body, leg));
    if (out_m.norm() <= leash_m) continue;
    const bool catching_up = out_m.dot(travel.motion().At(body.leg(leg).moving_home_m)) > 0;
    if (body.steps().tucks && !catching_up) {
      LetGo(walker, leg, substep);
      foot.tucking_s = kTuckInBeats * body.beat_s;
    } else if (body.steps().reactive) {
      const Vec3 pull = travel.heading.ToWorld(out_m) * (leash_m / out_m.norm() - 1);
      foot.hold.point_m =
          Moved(foot.hold.point_m, pull + Vec3(0, foot.hold.gradient().dot(pull), 0));
      foot.hold.footing = Footing::kGuessed;
    }
  }
}

}  // namespace footfall
