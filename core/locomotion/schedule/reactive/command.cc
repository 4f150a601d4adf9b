#include "core/locomotion/schedule/reactive/command.h"

#include <algorithm>

#include "core/locomotion/queries.h"

namespace footfall {
namespace {

constexpr float kQuickestCommandBeats = 0.1f;
constexpr float kSlowestCommandS = 60;
constexpr float kCommandLeashes = 0.98f;  // So that it does not land on a taut leash.
constexpr float kCommandHeightLegs = 0.6f;

// Within the leash of the foot's home as that will be in `ahead_s`, and at a height it can reach.
Point ReachableGoal(const Walker& walker, const ScaledBody& body, int leg, const Point& goal_m,
                    float ahead_s) {
  const Place root = PlaceIn(walker.travel, ahead_s);
  const Vec3 home = HomeOf(walker, body, leg, MotionIn(walker.travel, ahead_s));
  const Point home_m = Moved(root.position_m, Heading(root.yaw_rad).ToWorld(home));
  const GroundPlane ground = GroundUnderBody(walker);
  const Vec3 out = Horizontal(Offset(home_m, goal_m));
  const float leash_m = kCommandLeashes * LeashOf(walker, body);
  Point near_m = out.norm() > leash_m ? Moved(home_m, out.normalized() * leash_m) : goal_m;
  const double level_m = ground.point_m.y() + ground.gradient.dot(Offset(ground.point_m, near_m));
  const double reach_m = kCommandHeightLegs * body.leg_m;
  near_m.y() = std::clamp(goal_m.y(), level_m - reach_m, level_m + reach_m);
  return near_m;
}

}  // namespace

void Order(Walker& walker, const CommandedStep& step) {
  const Quat rotation = step.rotation.normalized();
  const Vec3 forward = rotation * Vec3::UnitZ();
  walker.feet[step.leg].step_request.Edit().command = {
      .goal = {.point_m = step.position_m,
               .normal = rotation * Vec3::UnitY(),
               .yaw_rad = Atan2(forward.x(), forward.z()),
               .platform = step.platform,
               .footing = Footing::kConfirmed},
      .speed_mps = step.speed_mps};
}

float NextSwingS(const Walker& walker, const ScaledBody& body, int leg) {
  const Foot& foot = walker.feet[leg];
  const float usual_s = ReactiveSwingS(walker, body, leg);
  const std::optional<Command>& command = foot.step_request->command;
  if (!command || !command->speed_mps) return usual_s;
  const Point goal_m = ReachableGoal(walker, body, leg, command->goal.point_m, usual_s);
  return std::clamp(Offset(foot.hold.point_m, goal_m).norm() / *command->speed_mps,
                    kQuickestCommandBeats * body.beat_s, kSlowestCommandS);
}

void BeginCommand(Walker& walker, const ScaledBody& body, int leg) {
  Foot& foot = walker.feet[leg];
  if (!foot.step_request->command) return;
  foot.swing.commanded_s = NextSwingS(walker, body, leg);
  foot.next = foot.step_request->command->goal;
  foot.next.point_m = ReachableGoal(walker, body, leg, foot.next.point_m, foot.swing.commanded_s);
  foot.has_next = true;
}

}  // namespace footfall
