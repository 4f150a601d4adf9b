#include "core/locomotion/trunk/pelvis_drop.h"

#include <cmath>

#include "core/compiler.h"
#include "core/locomotion/feet/foot_roll.h"
#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/schedule/stepping.h"
#include "core/locomotion/walker.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kReach = 0.988f;  // Of a leg's length. Any straighter, and the knee snaps.
constexpr float kRunnersSlack = 0.04f;
constexpr float kTrailingSwings = 0.04f;  // A foot that has lifted goes on falling behind.
constexpr float kPelvisDropBeats = 0.17f;
constexpr float kMaxPelvisDropHips = 0.6f;
constexpr float kOtherEndShare = 0.4f;  // One end of a body draws the other some of the way.
constexpr float kPeakBeats = 4;
constexpr float kMaxPeakLegs = 0.12f;
constexpr float kReleaseLegs = 0.095f;  // The fastest that it comes back up, in a beat.

// Where a hip will be, in the root's present frame.
Vec3 HipIn(float ahead_s, const Walker& walker, const LegMetrics& leg, const Vec3& hip_m) {
  const Vec3 rising_mps(0, walker.posture.level_m.velocity, 0);
  return hip_m + (walker.travel.MotionIn(ahead_s / 2).At(leg.hip_m) + rising_mps) * ahead_s;
}

// How far a hip is too high for its leg.
float Overreach(const LegMetrics& leg, const Vec3& hip_m, const Vec3& ankle_m,
                float reach = kReach) {
  const Vec3 span = hip_m - ankle_m;
  // The body does not lunge after a foot that is too far out. That foot is about to lift.
  const float out = Min(Horizontal(span).squaredNorm(), Square(1.05f * leg.widest_m));
  return span.y() - std::sqrt(Max(Square(reach * leg.length_m) - out, 0.0f));
}

float ForesightOf(const BodyMetrics& body) {
  return 1.2f * SpringLag(kPelvisDropBeats * body.beat_s);
}

float PelvisDropForStance(const Walker& walker, const BodyMetrics& body, int leg,
                          const Vec3& hip_m) {
  const Placement& now = walker.feet[leg].placement;
  const LegMetrics& limb = body.legs[leg];
  const FlatFoot foot(now, walker.travel);
  const float pelvis_drop = Max(Overreach(limb, hip_m, foot.Ankle(limb.sole, now.roll_rad)), 0.0f);
  if (!walker.pace.stepping) return pelvis_drop;
  const StepTiming timing = TimingOf(walker, body, leg);
  const float ahead_s =
      Min(ForesightOf(body), timing.lifts_in_s + kTrailingSwings * timing.swing_s);
  const Vec3 later_m = foot.Ankle(limb.sole, StanceRoll(walker, body, leg, ahead_s));
  return Max(pelvis_drop, Overreach(limb, HipIn(ahead_s, walker, limb, hip_m), later_m));
}

float PelvisDropForSwing(const Walker& walker, const BodyMetrics& body, int leg,
                         const Vec3& hip_m) {
  const Foot& foot = walker.feet[leg];
  const StepTiming timing = TimingOf(walker, body, leg);
  const float foresight_s = ForesightOf(body);
  const float leaving = foot.lift_pelvis_drop_m * (1 - SmoothStep(foot.swing.progress / 0.35f));
  const float nearing =
      SmoothStep(foresight_s + 0.6f * timing.swing_s, 0.7f * foresight_s, timing.lands_in_s);
  if (nearing == 0 || foot.next.footing == Footing::kNone) return leaving;

  // A foot slows before it lands, so a fast body first sees it get farther ahead than it ends up.
  const float haste = Square(walker.pace.vigour.value) + (body.ranks > 1 ? 0.2f : 0.1f);
  const float reach = kReach - kRunnersSlack * Min(haste, 1.1f);
  const LegMetrics& limb = body.legs[leg];
  const Placement landing = foot.swing.At(1, foot.hold, foot.next, body.steps.lift_curve);
  return Max(leaving, nearing * Overreach(limb, HipIn(timing.lands_in_s, walker, limb, hip_m),
                                          AnkleOf(limb.sole, landing, walker.travel), reach));
}

// A body that must dip for every step does not come all the way up between them.
void FollowNeed(float needed_m, float memory, const Damping& damping, const Substep& substep,
                PelvisDrop& pelvis_drop) {
  const BodyMetrics& body = substep.body;
  if (substep.cut) pelvis_drop = {.depth_m = {needed_m}};
  const float remembered_m = pelvis_drop.peak_m < 1e-6f ? 0 : pelvis_drop.peak_m * memory;
  pelvis_drop.peak_m = Max(Min(needed_m, kMaxPeakLegs * body.leg_m), remembered_m);
  const float held_m = pelvis_drop.peak_m * (body.ranks > 1 ? 0.8f : 0.4f);
  const float released_m =
      pelvis_drop.depth_m.value - kReleaseLegs * body.leg_m * SpringLag(kPelvisDropBeats);
  pelvis_drop.depth_m.Follow(Max(Max(needed_m, held_m), released_m), damping);
}

}  // namespace

FOOTFALL_FLATTEN void DropPelvisToReach(Walker& walker, const Substep& substep) {
  const BodyMetrics& body = substep.body;
  const TrunkPose trunk = PoseTrunk(walker, body, 0);
  float front_m = 0;
  float hind_m = 0;
  for (int leg = 0; leg < std::ssize(body.legs); ++leg) {
    const LegMetrics& limb = body.legs[leg];
    Foot& foot = walker.feet[leg];
    if (foot.loose() || limb.stretchy) continue;
    const Vec3 hip = trunk.HipOf(limb, body) + foot.hip_shift_m;
    if (foot.planted()) foot.lift_pelvis_drop_m = PelvisDropForStance(walker, body, leg, hip);
    const float needed_m =
        Min(foot.planted() ? foot.lift_pelvis_drop_m : PelvisDropForSwing(walker, body, leg, hip),
            kMaxPelvisDropHips * body.hips_m.y());
    front_m = Max(front_m, needed_m * (limb.frontness > 0.1f ? 1 : kOtherEndShare));
    hind_m = Max(hind_m, needed_m * (limb.frontness < 0.9f ? 1 : kOtherEndShare));
  }
  const float memory = Exp(-substep.dt_s / ((walker.pace.stepping ? kPeakBeats : 1) * body.beat_s));
  const Damping damping = substep.Ease(kPelvisDropBeats);
  FollowNeed(front_m, memory, damping, substep, walker.posture.front_pelvis_drop);
  FollowNeed(hind_m, memory, damping, substep, walker.posture.hind_pelvis_drop);
}

}  // namespace footfall
