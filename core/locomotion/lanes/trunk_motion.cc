// The curves of the gait table, driven by the steps. None of them decides where a foot goes.
#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/lanes/trunk.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Half-lives.
constexpr float kQuickBeats = 0.13f;
constexpr float kTailBeats = 0.35f;
constexpr float kGentleBeats = 0.45f;

// What the legs of one end of the body are doing. Each signal is from about -1 to 1.
struct Girdle {
  Float vault = 0;    // Highest in the middle of each stance.
  Float support = 0;  // Positive over the left foot.
  Float load = 0;     // Highest when both feet are down together, as in a gallop.
  Float limp = 0;     // Highest over a lame foot.
  Float scissor = 0;  // How far the left foot is ahead of the right, in legs.
  Float reach = 0;    // How far both are ahead of home, in legs.
};

// The signals of the gait's clock are read early, to make up for the springs that they drive.
Girdle ReadGirdle(const LaneWalk& walk, const PlacedFoot* placed, int rank) {
  const LaneWalker& walker = walk.walker;
  const Float lead = SpringLag(kQuickBeats) * walker.beat_s * walker.cycles_per_s();
  const Float striding = Select(walker.stepping, walker.striding() * 0.5f, 0);
  Girdle sum = {};
  for (const LaneFoot& foot : walk.feet) {
    if (foot.limb.rank != rank) continue;
    const Float ahead =
        (placed[foot.leg].placement.point_m.z - foot.home_m.z) / walker.Scaled(foot.limb.length_m);
    const Float over = CosOfCycles(foot.phase + lead - walker.pace.duty.value * 0.5f);
    const Float weight = Select(foot.loose, 0, striding);
    sum = {.vault = sum.vault + weight * (2 * over * over - 1),
           .support = sum.support + weight * over * foot.limb.side,
           .load = sum.load + weight * over,
           .limp = sum.limp + weight * over * foot.lameness.value,
           .scissor = sum.scissor + foot.limb.side * ahead,
           .reach = sum.reach + ahead * 0.5f};
  }
  return sum;
}

class TrunkMover {
 public:
  TrunkMover(const LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk)
      : walker_(walk.walker),
        substep_(walk.substep),
        body_(walker_.body),
        curves_(walker_.gaits.curves),
        trunk_(trunk),
        motion_(trunk.motion),
        hind_(ReadGirdle(walk, placed, body_.ranks - 1)),
        front_(ReadGirdle(walk, placed, 0)),
        bounce_(walker_.pace.bounce.value),
        vigour_(walker_.pace.vigour.value),
        path_turn_rad_(PathTurn()),
        quickly_(substep_.Ease(kQuickBeats)),
        gently_(substep_.Ease(kGentleBeats)) {}

  void EaseStyle() {
    const auto [bob] = substep_.jobs.Collect(
        [](const WalkJob& job) { return std::array{job.substep.held_inputs.style.bob}; });
    Follow(motion_.bob, body_.bob * bob, gently_);
  }

  // Into acceleration and turns, by a share of the angle that would balance them.
  void Lean() {
    const LeanTuning& lean = walker_.gaits.lean;
    const auto [velocity, turn_radps] = walker_.motion();
    const Vec3 turning = Vec3{velocity.z, 0, -velocity.x} * turn_radps;
    const Vec3 push =
        Believable(walker_.travel.velocity_mps.velocity + turning) * (1 / kGravityMps2);
    const Float speed = walker_.VigourOf(velocity.z);
    const Float pitch = lean.acceleration * push.z + lean.speed * speed +
                        lean.uphill * Max(walker_.gradient.z, 0) +
                        lean.crouch * Max(trunk_.posture.crouch_m.value, 0) / walker_.height_m;
    const Float arc = SoftLimit(lean.leap_arc * walker_.VigourOf(trunk_.fall_speed_mps), 0.45f);
    const Float bank = SoftLimit(0.6f * push.x, 0.35f) * (0.8f * body_.extent - 1);
    Follow(motion_.lean_rad, {SoftLimit(pitch, lean.most_rad) + arc * Saturate(speed), 0, bank},
           gently_);
  }

  void Bob() {
    Follow(motion_.front_bob_m, BobOf(front_), quickly_);
    Follow(motion_.hind_bob_m, BobOf(hind_), quickly_);
  }

  // A slow walker has time to bring its weight over each foot, and any body swings into a turn.
  void Sway() {
    const Float legs =
        Mix(curves_.slow_sway_legs, curves_.fast_sway_legs, Saturate(vigour_)) * (1 - body_.extent);
    const Float over_feet_m = (front_.support + hind_.support) * 0.5f * legs * walker_.leg_m;
    Follow(motion_.sway_m,
           over_feet_m * motion_.bob.value -
               motion_.lean_rad.value.z * walker_.Scaled(0.2f * body_.hips_m.y()),
           quickly_);
  }

  void BendSpine() {
    const Float supple = Suppleness();
    const Vec3 back = {curves_.back_arch * (hind_.reach - front_.reach) * bounce_ * supple,
                       curves_.back_weave * (hind_.scissor - front_.scissor) * supple +
                           curves_.path_bend * path_turn_rad_,
                       0};
    const Vec3 pelvis = Vec3{0, curves_.pelvis_twist * hind_.scissor,
                             curves_.pelvis_roll * hind_.support * (1 - bounce_ * 0.5f)} *
                        supple;
    const Vec3 shoulders =
        Vec3{0, curves_.shoulder_twist * front_.scissor, curves_.shoulder_roll * front_.support} *
        supple;
    const Float lowered =
        SoftLimit(0.25f * vigour_ + trunk_.duck_m / walker_.leg_m, 0.6f) * (1 - body_.extent);
    const Float neck = curves_.neck_nod * front_.vault * supple + curves_.neck_lowering * lowered;
    const Damping damping = substep_.Ease(1.3f * kQuickBeats);
    Follow(motion_.pelvis_rad, pelvis - back * body_.spine_lever, damping);
    Follow(motion_.spine_rad, shoulders - pelvis + back, damping);
    Follow(motion_.neck_rad, {neck, 0, 0}, substep_.Ease(2 * kQuickBeats));
  }

  // It trails along the path and lags the rump's bounce, and its tip follows its base.
  void SwingTail() {
    const Float rump_mps = motion_.hind_bob_m.velocity + trunk_.posture.level_m.velocity -
                           trunk_.posture.hind_pelvis_drop.depth_m.velocity;
    const Vec3 swing = {
        SoftLimit(0.2f * vigour_ - 0.9f * rump_mps * walker_.beat_s / walker_.leg_m, 0.4f),
        curves_.tail_wag * hind_.scissor * Suppleness() - 1.2f * path_turn_rad_, 0};
    // The droop is all at the base, which bends the whole tail by half as much.
    const Vec3 droop = {-2 * body_.tail_droop_rad * (1 - 0.6f * Saturate(vigour_)), 0, 0};
    const Damping trailing = substep_.Ease(kTailBeats);
    Follow(motion_.tail_base_rad, swing * (1 - 0.7f * body_.extent) + droop, trailing);
    Follow(motion_.tail_tip_rad, (motion_.tail_base_rad.value - droop) * 1.4f, trailing);
  }

  void SwingArms() {
    if (body_.arms.empty()) return;
    const Float swing = hind_.scissor * body_.arm_swing *
                        Mix(curves_.walking_arm_swing, curves_.running_arm_swing, bounce_);
    const Float crouched = Clamp(trunk_.posture.crouch_m.value / walker_.height_m - 0.03f, 0, 0.3f);
    const Float flex = 0.15f + 0.3f * Saturate(vigour_) + 1.2f * bounce_ +
                       Select(trunk_.airborne, 0.5f * (1 - bounce_), 0) + 2.5f * crouched;
    Follow(motion_.arm_swing_rad, SoftLimit(swing, 1.4f), quickly_);
    Follow(motion_.elbow_flex_rad, flex, gently_);
  }

 private:
  // How far the path turns over the length of the body.
  Float PathTurn() const {
    const auto [velocity, turn_radps] = walker_.motion();
    const Float speed = Length(velocity) + 0.25f * walker_.leg_m / walker_.beat_s;
    const float length_m = body_.wheelbase_m > 0 ? body_.wheelbase_m : 0.4f * body_.leg_m;
    return SoftLimit(turn_radps * walker_.Scaled(length_m) / speed, 0.6f);
  }

  Float Suppleness() const { return motion_.bob.value * (1 - 0.7f * body_.extent); }

  Float BobOf(const Girdle& girdle) const {
    const Float rise = Mix(curves_.walking_rise, curves_.running_rise, bounce_);
    // A stance leg is nearly straight already, so a walker's bob goes mostly downwards.
    const Float middle = Select(rise > 0, walker_.striding() * 0.5f, 0);
    const Float bob = rise * (girdle.vault - middle) - curves_.gallop_dip * girdle.load * bounce_;
    const Float styled = bob * motion_.bob.value * (1 - 0.6f * body_.extent);
    return (styled - curves_.limp_dip * girdle.limp) * walker_.height_m;
  }

  const LaneWalker& walker_;
  const LaneSubstep& substep_;
  const BodyMetrics& body_;
  const TrunkCurves& curves_;
  const LaneTrunk& trunk_;
  BasicTrunkMotion<Float>& motion_;
  Girdle hind_;
  Girdle front_;
  Float bounce_;
  Float vigour_;
  Float path_turn_rad_;
  Damping quickly_;
  Damping gently_;
};

}  // namespace

void MoveTrunk(const LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk) {
  TrunkMover mover(walk, placed, trunk);
  mover.EaseStyle();
  mover.Lean();
  mover.Bob();
  mover.Sway();
  mover.BendSpine();
  mover.SwingTail();
  mover.SwingArms();
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
