#include "core/reach/touch.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

// From the shoulder to the wall, in arms. A hand stays on a wall that it would not reach for.
struct Comfort {
  float nearest_arms;
  float farthest_arms;
  float least_facing;  // The cosine of the wall's angle to the body's side.
};
constexpr Comfort kToReach = {0.3f, 0.8f, 0.8f};
constexpr Comfort kToStay = {0.2f, 0.87f, 0.6f};

constexpr float kSteepestNormal = 0.4f;  // Of a wall: its upward part, either way.
constexpr float kLongestArms = 0.94f;    // The elbow never locks.
constexpr float kAheadArms = 0.3f;       // Of the wrist, from the probe's origin.
constexpr float kBelowArms = 0.2f;       // Of the wrist, from the shoulder.
constexpr float kUnheardArms = 2.5f;     // How far a hand slides from the last hit on trust.
constexpr float kFastestVigour = 0.8f;

constexpr float kProbePeriodS = 0.25f;
constexpr float kProbeSpacingArms = 0.5f;
constexpr float kProbeRadiusArms = 0.02f;

constexpr float kTrailBeats = 0.9f;
constexpr float kReachBeats = 0.75f;
constexpr float kSettleBeats = 0.25f;
constexpr float kReachOvershoot = 0.15f;  // A spring arrives only if it aims past its goal.

// One arm in one substep, in the root's frame.
struct Reacher {
  int index;
  ArmMetrics arm;
  const Travel& travel;
  const Substep& substep;
  Vec3 shoulder_m;
};

struct WallPlane {
  float DistanceTo(const Vec3& point) const { return normal.dot(point - point_m); }

  Vec3 point_m;
  Vec3 normal;
};

WallPlane PlaneOf(const Obstacle& wall, const Travel& travel) {
  return {travel.ToLocal(wall.point_m), travel.heading.ToLocal(wall.normal)};
}

bool IsUnhurried(const Walker& walker, const Substep& substep) {
  return !walker.airborne && !substep.held_inputs.airborne &&
         substep.held_inputs.glide == Glide::kNone && walker.pace.gait != Gait::kRun &&
         walker.pace.vigour.value < kFastestVigour;
}

bool IsComfortable(const Obstacle& wall, const Comfort& comfort, const Reacher& reacher) {
  if (!wall.known) return false;
  const WallPlane plane = PlaneOf(wall, reacher.travel);
  const ArmMetrics& arm = reacher.arm;
  const float away_arms = (plane.DistanceTo(reacher.shoulder_m) - arm.palm_m) / arm.length_m;
  const float behind_m =
      -(plane.point_m - reacher.shoulder_m).dot(reacher.travel.velocity_mps.value.normalized());
  return away_arms > comfort.nearest_arms && away_arms < comfort.farthest_arms &&
         -arm.side * plane.normal.x() > comfort.least_facing &&
         behind_m < kUnheardArms * arm.length_m;
}

// The spring's velocity is over the ground, so a jolt of the root does not reach the origin.
void TrailBehind(Spring<Vec3>& origin_m, const Vec3& moved_m, const Travel& travel,
                 const Substep& substep) {
  const ScaledBody& body = substep.body;
  const float trail_m = body.scale * body.unscaled->touch_trail_m;
  if (trail_m == 0) return;
  const Vec3& velocity = travel.velocity_mps.value;
  const float vigour = velocity.norm() * body.beat_s / body.froude_height_m;
  const Vec3 goal = velocity.normalized() * -trail_m * SmoothStep(vigour / 0.15f);
  const Vec3 moved = travel.heading.ToLocal(Horizontal(moved_m));
  origin_m.value -= moved;
  origin_m.Follow(goal, substep.Ease(kTrailBeats), moved / substep.dt_s);
}

// Where the wrist would like to be, but for the wall. The trunk's sway does not move it.
Vec3 WishOf(const Touch& touch, const Reacher& reacher) {
  const ArmMetrics& arm = reacher.arm;
  return touch.origin_m.value + Vec3(arm.shoulder_m.x(),
                                     reacher.shoulder_m.y() - kBelowArms * arm.length_m,
                                     arm.shoulder_m.z() + kAheadArms * arm.length_m);
}

// Aims at where the fingers will be when the answer comes, so that they leave before the wall does.
void FeelForWall(Touch& touch, const Reacher& reacher) {
  const Travel& travel = reacher.travel;
  const Substep& substep = reacher.substep;
  const ArmMetrics& arm = reacher.arm;
  const Vec3& velocity = travel.velocity_mps.value;
  const float probes_per_s =
      std::max(1 / kProbePeriodS, velocity.norm() / (kProbeSpacingArms * arm.length_m));
  touch.probe_in -= probes_per_s * substep.dt_s;
  if (touch.probe_in > 0) return;
  touch.probe_in = 1;

  const Vec3 wish = WishOf(touch, reacher);
  const Vec3 origin = touch.origin_m.value + Vec3(0, wish.y(), 0);
  const float lead_s =
      substep.prober.delay_s + 1 / probes_per_s + kSettleBeats * substep.body.beat_s;
  const Vec3 aim = wish + Vec3(arm.side * 0.6f * arm.length_m, 0, velocity.z() * lead_s);
  const Vec3 way = (aim - origin).normalized();
  const float out_m = std::abs(arm.shoulder_m.x()) + 1.5f * arm.length_m;
  touch.newest_probe =
      substep.Ask(Prober::kFirstArm + reacher.index,
                  {.origin_m = Moved(travel.place.position_m, travel.heading.ToWorld(origin)),
                   .direction = travel.heading.ToWorld(way),
                   .length_m = out_m / std::max(std::abs(way.x()), 0.3f),
                   .radius_m = kProbeRadiusArms * arm.length_m});
  if (touch.oldest_probe == 0) touch.oldest_probe = touch.newest_probe;
}

// The place nearest to the wish at which the palm is on the plane and the elbow is bent.
Vec3 WristOn(const WallPlane& plane, const Vec3& wish_m, const Reacher& reacher) {
  const ArmMetrics& arm = reacher.arm;
  const float away_m = plane.DistanceTo(reacher.shoulder_m) - arm.palm_m;
  const float room_m =
      std::sqrt(std::max(Square(kLongestArms * arm.length_m) - Square(away_m), 0.0f));
  const Vec3 along = Across(wish_m - reacher.shoulder_m, plane.normal);
  return reacher.shoulder_m - plane.normal * away_m +
         along.normalized() * SmoothMin(along.norm(), room_m, 0.3f * room_m);
}

// The fingers point up, and the more forward the farther ahead of the shoulder the hand is.
Quat FlatOn(const Vec3& normal, const Vec3& wrist_m, const Reacher& reacher) {
  const ArmMetrics& arm = reacher.arm;
  const float ahead_arms = (wrist_m.z() - arm.shoulder_m.z()) / arm.length_m;
  const Vec3 fingers = Across(Vec3(0, 1, 0.3f + ahead_arms), normal).normalized();
  Mat3 at_rest;
  at_rest << arm.fingers, arm.palm, arm.fingers.cross(arm.palm);
  Mat3 on_wall;
  on_wall << fingers, -normal, normal.cross(fingers);
  return Quat(Mat3(on_wall * at_rest.transpose())).normalized();
}

void LayPalm(Touch& touch, const Reacher& reacher) {
  const Travel& travel = reacher.travel;
  const Vec3 wish = WishOf(touch, reacher);
  const WallPlane plane = PlaneOf(touch.wall, travel);
  const Vec3 wrist = WristOn(plane, wish, reacher);
  if (touch.contact.known) {
    const WallPlane before = PlaneOf(touch.contact, travel);
    touch.shift_m.value += WristOn(before, wish, reacher) - wrist;
    touch.tilt.value += before.normal - plane.normal;
  }
  const Damping settle = reacher.substep.Ease(kSettleBeats);
  touch.shift_m.Follow(Vec3::Zero(), settle);
  touch.tilt.Follow(Vec3::Zero(), settle);

  touch.hand.wrist_m = wrist + touch.shift_m.value;
  touch.hand.rotation =
      FlatOn((plane.normal + touch.tilt.value).normalized(), touch.hand.wrist_m, reacher);
  touch.contact = touch.wall;
  touch.contact.point_m = Moved(travel.place.position_m,
                                travel.heading.ToWorld(wrist - plane.normal * reacher.arm.palm_m));
}

void Announce(EventType type, const Touch& touch, int arm, const Substep& substep) {
  substep.Emit({.type = type,
                .position_m = touch.contact.point_m,
                .normal = touch.contact.normal,
                .surface = touch.surface,
                .platform = touch.contact.platform,
                .arm = arm},
               0);
}

void LetGoOfWall(Touch& touch, int arm, const Substep& substep) {
  if (touch.state == Touch::State::kResting) Announce(EventType::kRelease, touch, arm, substep);
  touch.state = Touch::State::kLeaving;
  touch.contact = {};
  touch.shift_m = touch.tilt = {};
}

// A hand that leaves keeps its last place beside the body, and its weight fades.
void EaseHand(Touch& touch, int arm, const Substep& substep) {
  using enum Touch::State;
  if (touch.state == kFree || touch.state == kResting) return;
  const bool reaching = touch.state == kReaching;
  touch.reach.Follow(reaching ? 1 + kReachOvershoot : -kReachOvershoot, substep.Ease(kReachBeats));
  if (reaching && touch.reach.value >= 1) {
    touch.state = kResting;
    touch.reach = {1};
    Announce(EventType::kTouch, touch, arm, substep);
  } else if (!reaching && touch.reach.value <= 0) {
    touch.state = kFree;
    touch.reach = {};
  }
  touch.hand.weight = SmoothStep(touch.reach.value);
}

}  // namespace

void Touch::ApplySample(const Sample& sample) {
  if (sample.probe < oldest_probe || sample.probe > newest_probe) return;
  oldest_probe = sample.probe + 1;
  wall = {};
  if (sample.contact != Contact::kHit || std::abs(sample.normal.y()) > kSteepestNormal) return;
  wall = {true, sample.point_m, sample.normal, sample.platform};
  surface = sample.surface;
}

void Touch::Feel(int arm, const Walker& walker, const Vec3& moved_m, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Travel& travel = walker.travel;
  const bool willing = enabled && body.unscaled->upright && IsUnhurried(walker, substep);
  if (substep.cut || (!willing && state == State::kFree)) {
    if (newest_probe == 0) return;
    LetGoOfWall(*this, arm, substep);
    *this = {.enabled = enabled};
    return;
  }
  if (newest_probe == 0) origin_m.velocity = travel.velocity_mps.value;
  TrailBehind(origin_m, moved_m, travel, substep);

  const TrunkPose trunk = PoseTrunk(walker, body);
  const Reacher reacher = {
      arm, body.arm(arm), travel, substep,
      trunk.hips_m + trunk.rotation * (body.arm(arm).shoulder_m - body.hips_m)};
  if (willing) FeelForWall(*this, reacher);
  if (state == State::kFree && IsComfortable(wall, kToReach, reacher)) state = State::kReaching;
  if (state == State::kReaching || state == State::kResting) {
    if (willing && IsComfortable(wall, kToStay, reacher)) {
      LayPalm(*this, reacher);
    } else {
      LetGoOfWall(*this, arm, substep);
    }
  }
  EaseHand(*this, arm, substep);
}

}  // namespace footfall
