#include "core/simulation/moves/posture_goals.h"

#include <cmath>

#include "core/math/easing.h"
#include "core/math/lengths.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

struct PostureGoalTuning {
  float straightest = 0.97f;  // Of a foreleg that props up a sitting body.
  float knee_splay_rad = 0.25f;
  float elbow_splay_rad = 0.5f;  // Lower lets the uphill one fold inwards.
  float mouth_shift_legs = 0.08f;
  float gathering_lean_rad = 0.55f;  // Of a person.
  float arm_swing_rad = 1;
  float rearing = 0.6f;  // Of the angle at which four legs take off.
  float reach_legs = 0.33f;
  float reach_clearance_legs = 0.04f;
};
constexpr PostureGoalTuning kGoals;

void AddTo(Row3& rows, int lane, const Vec3& more) {
  rows.Set(lane, Plain(Vec3(ToEigen(rows.Get(lane)) + more)));
}

void TurnBy(Row4& rows, int lane, const Quat& turn) {
  rows.Set(lane, Plain(turn * ToEigen(rows.Get(lane))));
}

void AddBends(const TrunkShape& shape, int lane, Goals& goals) {
  AddTo(goals.spine_bend, lane, shape.spine_rad);
  AddTo(goals.neck_bend, lane, shape.neck_rad);
  AddTo(goals.tail_base_bend, lane, shape.tail_rad);
  AddTo(goals.tail_tip_bend, lane, {0, shape.tail_rad.y(), 0});
  goals.arm_raise_rad[lane] += shape.arm_raise_rad;
  goals.arm_spread_rad[lane] += shape.arm_spread_rad;
  goals.elbow_flex_rad[lane] += shape.elbow_rad;
}

// A sitting body leans on its forelegs, wherever the ground has let those stand.
void LowerFrontToReach(const Creature& creature, const Goals& goals, int lane, TrunkPose& trunk) {
  const ScaledBody& body = creature.body;
  if (body.wheelbase_m == 0 || body.unscaled->extent > 0.5f) return;
  float over_m = 0;
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    const LegMetrics& limb = body.unscaled->legs[leg];
    if (limb.frontness <= 0.5f) continue;
    const Vec3 hip_m = trunk.hips_m + trunk.rotation * (limb.hip_m * body.scale - body.hips_m);
    const Vec3 span_m = hip_m - ToEigen(goals.legs[leg].ankle.Get(lane)) * body.scale;
    const float reach_m = kGoals.straightest * limb.length_m * body.scale;
    const float out_m = Min(Horizontal(span_m).norm(), 0.7f * reach_m);
    over_m =
        SmoothMax(over_m, span_m.y() - std::sqrt(Square(reach_m) - Square(out_m)), 0.01f * reach_m);
  }
  const Vec3 half_m = trunk.rotation * Vec3(0, 0, body.wheelbase_m / 2);
  const Quat turn = Pitch(Min(over_m / (2 * Max(half_m.z(), 0.25f * body.wheelbase_m)), 0.6f));
  trunk = {trunk.hips_m - half_m + turn * half_m, turn * trunk.rotation};
}

// Knees and elbows fold outwards, past the trunk, and a foot in the air keeps to its way.
void SplayLegs(const Creature& creature, float share, int lane, Goals& goals) {
  const BodyMetrics& body = *creature.body.unscaled;
  const Quat slope =
      Mix(Quat::Identity(), ShortestArc(Vec3::UnitY(), creature.resting->ground.normal()), share);
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const bool forwards = creature.rig->anatomy->pose_rig.legs[leg].limb.pole.z >= 0;
    const float splay_rad = forwards ? kGoals.knee_splay_rad : -kGoals.elbow_splay_rad;
    const float out_rad = splay_rad * body.legs[leg].side * (1 - body.extent);
    TurnBy(goals.legs[leg].facing, lane, slope * SmallTurn({0, out_rad * share, 0}));
    goals.legs[leg].freedom[lane] *= Square(1 - share);
  }
}

// A fallen body's feet lie where it stood, and roll over with it.
void LayFeet(const Creature& creature, const RestingTrunk& trunk, int lane, Goals& goals) {
  const ScaledBody& body = creature.body;
  const RestingGround& ground = creature.resting->ground;
  const float share = SmoothStep(creature.resting->fallen());
  const float face_down = Saturate(-(trunk.fall * Vec3::UnitZ()).y());
  const Quat roll = Pitch(Square(face_down) * Radians(70)) * trunk.fall;
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    const LegMetrics limb = body.leg(leg);
    LegGoals& rows = goals.legs[leg];
    const Quat foot = Mix(ToEigen(rows.foot.Get(lane)),
                          ShortestArc(Vec3::UnitY(), ground.normal()) * roll, share);
    float height_m = limb.sole.ankle_m.y();
    for (const Vec3& corner_m : {limb.sole.heel_m, limb.sole.toe_m}) {
      height_m = Max(height_m, (foot * (limb.sole.ankle_m - corner_m)).dot(ground.normal()) +
                                   limb.sole.half_width_m *
                                       std::abs((foot * Vec3::UnitX()).dot(ground.normal())));
    }
    Vec3 lying_m = limb.standing_home_m + limb.sole.ankle_m;
    const Vec3 hip_m = trunk.pose.hips_m + trunk.pose.rotation * (limb.hip_m - body.hips_m);
    lying_m = hip_m + AtMost(lying_m - hip_m + Vec3(0, ground.HeightAt(lying_m), 0),
                             kGoals.straightest * limb.length_m);
    Vec3 ankle_m = Mix(Vec3(ToEigen(rows.ankle.Get(lane)) * body.scale), lying_m, share);
    ankle_m.y() = Mix(ankle_m.y(), Max(ankle_m.y(), ground.HeightAt(ankle_m) + height_m),
                      Saturate(4 * share));
    rows.ankle.Set(lane, creature.InSkeletonUnits(ankle_m));
    rows.toe.Set(lane, Plain(Mix(ToEigen(rows.toe.Get(lane)), foot, share)));
    rows.foot.Set(lane, Plain(foot));
    TurnBy(rows.facing, lane, trunk.fall);
    rows.taken[lane] = Max(rows.taken[lane], share);
  }
}

void WritePlane(const RestingGround& ground, float scale, int lane, PlaneRows& rows) {
  rows.normal.Set(lane, Plain(ground.normal()));
  rows.offset[lane] = ground.normal().y() * ground.plane.value.y() / scale;
}

}  // namespace

void WriteResting(const Creature& creature, int lane, Goals& goals) {
  const Resting& resting = *creature.resting;
  if (resting.share() == 0) return;
  RestingTrunk trunk = resting.Trunk(creature.body);
  if (trunk.fallen < 0.5f) LowerFrontToReach(creature, goals, lane, trunk.pose);
  const Quat straight = SmallTurn(trunk.shape.spine_rad * -creature.body.unscaled->spine_lever);
  const Vec3 hips = ToEigen(creature.InSkeletonUnits(trunk.pose.hips_m));
  goals.hips.Set(lane, Plain(Mix(ToEigen(goals.hips.Get(lane)), hips, trunk.share)));
  goals.body.Set(
      lane, Plain(Mix(ToEigen(goals.body.Get(lane)), trunk.pose.rotation * straight, trunk.share)));
  AddBends(trunk.shape, lane, goals);
  SplayLegs(creature, SmoothStep(0, 0.6f, resting.share()) * (1 - trunk.fallen), lane, goals);
  if (trunk.fallen > 0) LayFeet(creature, trunk, lane, goals);

  const float down = SmoothStep(0.7f, 1, resting.share());
  const float lying = 1 - Saturate((trunk.pose.rotation * Vec3::UnitY()).y());
  GroundContactRows& rows = goals.ground_contact.Use();
  WritePlane(resting.ground, creature.scale, lane, rows.ahead);
  WritePlane(resting.ground, creature.scale, lane, rows.behind);
  rows.rests[lane] = trunk.share;
  rows.settles[lane] = down;
  rows.limp_neck[lane] = resting.limp_neck() * down;
  rows.limp_arms[lane] = Square(lying) * down;
  // A person who lies back cannot aim their head as one who stands does.
  const float still = Max(rows.limp_neck[lane], SmoothStep(0.1f, 0.6f, lying));
  goals.gaze_off.Use()[lane] = still;
  for (Row3* shift : {&goals.head_shift, &goals.shoulder_shift}) {
    shift->Set(lane, Plain(Vec3(ToEigen(shift->Get(lane)) * (1 - trunk.share))));
  }
}

void WriteMouth(const Creature& creature, int lane, Goals& goals) {
  const MouthReach& mouth = *creature.mouth;
  const float stands =
      creature.rig->anatomy->backbone.empty() ? 1 - SmoothStep(creature.resting->share()) : 0;
  TrunkShape help;
  help.Add(mouth.Help(creature.body), stands);
  AddTo(goals.hips, lane, help.hips_m);
  TurnBy(goals.body, lane, Yaw(mouth.yaw_rad() * stands) * Pitch(help.pitch_rad));
  AddBends(help, lane, goals);
  if (creature.body.unscaled->upright && creature.resting->share() == 0) {
    RestingGround under;  // A person who bows low has their hands on it.
    under.Restart(creature.walker);
    WritePlane(under, creature.scale, lane, goals.ground_contact.Use().ahead);
  }

  const float weight = mouth.weight() * (1 - creature.resting->limp_neck());
  MouthRows& rows = goals.mouth.Use();
  rows.target.Set(lane, creature.InSkeletonUnits(mouth.place_m()));
  rows.weight[lane] = weight;
  rows.most_shift[lane] = kGoals.mouth_shift_legs * creature.body.unscaled->leg_m * stands;
  float& gaze_off = goals.gaze_off.Use()[lane];
  gaze_off = Max(gaze_off, weight);
}

void WriteLeap(const Creature& creature, int lane, Goals& goals) {
  const Leaping& leap = *creature.leap;
  const ScaledBody& body = creature.body;
  const BodyMetrics& metrics = *body.unscaled;
  const float depth = Saturate(leap.depth_m / (0.3f * body.froude_height_m));
  const float gathered = leap.Gathered(body) * (1 - leap.Pushed(body)) * depth;
  const float flown_beats = Max(leap.time_s - leap.times.takes_off_s, 0) / body.beat_s;
  const float flight_beats = (leap.times.lands_s - leap.times.takes_off_s) / body.beat_s;
  const float thrown =
      leap.Pushed(body) * depth * SmoothStep(Max(0.6f * flight_beats, 0.1f), 0, flown_beats);
  if (metrics.upright) {
    const float running = Saturate(creature.walker.pace.vigour.value);  // Its arms swing already.
    TurnBy(
        goals.body, lane,
        Pitch(kGoals.gathering_lean_rad * gathered + 0.5f * (kPi / 2 - leap.climb_rad) * thrown));
    goals.arm_raise_rad[lane] +=
        kGoals.arm_swing_rad * (1 - 0.7f * running) * (0.7f * thrown - gathered);
    goals.elbow_flex_rad[lane] *= 1 - 0.7f * gathered;
  } else {
    // It rears about its hind hips.
    const Quat turn =
        Pitch(-Min(kGoals.rearing * leap.climb_rad, 0.6f) * thrown * (1 - 0.5f * metrics.extent));
    const Vec3 half(0, 0, metrics.wheelbase_m / 2);
    AddTo(goals.hips, lane, turn * half - half);
    TurnBy(goals.body, lane, turn);
    goals.neck_bend.x[lane] += 0.4f * gathered;
    for (int leg = 0; leg < body.leg_count() && metrics.wheelbase_m > 0; ++leg) {
      const Vec3 arm(0, 0, metrics.legs[leg].frontness * metrics.wheelbase_m);
      if (metrics.legs[leg].frontness < 0.3f) continue;
      AddTo(goals.legs[leg].ankle, lane, (turn * arm - arm) * 1.2f);
      goals.legs[leg].freedom[lane] = Max(goals.legs[leg].freedom[lane], thrown);
    }
  }

  // Over the last of the way, the feet keep still above their footholds.
  const Travel& travel = creature.walker.travel;
  const Vec3 mark_m =
      AtMost(Horizontal(travel.ToLocal(leap.landing.point_m)), kGoals.reach_legs * body.leg_m);
  const Vec3 normal = travel.heading.ToLocal(leap.landing.normal);
  const Vec3 rise = Horizontal(normal) / -Max(normal.y(), 0.5f);
  const float reach = Saturate(leap.reach.value);
  if (metrics.wheelbase_m > 0) {
    TurnBy(goals.body, lane,
           Pitch(-Atan2(rise.z() - creature.walker.posture.tilt.value.z(), 1) * reach));
  }
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    const Foot& foot = creature.walker.feet[leg];
    const float share =
        foot.planted() ? 0 : reach * (foot.loose() ? 1 : 1 - SmoothStep(foot.swing.progress));
    const float ground_m =
        rise.dot(metrics.legs[leg].standing_home_m) + kGoals.reach_clearance_legs * metrics.leg_m;
    AddTo(goals.legs[leg].ankle, lane, (mark_m / body.scale + Vec3(0, ground_m, 0)) * share);
    for (Row4* part : {&goals.legs[leg].foot, &goals.legs[leg].toe}) {
      TurnBy(*part, lane, Mix(Quat::Identity(), ShortestArc(Vec3::UnitY(), normal), share));
    }
  }
}

}  // namespace footfall
