// The arms swing against the legs, and help a jump.
#include "core/locomotion/lanes/drives.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// In radians, for one unit of each drive.
struct ArmTuning {
  float resting_flex = 0.27f;
  float walking_flex = 0.5f;  // By the root of the Froude number.
  float running_flex = 0.85f;
  float push_raise = 0.9f;  // They swing on as the body stops.
  float flying_raise = 0.45f;
  float rising_raise = 0.65f;
  float flying_spread = 0.35f;
  float flail = 0.35f;
};
constexpr ArmTuning kArms;

}  // namespace

void SwingArms(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  if (walker.body.arms.empty()) return;
  const GaitTable& gaits = walker.gaits;
  const Flight& flight = drives.flight;
  const Float bounce = walker.pace.bounce.value;
  const Float swing = drives.hind.scissor * walker.AtBounce(gaits.curves.arm_swing) +
                      kArms.flail * flight.flail + 0.04f * drives.idling.weight;
  const Float crouched = Clamp(trunk.posture.crouch_m.value / walker.height_m - 0.03f, 0, 0.3f);
  const Float flex = kArms.resting_flex + kArms.walking_flex * Saturate(walker.pace.vigour.value) +
                     kArms.running_flex * bounce + 0.5f * flight.airborne * (1 - bounce) +
                     2.5f * crouched + gaits.posture.elbow_rad;
  const Float standing = 1 - 0.6f * bounce;
  const Float raise =
      (kArms.flying_raise * flight.airborne + kArms.rising_raise * flight.rising) * standing -
      kArms.push_raise * gaits.curves.follow_through * SoftLimit(drives.push, 0.5f);
  const Float spread = kArms.flying_spread * (flight.airborne - 0.8f * flight.rising) +
                       0.08f * bounce + 0.012f * drives.idling.breath;

  BasicTrunkMotion<Float>& motion = trunk.motion;
  const Damping loosely = walk.substep.Ease(0.22f);
  Follow(motion.arm_swing_rad, SoftLimit(swing, 1.4f), drives.quickly);
  Follow(motion.arm_raise_rad, raise, loosely);
  Follow(motion.arm_spread_rad, spread, loosely);
  Follow(motion.elbow_flex_rad, flex, drives.gently);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
