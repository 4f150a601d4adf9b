// How a foot rolls from heel to toe.
#include "core/locomotion/lanes/feet.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// A roll, for any foot and for one that goes from heel to toe as a person's does.
struct ByFoot {
  float Of(const LegMetrics& limb) const { return any + (persons - any) * limb.heel_to_toe; }

  float any;
  float persons;
};

struct RollTuning {
  ByFoot push_off_rad = {Radians(52), Radians(62)};
  ByFoot full_push_off_legs = {0.7f, 0.78f};  // How far behind the foot is by then.
  float push_off_legs = 0.22f;                // The most that it raises the ankle of a long foot.
  float sideways_dip_legs = 0.04f;  // Of skin that wholly follows a shin which leans to one side.
  float most_holding_rad = Radians(25);  // That keeps such skin up.
  ByFoot heel_strike_rad = {Radians(17), Radians(20)};
  ByFoot toe_strike_rad = {Radians(18), Radians(26)};  // On the way down a step.
  float strike_stances = 0.24f;                        // How long a foot takes to come down flat.
  float knee_follows_foot = 0.6f;  // The share of a foot's yaw that its leg takes.
};
constexpr RollTuning kRoll;

// The share of a roll that each pivot takes. In the air they hand over gradually, and the toes
// straighten.
struct Pivoting {
  HWY_INLINE Pivoting(const Sole& sole, Float roll_rad, Float freedom) {
    const Float forward = SmoothMax(roll_rad, 0, 0.4f * freedom);
    ball_rad = Max(SmoothMin(forward, sole.toe_break_rad, 0.4f * freedom), 0) *
               (1 - sole.toe_straightening * freedom);
    toe_rad = forward - ball_rad;
    heel_rad = roll_rad - forward;
  }

  HWY_INLINE Vec3 Ankle(const Sole& sole) const {
    Vec3 ankle = Splat(sole.ankle_m);
    const auto roll_about = [&](const footfall::Vec3& pivot, Float radians) {
      const Mask rolls = Abs(radians) > 0;
      if (!Any(rolls)) return;
      ankle = Select(rolls, Splat(pivot) + Pitched(ankle - Splat(pivot), SinCos(radians)), ankle);
    };
    roll_about(sole.ball_m, ball_rad);
    roll_about(sole.toe_m, toe_rad);
    roll_about(sole.heel_m, heel_rad);
    return ankle;
  }

  Float heel_rad;
  Float ball_rad;
  Float toe_rad;
};

// `turn` after a pitch, without the products that are zero.
HWY_INLINE Quat AfterPitch(const Quat& turn, Float radians) {
  const auto [sin, cos] = SinCos(radians * 0.5f);
  const Vec3& v = turn.v;
  return {{v.x * cos + turn.w * sin, v.y * cos + v.z * sin, v.z * cos - v.y * sin},
          turn.w * cos - v.x * sin};
}

// Nothing bears a toe that hangs over an edge, and a riser may be just ahead of any other.
Float MaxToeRoll(const LegMetrics& limb, const LaneFoothold& hold) {
  const Sole& sole = limb.sole;
  const float lever_m = std::max(sole.ball_m.z() - sole.ankle_m.z(), 1e-3f * limb.length_m);
  const float most_rad =
      std::min(sole.max_toe_roll_rad, kRoll.push_off_legs * limb.length_m / lever_m);
  return Select(hold.toe_overhangs, 0,
                Min(most_rad, kRoll.push_off_rad.Of(limb) * Select(hold.among_steps, 0.56f, 1)));
}

// The heel rises as the body leaves a foot behind, and where its skin would otherwise sink.
Float PushOffRoll(const LaneWalker& walker, const LegMetrics& limb, const LaneFoothold& hold,
                  Float behind_legs) {
  const Sole& sole = limb.sole;
  const Float pushing = MaxToeRoll(limb, hold) *
                        SmoothStep(0.14f, kRoll.full_push_off_legs.Of(limb), behind_legs) *
                        Min(walker.gaits.curves.feet, 1);
  if (sole.heel_give == 0) return pushing;
  const Float leaning_back = -behind_legs - Dot(hold.gradient(), HeadingOf(hold.yaw_rad).forward());
  const float heel_m = std::max(sole.ankle_m.z() - sole.heel_m.z(), 0.0f);
  const Float dip_m = sole.heel_give *
                      (heel_m * 0.8f * SmoothStep(0, 0.7f, leaning_back) +
                       std::max(kRoll.sideways_dip_legs * limb.length_m, 0.4f * sole.half_width_m));
  // Skin that follows the shin rises only with the ankle.
  const float lever_m = sole.ball_m.z() - sole.heel_m.z() - sole.heel_give * heel_m;
  const Float holding = dip_m / std::max(lever_m, 0.05f * limb.length_m);
  const float most_rad = std::min(sole.max_toe_roll_rad, kRoll.most_holding_rad);
  return pushing + Select(hold.toe_overhangs, 0, Min(holding, most_rad));
}

}  // namespace

// It yaws, pitches and then banks, by half angles that are not yet of unit length.
FlatFoot::FlatFoot(const Placement& placement) : freedom_(Saturate(placement.freedom)) {
  const Quat yaw = Yaw(placement.yaw_rad);
  const Heading pointing = {{2 * yaw.v.y * yaw.w, 1 - 2 * Square(yaw.v.y)}};
  const Vec3 up = pointing.ToLocal(placement.normal);
  const Float upright = Sqrt(Square(up.y) + Square(up.z));
  const Quat tilt =
      PitchAfterBank({up.z, upright + up.y + 1e-9f}, {-up.x, Length(up) + upright + 1e-9f});
  frame_ = {yaw * Normalized(tilt), placement.point_m};
}

Vec3 FlatFoot::Ankle(const Sole& sole, Float scale, Float roll_rad) const {
  return frame_ * (Pivoting(sole, roll_rad, freedom_).Ankle(sole) * scale);
}

FootPose FlatFoot::Rolled(const Sole& sole, Float scale, Float roll_rad) const {
  const Pivoting roll(sole, roll_rad, freedom_);
  return {frame_ * (roll.Ankle(sole) * scale), AfterPitch(frame_.rotation, roll_rad),
          AfterPitch(frame_.rotation, roll_rad - roll.ball_rad)};
}

Float StrikeSeconds(const LaneWalker& walker) {
  return Max(kRoll.strike_stances * walker.pace.duty.value * walker.pace.cycle_s.value,
             0.3f * walker.beat_s);
}

Float StanceRoll(const LaneWalker& walker, const LaneFoot& foot, Float ahead_s) {
  const LegMetrics& limb = foot.limb;
  if (limb.kind == FootKind::kPoint) return 0;
  const Float speed = walker.motion().At(walker.Scaled(limb.moving_home_m)).z;
  const Float behind_m =
      Dot(foot.home_m - foot.hold.point_m, HeadingOf(foot.hold.yaw_rad).forward()) +
      speed * ahead_s;
  return Select(
      foot.put, 0,
      foot.strike_rad * (1 - SmoothStep((foot.stood_s + ahead_s) / StrikeSeconds(walker))) +
          PushOffRoll(walker, limb, foot.hold, behind_m / walker.Scaled(limb.length_m)));
}

void RollStance(const LaneWalker& walker, LaneFoot& foot, Float dt_s) {
  foot.stood_s = Select(foot.planted, foot.stood_s + dt_s, foot.stood_s);
  foot.strike_rad = Select(foot.stood_s > 2 * walker.beat_s, 0, foot.strike_rad);
  const Float roll_rad = StanceRoll(walker, foot, 0);
  foot.stance_roll_radps =
      Select(foot.planted, (roll_rad - foot.stance_roll_rad) / dt_s, foot.stance_roll_radps);
  foot.stance_roll_rad = Select(foot.planted, roll_rad, foot.stance_roll_rad);
}

Float LandingRoll(const LaneWalker& walker, const LaneFoot& foot, Float ahead_m) {
  const LegMetrics& limb = foot.limb;
  const LaneFoothold& next = foot.next;
  const Float per_leg = 1 / walker.Scaled(limb.length_m);
  const Float push_off = PushOffRoll(walker, limb, next, -ahead_m * per_leg);
  if (limb.kind != FootKind::kPlantigrade) return push_off;
  // A person jogs on the heels, and sprints on the toes.
  const Float sprint = SmoothStep(1.1f, 1.5f, walker.pace.vigour.value);
  const Float running = (1.1f - 0.5f * limb.heel_to_toe * (1 - sprint)) * walker.pace.bounce.value;
  const Float heel_rad =
      Min(limb.sole.max_heel_roll_rad,
          kRoll.heel_strike_rad.Of(limb) * walker.gaits.curves.feet * Saturate(1 - running));
  const Float on_heel = heel_rad * SmoothStep(0, 0.28f, ahead_m * per_leg);
  const Float on_toe = Min(MaxToeRoll(limb, next), kRoll.toe_strike_rad.Of(limb)) *
                       SmoothStep(0.05f, 0.2f, (foot.hold.point_m.y - next.point_m.y) * per_leg);
  return push_off + Select(next.among_steps, on_toe, Select(next.heel_overhangs, 0, -on_heel));
}

// An upright leg turns with its foot. A sprawled one swings about its hip, knee up.
Quat LegFacing(const BodyMetrics& body, Float scale, int leg, Float foot_yaw_rad,
               const Vec3& reach_m) {
  const Float upright = kRoll.knee_follows_foot * WrapAngle(foot_yaw_rad);
  if (body.extent == 0) return Yaw(upright);
  const LegMetrics& limb = body.legs[leg];
  const Vec3 rest =
      Horizontal(Splat(footfall::Vec3(limb.standing_home_m + limb.sole.ankle_m - limb.hip_m)));
  const Float swung =
      Atan2(Cross(rest, reach_m).y, Dot(rest, reach_m) + scale * Square(0.1f * limb.length_m));
  return Yaw(Mix(upright, swung, body.extent));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
