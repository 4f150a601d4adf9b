#include "core/postures/mouth_reach.h"

#include <cmath>
#include <limits>

#include "core/math/lengths.h"

namespace footfall {
namespace {

struct MouthReachTuning {
  float reaching_beats = 1.5f;
  float moving_beats = 0.6f;  // Of a target that changes.
  float overshoot = 0.05f;    // So that it gets all the way.
  float lean_legs = 0.22f;    // Higher pulls the feet off the ground.
  float person_lean_legs = 0.12f;
  float most_yaw_rad = 0.3f;
  float yaw_share = 0.4f;
  float nearest_share = 0.75f;  // Of the neck's reach. For anything nearer the body draws back.
  float tightest_share = 0.6f;
  float hindmost_share = 0.1f;
  float effort = 0.12f;  // Of a whole bow, as a miss in legs. Higher leans and bows less.
  float replan_legs = 0.02f;
  int bows = 16;  // That are tried.
};
constexpr MouthReachTuning kReach;

TrunkShape BowOf(float bow, const PostureShapes& shapes) {
  TrunkShape shape;
  shape.Add(bow > 0 ? shapes.bow : shapes.stretch, std::abs(bow));
  return shape;
}

// A bent spine is taken to turn the neck's base half as far as the body would.
Vec3 NeckIn(const TrunkShape& shape, const BodyMetrics& body) {
  return body.hips_m + shape.hips_m +
         Pitch(shape.pitch_rad + shape.spine_rad.x() / 2) * (body.postures->neck_m - body.hips_m);
}

// The level move that brings the neck's base as near to the target as it likes to be.
Vec3 LeanFor(const Vec3& way_m, const BodyMetrics& body) {
  const float reach_m = body.postures->neck_reach_m;
  const auto level = [&](float span_m) {
    return std::sqrt(Max(Square(span_m) - Square(way_m.y()), 0));
  };
  const float now_m = Horizontal(way_m).norm();
  const float nearest_m = level((body.upright ? 1 : kReach.nearest_share) * reach_m);
  const Vec3 lean_m =
      way_m.z() < 0 ? Vec3(Horizontal(way_m) - Vec3(0, 0, nearest_m))
                    : Unit(Horizontal(way_m)) * (now_m - Clamped(now_m, nearest_m, level(reach_m)));
  return AtMost(lean_m, (body.upright ? kReach.person_lean_legs : kReach.lean_legs) * body.leg_m);
}

// A head that went for a target behind its neck, or too near it, would be inside the body.
Vec3 OutOfTheBody(Vec3 target_m, const ScaledBody& body) {
  const Vec3 neck_m = body.unscaled->postures->neck_m * body.scale;
  const float reach_m = body.unscaled->postures->neck_reach_m * body.scale;
  target_m.z() = Max(target_m.z(), neck_m.z() + kReach.hindmost_share * reach_m);
  const Vec3 way_m = target_m - neck_m;
  return neck_m + Unit(way_m) * Max(way_m.norm(), kReach.tightest_share * reach_m);
}

// In legs.
float CostOfBow(float bow, const Vec3& target_m, const BodyMetrics& body) {
  const TrunkShape shape = BowOf(bow, *body.postures);
  const Vec3 way_m = target_m - NeckIn(shape, body);
  const Vec3 lean_m = LeanFor(way_m, body);
  const float miss_m = Max((way_m - lean_m).norm() - body.postures->neck_reach_m, 0);
  return (4 * miss_m + 0.4f * lean_m.norm()) / body.leg_m + kReach.effort * std::abs(bow);
}

// The best of an even spread, and then of ever finer ones about that.
float BestBow(const Vec3& target_m, const BodyMetrics& body) {
  float best = 0;
  float least = std::numeric_limits<float>::max();
  const auto consider = [&](float bow) {
    const float cost = CostOfBow(bow, target_m, body);
    if (cost < least) least = cost, best = bow;
  };
  float step = 2 / static_cast<float>(kReach.bows);
  for (int i = 0; i <= kReach.bows; ++i) consider(static_cast<float>(i) * step - 1);
  for (int halving = 0; halving < 4; ++halving) {
    step /= 2;
    for (const float bow : {best - step, best + step}) consider(Clamped(bow, -1, 1));
  }
  return best;
}

}  // namespace

bool MouthReach::Advance(const BodyFrame& frame, const Walker& walker, const Substep& substep) {
  if (target_m) {
    const ScaledBody& body = substep.body;
    Vec3 place_m = AtMost(frame.ToLocal(*target_m), 4 * (body.leg_m + body.head_m.norm()));
    if (!walker.feet.empty()) place_m = OutOfTheBody(place_m, body);
    Aim(place_m, substep.cut || weight_.value == 0, walker, substep);
  }
  weight_.Follow(target_m ? 1 + kReach.overshoot : -kReach.overshoot,
                 substep.Ease(kReach.reaching_beats));
  if (substep.cut) weight_ = {target_m ? 1.0f : 0.0f};
  if (weight_.value <= 0 || weight_.value >= 1) weight_ = {Saturate(weight_.value)};
  return target_m || weight_.value > 0;
}

void MouthReach::Aim(const Vec3& place_m, bool at_once, const Walker& walker,
                     const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Damping damping = substep.Ease(kReach.moving_beats);
  const auto follow = [&](auto& spring, const auto& goal) {
    spring.Follow(goal, damping);
    if (at_once) spring = {goal};
  };
  // It is told how the target passes, so that it does not lag one as it walks.
  place_m_.Follow(place_m, damping, -walker.travel.motion().At(place_m));
  if (at_once) place_m_ = {place_m};
  if (walker.feet.empty()) return;

  // The trunk lies along the ground, so it is helped as if that were level.
  const TrunkPosture& posture = walker.posture;
  Vec3 level_m = place_m;
  level_m.y() -= posture.level_m.value - posture.crouch_m.value + posture.tilt.value.dot(place_m);
  const float yaw_rad =
      SoftLimit(kReach.yaw_share * Atan2(level_m.x(), std::abs(level_m.z())), kReach.most_yaw_rad);
  level_m = Heading(yaw_rad).ToLocal(level_m) / body.scale;
  if (at_once || (level_m - planned_for_m_).norm() > kReach.replan_legs * body.unscaled->leg_m) {
    planned_for_m_ = level_m;
    planned_bow_ = BestBow(level_m, *body.unscaled);
  }
  const Vec3 neck_m = NeckIn(BowOf(planned_bow_, *body.unscaled->postures), *body.unscaled);
  follow(bow_, planned_bow_);
  follow(lean_m_, Heading(yaw_rad).ToWorld(LeanFor(level_m - neck_m, *body.unscaled)));
  follow(yaw_rad_, yaw_rad);
}

TrunkShape MouthReach::Help(const ScaledBody& body) const {
  TrunkShape shape = BowOf(Clamped(bow_.value, -1, 1) * weight(), *body.unscaled->postures);
  shape.hips_m += lean_m_.value * weight();
  return shape;
}

}  // namespace footfall
