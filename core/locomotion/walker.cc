#include "core/locomotion/walker.h"

#include <algorithm>

#include "core/locomotion/feet/footwork.h"
#include "core/locomotion/plan/footing.h"
#include "core/locomotion/schedule/stepping.h"

namespace footfall {
namespace {

// A sample that nobody asked for goes to the foot that is, or is heading, nearest to it.
Foot& NearestFoot(Walker& walker, const Point& point_m) {
  return *std::ranges::min_element(walker.feet, {}, [&](const Foot& foot) {
    const Foothold& hold = foot.has_next ? foot.next : foot.hold;
    return Level(Offset(hold.point_m, point_m)).squaredNorm();
  });
}

float MeanOverstep(const Walker& walker) {
  float sum = 0;
  for (const Foot& foot : walker.feet) sum += (foot.swinging() ? foot.next : foot.hold).shift_m;
  return sum / static_cast<float>(walker.feet.size());
}

[[gnu::flatten]] void FindHomes(Walker& walker, const Physique& body) {
  const Travel& travel = walker.travel;
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const Vec3 home = HomeOf(body.legs[leg], body, travel.motion(), walker.pace);
    walker.feet[leg].home_m = Moved(travel.place.position_m, travel.heading.ToWorld(home));
  }
}

void LookAround(Walker& walker, const Moment& moment) {
  const GroundPlane ground = GroundUnderBody(walker);
  walker.surroundings.Look(walker.travel, ground, moment);
  if (moment.body.sprawl == 0) return;  // Upright legs carry a belly over whatever they step over.
  for (const Foot& foot : walker.feet) walker.surroundings.Notice(foot.survey, ground, moment.body);
}

}  // namespace

void Reset(Walker& walker, const Physique& body, const Place& place, PlatformId platform) {
  walker = {.travel = {.place = place, .platform = platform}};
  walker.feet.resize(body.legs.size());
  for (size_t i = 0; i < body.legs.size(); ++i) {
    const Point home =
        Moved(place.position_m, Heading(place.yaw_rad).ToWorld(body.legs[i].standing_home_m));
    walker.feet[i].hold = {.point_m = home, .yaw_rad = place.yaw_rad, .platform = platform};
    walker.feet[i].placement = {.point_m = home, .yaw_rad = place.yaw_rad};
  }
  walker.carriage.tail_base_rad = {Vec3(-2 * body.tail_droop_rad, 0, 0)};
}

void Hear(Walker& walker, const Sample& sample, const Physique& body, Prober& prober) {
  if (walker.feet.empty()) return;
  const auto asker = static_cast<size_t>(Prober::AskerOf(sample.probe));
  if (asker == Prober::kBody) return walker.surroundings.Hear(sample, body);
  if (asker >= walker.feet.size()) return;
  prober.silence_s = 0;
  Foot& foot = sample.probe == 0 ? NearestFoot(walker, sample.point_m) : walker.feet[asker];
  if (!foot.survey.Hear(sample, body.leg_m, prober)) return;
  for (Foot& doubter : walker.feet) {  // The ground has changed.
    doubter.survey.Clear();
    doubter.hold.footing = Footing::kGuessed;
  }
}

void Walk(Walker& walker, bool airborne, bool shown, const Moment& moment) {
  moment.prober.silence_s += moment.dt_s;
  if (walker.feet.empty()) return CarryTrunk(walker, moment);
  if (moment.orders.mode == BodyMode::kPlaced) IgnoreRootHeight(walker, airborne);
  walker.pace.Update(walker.travel, walker.posture.gradient.value, MeanOverstep(walker), moment);
  FindHomes(walker, moment.body);
  for (Foot& foot : walker.feet) foot.blend.Advance(moment.dt_s);
  LeaveOrMeetGround(walker, airborne, moment);
  TakeSteps(walker, moment);
  PlanFootholds(walker, moment);
  PlaceFeet(walker, moment);
  if (shown) {
    LookAround(walker, moment);
    CarryTrunk(walker, moment);
  }
  HoldUpTrunk(walker, moment);
}

}  // namespace footfall
