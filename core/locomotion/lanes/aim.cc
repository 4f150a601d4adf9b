// Where the gait wants a foot to land, and whether its plan still leads there.
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct AimTuning {
  float uphill_shift = 0.3f;
  // A planted foot this near to where it would step is left alone.
  float content_legs = 0.06f;
  float content_rad = Radians(9);
  float replan_legs = 0.02f;         // Lower plans more often. Higher lands farther from the aim.
  float rough_replan_legs = 0.003f;  // Among steps, where so little may mean another tread.
  // A body that accelerates less than this changes its aims slowly, and checks them this seldom.
  float steady_mps2 = 0.06f * kGravityMps2;
  float steady_rad_per_square_beat = 0.06f;
  float reaim_beats = 0.17f;
};
constexpr AimTuning kAim;

// Keeps an aim, in the frame of the root at the landing, on its own side of a neighbour's foot.
HWY_INLINE Vec3 ClearOf(const LaneWalker& walker, const LegMetrics& limb, const LaneFoot& other,
                        const StepTiming& timing, const PredictedMove& landing,
                        const Heading& facing, const Vec3& aim) {
  const bool paired = other.leg == limb.partner;
  const footfall::Vec3 apart = limb.standing_home_m - other.limb.standing_home_m;
  const footfall::Vec3 away = paired ? footfall::Vec3(limb.side, 0, 0) : Unit(apart);
  const float gap_m = std::min(2 * limb.sole.half_width_m + (paired ? 0.03f : 0.1f) * limb.length_m,
                               apart.dot(away));
  const Vec3 taken = facing.ToLocal(other.hold.point_m - landing.moved_m);
  const Float short_m = walker.Scaled(gap_m) - Dot(aim - taken, Splat(away));
  Mask in_the_way = other.planted & (short_m > 0);
  if (paired) in_the_way = in_the_way & (walker.pace.duty.value > 0.5f);
  if (!Any(in_the_way)) return aim;
  const Mask stays = TimingOf(walker, other).lifts_in_s > timing.lands_in_s - 0.5f * timing.swing_s;
  return Select(in_the_way & stays, aim + Splat(away) * short_m, aim);
}

// From the place that a foothold was wished at, before it was moved to keep off an edge.
Vec3 FromWish(const LaneFoothold& hold, const Vec3& point_m) {
  const Vec3 way = point_m - hold.point_m;
  if (!Any(Abs(hold.shift_m) > 0)) return Horizontal(way);
  return Horizontal(way + HeadingOf(hold.yaw_rad).forward() * hold.shift_m);
}

Mask HasAimMoved(const LaneWalk& walk, const LaneFoot& foot, const StepTiming& timing) {
  const StepAim aim = AimOf(walk.walker, foot.leg, timing, OtherFeet(walk.feet));
  return Max(Length(FromWish(foot.next, aim.point_m)) / walk.walker.leg_m,
             Abs(WrapAngle(aim.yaw_rad - foot.next.yaw_rad)) * 0.25f) >
         Select(foot.rough, kAim.rough_replan_legs, kAim.replan_legs);
}

}  // namespace

// On a slope a striding leg reaches farther uphill than down. A reactive one's steps are short.
Vec3 UphillShift(const LaneWalker& walker) {
  const Float striding = Saturate(Sqrt(HorizontalSquare(walker.travel.velocity_mps.value)) *
                                  walker.beat_s / (0.4f * walker.leg_m));
  const float shift = kAim.uphill_shift * (walker.body.steps.reactive ? 0.5f : 1);
  return walker.gradient * (walker.Scaled(shift * walker.body.hips_m.y()) * striding);
}

StepAim AimOf(const LaneWalker& walker, int leg, const StepTiming& timing, OtherFeet others) {
  const LegMetrics& limb = walker.body.legs[leg];
  const Float under_hip_s = timing.lands_in_s + LeadOf(walker, limb) * timing.stance_s;
  const Vec3 home = HomeOf(walker, limb, MotionIn(walker.travel, under_hip_s));
  const PredictedMove then = PredictMove(walker.travel, under_hip_s);
  const PredictedMove landing = PredictMove(walker.travel, timing.lands_in_s);
  const Heading facing = HeadingOf(landing.turned_rad);
  const Float turned_rad = then.turned_rad - landing.turned_rad;

  // In the frame of the root at the landing, it must be in reach and on its own side.
  Vec3 out =
      facing.ToLocal(then.moved_m - landing.moved_m) + HeadingOf(turned_rad).ToWorld(home) - home;
  out = out * Min(0.49f * walker.pace.stance_travel_m / Length(out), 1) + home +
        facing.ToLocal(UphillShift(walker));
  for (uint32_t left = limb.neighbours; left != 0; left &= left - 1) {
    out = others.With(walker, std::countr_zero(left), [&](const LaneFoot& other) {
      return ClearOf(walker, limb, other, timing, landing, facing, out);
    });
  }
  return {landing.moved_m + facing.ToWorld(out),
          landing.turned_rad + Clamp(turned_rad, -Radians(30), Radians(30))};
}

Float StepUrgency(const LaneWalker& walker, const LaneFoot& foot, OtherFeet others) {
  StepTiming now = TimingOf(walker, foot);
  now.lands_in_s = now.swing_s;
  const StepAim aim = AimOf(walker, foot.leg, now, others);
  return Max(Length(FromWish(foot.hold, aim.point_m)) / (kAim.content_legs * walker.leg_m),
             Abs(WrapAngle(aim.yaw_rad - foot.hold.yaw_rad)) * (1 / kAim.content_rad));
}

void MarkStalePlans(LaneWalk& walk) {
  const LaneWalker& walker = walk.walker;
  const LaneSubstep& substep = walk.substep;
  const auto [delay_s] = substep.jobs.Collect(
      [](const WalkJob& job) { return std::array{job.substep.prober.delay_s}; });
  const Mask unsteady =
      InAllLanes(walker.body.steps.reactive) |
      (HorizontalSquare(walker.travel.velocity_mps.velocity) > Square(kAim.steady_mps2)) |
      (Abs(walker.travel.turn_radps.velocity) * Square(walker.beat_s) >
       kAim.steady_rad_per_square_beat);
  for (LaneFoot& foot : walk.feet) {
    const StepTiming timing = TimingOf(walker, foot);
    const Mask soon = LiftsSoon(walker.stepping, timing.lifts_in_s, delay_s, substep.dt_s);
    foot.aimed_s = Select(foot.has_next, foot.aimed_s + substep.dt_s, 0);
    const Mask due = foot.has_next & (foot.swinging | (foot.planted & soon)) &
                     (unsteady | foot.rough | (foot.aimed_s >= kAim.reaim_beats * walker.beat_s));
    Mask reaims = due;
    if (Any(due)) reaims = due & HasAimMoved(walk, foot, timing);
    foot.aimed_s = Select(due ^ reaims, 0, foot.aimed_s);

    const Mask stale =
        reaims | (due & foot.next.guessed) | foot.loose |
        (foot.planted & (foot.restless | foot.hold.guessed | (soon ^ foot.has_next))) |
        (foot.swinging & ((!foot.has_next) | (foot.swing.commanded_s > 0)));
    substep.jobs.ForEach(
        stale,
        [&](WalkJob& job, float reaim) {
          job.due.plans |= 1u << foot.leg;
          job.due.reaims |= static_cast<uint32_t>(reaim) << foot.leg;
        },
        Select(reaims, 1, 0));
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
