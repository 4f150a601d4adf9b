// How far the body may leave a planted foot behind.
#include "core/locomotion/lanes/feet.h"
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct LeashTuning {
  float travels = 0.68f;        // How far from home a planted foot should get.
  float snapped = 1.3f;         // A factor on that, past which it is dragged off.
  float stranded_legs = 0.25f;  // A foot this far out cannot wait for a body that has stopped.
  float stranded_beats = 0.6f;
  float deepest_drop_legs = 0.32f;  // Higher lunges after a foot.
  float look_ahead_beats = 0.1f;
};
constexpr LeashTuning kLeash;

struct Tether {
  HWY_INLINE Tether(const LaneWalker& walker, const LaneFoot& foot)
      : out_m(Horizontal(foot.hold.point_m - foot.home_m)),
        velocity_mps(walker.motion().At(walker.Scaled(foot.limb.moving_home_m))),
        leash_m((kLeash.travels + 0.08f * foot.limb.heel_to_toe) * walker.pace.stance_travel_m) {}

  Vec3 out_m;         // From its home to the foot.
  Vec3 velocity_mps;  // Of its home.
  Float leash_m;
};

}  // namespace

Float LeadOf(const LaneWalker& walker, const LegMetrics& limb) {
  const float trails =
      limb.kind == FootKind::kPlantigrade ? 0.12f + 0.03f * limb.heel_to_toe : 0.04f;
  return 0.5f - limb.rolling * Forwards(walker) *
                    (trails + (0.04f + 0.02f * limb.heel_to_toe) * walker.pace.bounce.value);
}

Float LeashOf(const LaneWalker& walker) {
  return walker.body.steps.reactive ? walker.body.steps.leash_legs * walker.leg_m
                                    : kLeash.snapped * kLeash.travels * walker.pace.stance_travel_m;
}

Float CanWait(const LaneWalker& walker, const LaneFoot& foot) {
  const auto [out, velocity, leash] = Tether(walker, foot);
  const Float speed = Length(velocity) + 1e-6f;
  const Float ahead = Dot(out, velocity) / speed;
  const Float room = Sqrt(Max(Square(leash) - HorizontalSquare(out) + Square(ahead), 0));
  const Mask stranded = HorizontalSquare(out) >
                        Square(kLeash.stranded_legs * walker.leg_m + 2 * speed * walker.beat_s);
  return Select(stranded, kLeash.stranded_beats * walker.beat_s, (room + ahead) / speed);
}

Mask IsDraggedOff(const LaneWalker& walker, const LaneFoot& foot) {
  const LegMetrics& limb = foot.limb;
  const auto [out, velocity, leash] = Tether(walker, foot);
  const Mask behind = foot.planted & (Dot(out, velocity) < 0);
  if (!Any(behind)) return behind;
  const Vec3 ankle = FlatFoot(Standing(foot)).Ankle(limb.sole, walker.scale, foot.stance_roll_rad);
  const Vec3 span = Horizontal(ankle - walker.Scaled(limb.hip_m) - foot.hip_shift_m) -
                    velocity * (kLeash.look_ahead_beats * walker.beat_s);
  const Float widest_m = Mix(1.05f, 0.94f, walker.body.extent) * walker.Scaled(limb.widest_m);
  return behind &
         ((HorizontalSquare(out) > Square(kLeash.snapped * leash)) |
          (foot.lift_pelvis_drop_m > walker.Scaled(kLeash.deepest_drop_legs * limb.length_m)) |
          ((Dot(span, velocity) < 0) & (HorizontalSquare(span) > Square(widest_m))));
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
