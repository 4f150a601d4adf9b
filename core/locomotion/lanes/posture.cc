// How high the trunk rides and how it tilts.
#include "core/locomotion/lanes/trunk.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct PostureTuning {
  float level_beats = 0.42f;  // Lower jolts at each stair. Higher sinks into a climb.
  float max_duck = 0.45f;
  float crouched_height = 0.62f;
};
constexpr PostureTuning kPosture;

// Stairs are level under each foot, so the slope along a step comes from its two ends.
Vec3 GradientOf(const LaneWalker& walker, const LaneFoot& foot) {
  const Vec3 step = foot.next.point_m - foot.hold.point_m;
  const Vec3 run = Horizontal(step);
  const Vec3 local = foot.next.gradient();
  const Float run_squared = Max(HorizontalSquare(run), Square(0.6f * walker.leg_m));
  // A foot that catches the ground comes from the air, which says nothing of the slope.
  const Mask catches = foot.swinging & (foot.swing.own_duration_s > 0);
  return Select(foot.has_next & !foot.next.missing,
                local + run * Select(catches, 0, (step.y - Dot(local, run)) / run_squared),
                Select(foot.hold.among_steps, walker.gradient, foot.hold.gradient()));
}

void FollowGradient(LaneWalk& walk, Spring<Vec3>& gradient) {
  LaneWalker& walker = walk.walker;
  Vec3 sum = {0, 0, 0};
  for (const LaneFoot& foot : walk.feet) {
    sum = Select(foot.loose, sum, sum + GradientOf(walker, foot));
  }
  const Vec3 mean = sum * (1 / Max(Length(sum), static_cast<float>(walk.feet.size())));
  Follow(gradient, walker.heading.ToWorld(mean), walk.substep.Ease(0.3f));
  walker.gradient = Horizontal(walker.heading.ToLocal(gradient.value));
}

// Fits a plane to the ground under the legs. A short body has no length to pitch along, and only
// a sprawled one rolls with the ground.
void FollowGround(const LaneWalk& walk, Mask steered, BasicTrunkPosture<Float>& posture) {
  const LaneWalker& walker = walk.walker;
  const BodyMetrics& body = walker.body;
  const float each = 1 / static_cast<float>(body.legs.size());
  footfall::Vec3 middle = footfall::Vec3::Zero();
  for (const LegMetrics& limb : body.legs) middle += limb.moving_home_m * each;

  Float height_m = 0;
  Vec3 rises = {0, 0, 0};
  footfall::Vec3 spreads = footfall::Vec3::Constant(0.01f * body.leg_m * body.leg_m);
  for (const LaneFoot& foot : walk.feet) {
    const footfall::Vec3 out = foot.limb.moving_home_m - middle;
    const Float under_m = GroundUnder(walker, foot);
    height_m = height_m + under_m * each;
    rises = rises + Splat(out) * under_m;
    spreads += out.cwiseProduct(out);
  }
  const Vec3 tilt = Vec3{rises.x * (body.extent / spreads.x()), 0,
                         rises.z * (walker.gaits.stride.ground_pitch / spreads.z())} *
                    (1 / walker.scale);
  const Damping damping = walk.substep.Ease(kPosture.level_beats);
  posture.tilt = Select(walk.substep.cut, AtRest(tilt), posture.tilt);
  Follow(posture.tilt, tilt, damping);

  // The spring is told how fast its goal climbs, so that it does not lag on a slope.
  const Float level_m = height_m - Dot(tilt, walker.Scaled(middle));
  const Float climb_mps = Dot(walker.gradient, walker.travel.velocity_mps.value);
  const Spring<Float> before = Select(walk.substep.cut, AtRest(level_m), posture.level_m);
  Spring<Float> lag = {before.value - level_m + climb_mps * damping.dt_s,
                       before.velocity - climb_mps};
  Follow(lag, 0, damping);
  posture.level_m = Select(steered, posture.level_m,
                           Spring<Float>{level_m + lag.value, climb_mps + lag.velocity});
}

Float CrouchToMove(const LaneWalker& walker) {
  const Vec3& velocity = walker.travel.velocity_mps.value;
  const Float speed = Length(velocity) + 0.05f * walker.leg_m / walker.beat_s;
  const Float downhill = Clamp(-Dot(walker.gradient, velocity) / speed, 0, 0.5f);
  const StrideTuning& stride = walker.gaits.stride;
  const Float share =
      walker.AtBounce(stride.crouch) * walker.striding() + stride.downhill_crouch * downhill;
  return share * walker.Scaled((1 - walker.body.extent) * walker.body.hips_m.y());
}

// Any body can sink by about a third. Past that, its legs must have the room to fold.
float DeepestCrouch(const BodyMetrics& body) {
  float room_m = body.hips_m.y();
  for (const LegMetrics& leg : body.legs) {
    room_m = std::min(room_m, FoldingRoom(leg) - 0.08f * leg.length_m);
  }
  return std::max(room_m, 0.31f * body.hips_m.y());
}

void Crouch(const LaneWalk& walk, Float style_height, LaneTrunk& trunk) {
  const LaneWalker& walker = walk.walker;
  const Float hips_m = walker.Scaled(walker.body.hips_m.y());
  Float crouch_m =
      (1 - style_height * walker.gaits.posture.height * walker.pace.height.value) * hips_m;
  if (const Mask sinks = crouch_m > 0; Any(sinks)) {
    crouch_m = Select(sinks, Min(crouch_m, walker.Scaled(DeepestCrouch(walker.body))), crouch_m);
  }
  const Float ducked_m = Max(crouch_m, Min(trunk.duck_m, kPosture.max_duck * hips_m));
  crouch_m = Select(trunk.duck_m > 0, ducked_m, crouch_m) + CrouchToMove(walker) - trunk.rise_m;
  Spring<Float>& spring = trunk.posture.crouch_m;
  spring = Select(walk.substep.cut, AtRest(crouch_m), spring);
  Follow(spring, crouch_m, walk.substep.Ease(0.5f));
}

}  // namespace

Float GroundUnder(const LaneWalker& walker, const LaneFoot& foot) {
  const auto by = [&](const LaneFoothold& hold) {
    return hold.point_m.y - Dot(walker.gradient, hold.point_m - foot.home_m);
  };
  const Float stepped = Select(foot.swing.own_duration_s > 0, 1, SmoothStep(foot.swing.progress));
  return Select(foot.swinging, Mix(by(foot.hold), by(foot.next), stepped),
                Select(foot.planted, by(foot.hold), 0));
}

void HoldUpTrunk(LaneWalk& walk, LaneTrunk& trunk) {
  const auto [steered, style_height] = walk.substep.jobs.Collect([](const WalkJob& job) {
    const HeldInputs& held = job.substep.held_inputs;
    const float crouch = held.posture == Posture::kCrouch ? kPosture.crouched_height : 1;
    return std::array{static_cast<float>(held.mode == BodyMode::kSteered),
                      held.style.height * crouch};
  });
  FollowGradient(walk, trunk.posture.gradient);
  FollowGround(walk, steered > 0, trunk.posture);
  Crouch(walk, style_height, trunk);
}

TrunkPose PoseTrunk(const LaneWalker& walker, const BasicTrunkPosture<Float>& posture,
                    const BasicTrunkMotion<Float>& motion, float pelvis_drop_share) {
  const BodyMetrics& body = walker.body;
  const Float front =
      motion.front_bob_m.value - pelvis_drop_share * posture.front_pelvis_drop.depth_m.value;
  const Float hind =
      motion.hind_bob_m.value - pelvis_drop_share * posture.hind_pelvis_drop.depth_m.value;
  const Float rocking = body.wheelbase_m > 0 ? (hind - front) / walker.Scaled(body.wheelbase_m) : 0;
  const Vec3& tilt = posture.tilt.value;
  const Vec3& lean = motion.lean_rad.value;
  const Float height_m =
      posture.level_m.value - posture.crouch_m.value + (front + hind) * 0.5f - posture.slump_m;
  const Quat leaning = PitchAfterBank(SinCos((lean.x + rocking - Atan2(tilt.z, 1)) * 0.5f),
                                      SinCos((lean.z + Atan2(tilt.x, 1)) * 0.5f));
  return {walker.Scaled(body.hips_m) + Vec3{motion.sway_m.value, height_m, motion.surge_m.value},
          Turn(posture.tip_rad.value) * leaning};
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
