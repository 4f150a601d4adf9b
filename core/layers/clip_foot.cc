#include "core/layers/clip_foot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/locomotion/ground/profile.h"
#include "core/locomotion/queries.h"

namespace footfall {
namespace {

// Keyed feet wobble and scuff, so a foot lands when it is low and slow, but lifts only once it is
// clearly up or away. Speeds are shares of the body's, with a little more for a body that stands.
constexpr float kDownLegs = 0.03f;
constexpr float kUpLegs = 0.06f;
constexpr float kDownSpeed = 0.5f;
constexpr float kAwayLegs = 0.012f;
constexpr float kSwungLegs = 0.15f;
constexpr float kStandingLegsPerBeat = 0.1f;
constexpr float kShortestStateBeats = 0.2f;
constexpr float kPressLegsPerBeat = 0.2f;
constexpr float kPressGapsPerBeat = 3;

constexpr float kMaxSlipLegs = 0.35f;  // Past this, a locked foot steps back to its place.
constexpr float kShiftLegs = 0.2f;     // To keep off an edge.
constexpr float kCatchUpLift = 0.25f;  // For each unit of slip that a foot has to make up.
constexpr float kToeOffLegs = 1e-3f;   // The least by which it clears the ground as it leaves.
constexpr float kSpacingLegs = 0.12f;
constexpr float kReaimLegs = 0.02f;
constexpr float kUsualSwingBeats = 1.5f;
constexpr float kRecheckEveryS = 0.5f;
constexpr float kSettlingS = 0.02f;  // Of a foot that has landed beside its plan.

float HeightOn(const Foothold& hold, const Point& place_m, const Point& root_m) {
  return Offset(root_m, hold.point_m).y() + hold.gradient().dot(Offset(hold.point_m, place_m));
}

Foothold OnPlane(const ClipStride& stride, Point place_m) {
  const GroundPlane& plane = stride.plane;
  place_m.y() = plane.point_m.y() + plane.gradient.dot(Offset(plane.point_m, place_m));
  return {
      .point_m = place_m, .yaw_rad = stride.root.place.yaw_rad, .platform = stride.root.platform};
}

ProbeContext ProbeContextOf(const ClipStride& stride, const Substep& substep) {
  return {.substep = substep,
          .leg = Prober::kFirstClipLeg + stride.leg,
          .platform = stride.root.platform,
          .known_m = stride.plane.point_m,
          .gradient = stride.plane.gradient,
          .root_y_m = stride.root.place.position_m.y()};
}

// Ground that is missing, or far below, is no place for a clip's foot, which stays with the body.
std::optional<Foothold> FindGround(const GroundCache& ground_cache, const FootholdWish& wish,
                                   const ClipStride& stride, const ScaledBody& body) {
  const std::optional<Foothold> found =
      FindFoothold(ground_cache, wish, body.sole(stride.leg), body.leg_m);
  if (!found) return found;
  const Foothold plane = OnPlane(stride, wish.line.origin_m);
  const bool usable = found->footing != Footing::kNone &&
                      std::abs(found->point_m.y() - plane.point_m.y()) < 0.7 * body.leg_m;
  return usable ? *found : plane;
}

Point InWorld(const Travel& root, const Vec3& point_m) { return root.ToWorld(Horizontal(point_m)); }

Point InWorld(const Place& root, const Vec3& point_m) {
  return Moved(root.position_m, Heading(root.yaw_rad).ToWorld(Horizontal(point_m)));
}

}  // namespace

FootPose ClipFoot::Follow(const ClipStride& stride, const Substep& substep) {
  const ClipLeg& clip = stride.clip;
  const Travel& root = stride.root;
  if (!started || substep.cut) Start(stride, substep);
  if (const float carried_rad = stride.root_before.yaw_rad - yaw_rad;
      carried_rad != 0) {  // By a platform.
    for (Vec3* part : {&slip_m.value, &slip_m.velocity, &normal.value})
      *part = Heading(carried_rad).ToWorld(*part);
  }
  yaw_rad = root.place.yaw_rad;
  const Vec3 moved_m =
      Horizontal(Offset(InWorld(stride.root_before, clip.LowestWith(sole_before, toe_before)),
                        InWorld(root, clip.LowestWith(clip.sole, clip.toe))));
  if (!down)
    impact_mps = std::max(0.8f * impact_mps, (height_before_m - clip.height_m) / substep.dt_s);
  ground_m.value -= root.rise_m;
  ground_cache.Advance(ProbeContextOf(stride, substep));

  const bool was_down = down;
  stride.plan != nullptr ? FollowPlan(stride, moved_m, substep)
                         : LiftOrLand(stride, moved_m, substep);
  if (down && was_down && stride.locks) {
    slip_m = {slip_m.value - moved_m, -moved_m / substep.dt_s};
  } else if (down && !stride.locks) {
    slip_m.Follow(Vec3::Zero(), substep.Ease(0.3f));
  }
  const Point place_m = Moved(InWorld(root, clip.middle_m), slip_m.value);
  down ? Stand(stride, place_m, substep) : Swing(stride, place_m, substep);
  sole_before = clip.sole;
  toe_before = clip.toe;
  height_before_m = clip.height_m;

  const Quat tilt = ShortestArc(Vec3::UnitY(), root.heading.ToLocal(normal.value).normalized());
  const Vec3 floor_m = Horizontal(clip.middle_m);
  const Vec3 ankle_m = floor_m + tilt * (clip.foot.offset - floor_m);
  return {ankle_m + root.heading.ToLocal(slip_m.value) + Vec3(0, ground_m.value, 0),
          tilt * clip.foot.turn, tilt * clip.toe.turn};
}

void ClipFoot::Start(const ClipStride& stride, const Substep& substep) {
  const ClipLeg& clip = stride.clip;
  started = true;
  planted = down = clip.height_m < kDownLegs * substep.body.leg_m && !stride.airborne;
  swung = true;
  yaw_rad = stride.root_before.yaw_rad;
  sole_before = clip.sole;
  toe_before = clip.toe;
  height_before_m = clip.height_m;
  escape_m = 0;
  hold = OnPlane(stride, InWorld(stride.root, clip.middle_m));
  ground_cache.Clear();
  slip_m = {};
  ground_m = {HeightOn(hold, hold.point_m, stride.root.place.position_m) + stride.root.rise_m};
  normal = {hold.normal};
  since_s = 0;
  swing_s = kUsualSwingBeats * substep.body.beat_s;
  landing_m = clip.middle_m;
}

void ClipFoot::LiftOrLand(const ClipStride& stride, const Vec3& moved_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const ClipLeg& clip = stride.clip;
  const Vec3 body_mps = stride.root.heading.ToWorld(stride.root.motion().At(clip.middle_m));
  const float pace_m =
      (body_mps.norm() + kStandingLegsPerBeat * body.leg_m / body.beat_s) * substep.dt_s;
  // A foot that the clip moves back too fast is still on the ground.
  const float gone_m =
      (moved_m - body_mps.normalized() * std::min(moved_m.dot(body_mps.normalized()), 0.0f)).norm();
  const bool up = clip.height_m > kUpLegs * body.leg_m || stride.airborne;
  const float rise_m = clip.height_m > 0 ? std::max(clip.height_m - height_before_m, 0.0f) : 0;
  escape_m = down ? std::max(escape_m + gone_m + rise_m - pace_m, 0.0f) : 0;
  since_s += substep.dt_s;
  const bool timed = stride.stage != StepStage::kUnknown;
  const bool amid = stride.stage == StepStage::kMidStance && !stride.airborne;
  const bool swings = stride.stage == StepStage::kSwing;
  swung = swung || swings ||
          (!timed && (up || since_s > swing_s ||
                      Horizontal(clip.middle_m - left_from_m).norm() > kSwungLegs * body.leg_m));
  if (since_s < kShortestStateBeats * body.beat_s) return;

  const float slip_legs = Horizontal(slip_m.value).norm() / body.leg_m;
  const bool leaves = up || (stretched && rise_m > 0) || escape_m > kAwayLegs * body.leg_m;
  // With its stance still to come, a foot that sweeps back too fast can wait.
  const bool arrives = !up && clip.height_m < kDownLegs * body.leg_m &&
                       gone_m < kDownSpeed * pace_m &&
                       (!timed || moved_m.norm() < kDownSpeed * pace_m);
  // Early in a known stance, it is only settling.
  const bool settles = timed && !swings && !stride.airborne && !has_stood;
  has_stood = down && (has_stood || amid || !timed);
  if (down && (slip_legs > kMaxSlipLegs || (leaves && !amid && !settles))) {
    Lift(stride, moved_m, substep);
  } else if (!down && swung && !swings && (arrives || amid) && slip_legs < 0.7f * kMaxSlipLegs) {
    Land(stride, substep);
  }
}

void ClipFoot::FollowPlan(const ClipStride& stride, const Vec3& moved_m, const Substep& substep) {
  const ClipFootPlan& plan = *stride.plan;
  if (down && !plan.down) Lift(stride, moved_m, substep);
  if (!down && plan.down) {
    Land(stride, substep);
    astray_m = Horizontal(Offset(hold.point_m, plan.hold.point_m));
  }
  if (!down || !stride.locks) astray_m.setZero();
  const Vec3 settled_m = astray_m * (1 - Decay(substep.dt_s / kSettlingS));
  slip_m.value += settled_m;
  astray_m -= settled_m;
  hold = plan.hold;
  since_s = Max(static_cast<float>(substep.end_s - plan.since_s), 0);
  swing_s = plan.swing_s;
  clearance_m = plan.clearance_m;
}

void ClipFoot::Lift(const ClipStride& stride, const Vec3& moved_m, const Substep& substep) {
  down = planted = swung = false;
  left_from_m = stride.clip.middle_m;
  if (stride.locks) {  // What pressed it down dies away with the rest of its slip.
    slip_m.value.y() = -height_before_m;
    slip_m.velocity = -moved_m / substep.dt_s + Vec3(0, ground_m.velocity, 0);
    ground_m = {ground_m.value + height_before_m};
  }
  hold.shift_m = impact_mps = since_s = 0;
}

void ClipFoot::Land(const ClipStride& stride, const Substep& substep) {
  down = true;
  swing_s = std::min(since_s, 4 * kUsualSwingBeats * substep.body.beat_s);
  since_s = recheck_in_s = 0;
  landing_m = stride.clip.middle_m;
  ground_m.value += std::exchange(slip_m.value.y(), 0);
  slip_m.velocity.y() = 0;
  const Point place_m = Moved(InWorld(stride.root, landing_m), slip_m.value);
  const Point& root_m = stride.root.place.position_m;
  hold.point_m = {place_m.x(), root_m.y() + HeightOn(hold, place_m, root_m), place_m.z()};
  ground_cache.Restart(place_m, 0.5f * substep.body.leg_m);
}

// A locked foot has its lowest point brought to the ground, at `height_m`, and kept there.
void ClipFoot::Press(const ClipStride& stride, float height_m, const Substep& substep) {
  const float gap_m = ground_m.value + height_before_m - height_m;
  const float most_m =
      (kPressLegsPerBeat * substep.body.leg_m + kPressGapsPerBeat * std::abs(gap_m)) *
      substep.dt_s / substep.body.beat_s;
  const float left_m = gap_m - std::clamp(gap_m, -most_m, most_m);
  const float pressed_m = height_m + left_m - stride.clip.height_m;
  ground_m = {pressed_m, (pressed_m - ground_m.value) / substep.dt_s};
  planted = planted || left_m == 0;
}

void ClipFoot::LookUnder(const ClipStride& stride, const Point& place_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Sole sole = body.sole(stride.leg);
  const ProbeContext probing = ProbeContextOf(stride, substep);
  // A locked foot that rolls is still on the ground where it landed.
  const Point& at_m = stride.locks ? hold.point_m : place_m;
  const FootholdWish wish = {{at_m, stride.root.heading.forward()}, stride.root.place.yaw_rad};
  recheck_in_s -= substep.dt_s;
  const bool dragged = Horizontal(Offset(hold.point_m, at_m)).norm() > kSpacingLegs * body.leg_m;
  const bool due = recheck_in_s <= 0 || dragged;
  if (due) {
    if (since_s > 0) ground_cache.Recheck(probing);
    ground_cache.Cover(wish.line, -sole.back_m, sole.front_m, kSpacingLegs * body.leg_m, probing);
    recheck_in_s = kRecheckEveryS;
  }
  if (ground_cache.TakeNews() || due)
    hold = FindGround(ground_cache, wish, stride, body).value_or(hold);
}

void ClipFoot::Stand(const ClipStride& stride, const Point& place_m, const Substep& substep) {
  if (stride.plan == nullptr) LookUnder(stride, place_m, substep);
  const Damping settling = substep.Ease(0.08f);
  const float height_m = HeightOn(hold, place_m, stride.root.place.position_m);
  normal.Follow(hold.normal, settling);
  if (stride.locks) return Press(stride, height_m, substep);
  ground_m.Follow(height_m, settling);
  planted = true;
}

// Finds where the foot will land. Returns how high above the root the highest ground is that it has
// still to cross.
float ClipFoot::LookAhead(const ClipStride& stride, const Point& place_m, const Point& aim_m,
                          const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Sole sole = body.sole(stride.leg);
  const Travel& root = stride.root;
  const float progress = Saturate(since_s / swing_s);
  const Vec3 forward = root.heading.forward();
  const float behind_m = Horizontal(Offset(place_m, aim_m)).dot(forward);
  const float shift_m = stride.locks ? kShiftLegs * body.leg_m : 0;
  const FootholdWish wish = {{OnPlane(stride, aim_m).point_m, forward},
                             root.place.yaw_rad,
                             shift_m,
                             hold.shift_m,
                             progress};
  const Vec3 strayed_m = Horizontal(Offset(hold.point_m, aim_m)) + forward * hold.shift_m;
  const bool reaims = Max(strayed_m.norm() / body.leg_m,
                          std::abs(WrapAngle(wish.yaw_rad - hold.yaw_rad)) / 4) > kReaimLegs;
  if (ground_cache.TakeNews() || reaims || since_s == 0 || hold.footing != Footing::kConfirmed ||
      stride.airborne) {
    ground_cache.Cover(wish.line, std::min(-behind_m, -shift_m) - sole.back_m,
                       std::max(-behind_m, shift_m) + sole.front_m, kSpacingLegs * body.leg_m,
                       ProbeContextOf(stride, substep));
    const Foothold plane = OnPlane(stride, aim_m);
    hold = stride.airborne
               ? plane
               : FindGround(ground_cache, wish, stride, body).value_or(since_s > 0 ? hold : plane);
  }

  const float from_m = std::min(-behind_m, hold.shift_m) - sole.back_m;
  const float to_m = std::max(-behind_m, hold.shift_m) + sole.front_m;
  const Profile profile(ground_cache, wish.line, from_m, to_m, body.leg_m);
  const Vec3 gradient =
      Mix(stride.plane.gradient, hold.gradient(), profile.smooth() ? 1 : SmoothStep(progress));
  return Offset(root.place.position_m, wish.line.origin_m).y() +
         profile.Clearing(from_m, to_m, -behind_m, gradient.dot(forward));
}

void ClipFoot::Swing(const ClipStride& stride, const Point& place_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Travel& root = stride.root;
  const float progress = Saturate(since_s / swing_s);
  const Point aim_m = progress < 1 ? InWorld(PlaceIn(root, swing_s - since_s), landing_m)
                                   : InWorld(root, stride.clip.middle_m);
  const Vec3 way = Horizontal(Offset(place_m, aim_m));
  const Vec3 forward = root.heading.forward();
  float clear_m = stride.plan == nullptr ? LookAhead(stride, place_m, aim_m, substep) : 0;
  const float landing_height_m = HeightOn(hold, place_m, root.place.position_m);
  if (stride.plan != nullptr) clear_m = landing_height_m + clearance_m;
  if (!std::isfinite(clear_m) || stride.airborne) clear_m = landing_height_m;
  clearance_m = clear_m - landing_height_m;
  const float goal_m = Mix(clear_m, landing_height_m, SmoothStep(0.7f, 0.95f, progress));
  const Damping quickly(0.07f * swing_s, substep.dt_s);
  ground_m.Follow(goal_m, quickly,
                  hold.gradient().dot(way) / std::max(swing_s - since_s, 0.3f * swing_s));
  normal.Follow(hold.normal, {0.2f * swing_s, substep.dt_s});
  slip_m.Follow(forward * hold.shift_m, {0.2f * swing_s, substep.dt_s});
  if (!stride.locks) return;
  const float astray_m = Horizontal(slip_m.value - forward * hold.shift_m).norm();
  const float hop_m = kCatchUpLift * astray_m * SmoothStep(since_s / (0.25f * swing_s)) +
                      kToeOffLegs * body.leg_m * (1 - SmoothStep(2 * progress));
  slip_m.value.y() = std::max(slip_m.value.y(), hop_m - stride.clip.height_m);
}

}  // namespace footfall
