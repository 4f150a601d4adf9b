// The trunk's curves of the gait table. None of them decides where a foot goes.
#include "core/locomotion/lanes/drives.h"
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Each is for one unit of its drive. Lengths are in legs.
struct TrunkTuning {
  float idle_sway = 0.028f;
  float idle_drift = 0.01f;
  float idle_pelvis_roll_rad = 0.045f;
  float breath_rise = 0.004f;
  float breath_rad = 0.022f;
  float impact_dip = 0.04f;
  float impact_nod_rad = 0.16f;
  float impact_lean_rad = 0.2f;
  float push_surge = 0.12f;  // The body is carried on over feet that brake.
  float push_nod_rad = 0.3f;
  float rising_arch_rad = 0.2f;
};
constexpr TrunkTuning kTrunk;

class TrunkMover {
 public:
  TrunkMover(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk)
      : walker_(walk.walker),
        substep_(walk.substep),
        body_(walker_.body),
        curves_(walker_.gaits.curves),
        trunk_(trunk),
        motion_(trunk.motion),
        drives_(drives),
        hind_(drives.hind),
        front_(drives.front),
        idling_(drives.idling),
        bounce_(walker_.pace.bounce.value),
        vigour_(walker_.pace.vigour.value) {}

  // Into acceleration and turns, by a share of the angle that would balance them.
  void Lean() {
    const LeanTuning& lean = walker_.gaits.lean;
    const auto [velocity, turn_radps] = walker_.motion();
    const Vec3 turning = Vec3{velocity.z, 0, -velocity.x} * turn_radps;
    const Float sideways =
        Believable(walker_.travel.velocity_mps.velocity + turning).x * (1 / kGravityMps2);
    const Float speed = walker_.VigourOf(velocity.z);
    const Float pitch = lean.acceleration * drives_.push + lean.speed * speed +
                        lean.uphill * Max(walker_.gradient.z, 0) +
                        lean.crouch * Max(trunk_.posture.crouch_m.value, 0) / walker_.height_m;
    const Float arc = SoftLimit(lean.leap_arc * walker_.VigourOf(trunk_.fall_speed_mps), 0.45f);
    const Float bank = SoftLimit(0.6f * sideways, 0.35f) * (0.8f * body_.extent - 1);
    const Float forwards = SoftLimit(pitch, lean.most_rad) + arc * Saturate(speed) +
                           walker_.gaits.posture.lean_rad +
                           (body_.ranks > 1 ? 0 : kTrunk.impact_lean_rad) * front_.impact;
    Follow(motion_.lean_rad, {forwards, 0, bank}, drives_.gently);
  }

  void Bob() {
    const Float chest_m = kTrunk.breath_rise * idling_.breath * walker_.leg_m;
    Follow(motion_.front_bob_m, BobOf(front_) + chest_m, drives_.quickly);
    Follow(motion_.hind_bob_m, BobOf(hind_), drives_.quickly);
  }

  // A slow walker has time to bring its weight over each foot, and any body swings into a turn.
  void Sway() {
    const Float legs =
        Mix(curves_.slow_sway_legs, curves_.fast_sway_legs, Saturate(vigour_)) * (1 - body_.extent);
    const Float over_feet = (front_.support + hind_.support) * 0.5f * legs * motion_.bob.value;
    const Float resting = kTrunk.idle_sway * (body_.ranks > 1 ? 0.6f : 1) * idling_.weight;
    Follow(motion_.sway_m,
           (over_feet + resting) * walker_.leg_m -
               motion_.lean_rad.value.z * walker_.Scaled(0.2f * body_.hips_m.y()),
           drives_.quickly);
    const Float carried = body_.ranks > 1 ? -kTrunk.push_surge * curves_.follow_through : 0;
    Follow(motion_.surge_m,
           (carried * SoftLimit(drives_.push, 0.4f) + kTrunk.idle_drift * idling_.drift) *
               walker_.leg_m,
           drives_.quickly);
  }

  void BendSpine() {
    const Float supple = drives_.suppleness;
    const Vec3 back = {curves_.back_arch * (hind_.reach - front_.reach) * bounce_ * supple -
                           kTrunk.breath_rad * idling_.breath -
                           kTrunk.rising_arch_rad * drives_.flight.rising + Folding(),
                       curves_.back_weave * (hind_.scissor - front_.scissor) * supple +
                           curves_.path_bend * drives_.path_turn_rad,
                       0};
    const Vec3 pelvis = {0, walker_.AtBounce(curves_.pelvis_twist) * hind_.scissor * supple,
                         walker_.AtBounce(curves_.pelvis_roll) * hind_.support * supple +
                             kTrunk.idle_pelvis_roll_rad * (1 - body_.extent) * idling_.weight};
    const Vec3 shoulders = Vec3{0, walker_.AtBounce(curves_.shoulder_twist) * front_.scissor,
                                curves_.shoulder_roll * front_.support} *
                           supple;
    const Damping damping = substep_.Ease(1.3f * kQuickBeats);
    Follow(motion_.pelvis_rad, pelvis - back * body_.spine_lever, damping);
    Follow(motion_.spine_rad, shoulders - pelvis + back, damping);
  }

  // Its spring is slower than the trunk's, so the head comes down after the body.
  void BendNeck() {
    const Float lowered =
        SoftLimit(0.25f * vigour_ + trunk_.duck_m / walker_.leg_m, 0.6f) * (1 - body_.extent);
    const Float nod = curves_.neck_nod * (front_.vault + 1.5f * front_.load * bounce_) +
                      kTrunk.impact_nod_rad * front_.impact;
    const Float carried = body_.upright ? 0 : -kTrunk.push_nod_rad * curves_.follow_through;
    const Float neck = nod * drives_.suppleness + curves_.neck_lowering * lowered +
                       carried * drives_.push + Folding() - walker_.gaits.posture.neck_rad;
    Follow(motion_.neck_rad, {neck, 0, 0}, substep_.Ease(2 * kQuickBeats));
  }

 private:
  // As the body sinks fast, into a landing.
  Float Folding() const {
    return SoftLimit(2 * Max(walker_.VigourOf(trunk_.posture.crouch_m.velocity) - 0.1f, 0), 0.8f);
  }

  Float BobOf(const Girdle& girdle) const {
    const Float rise = walker_.AtBounce(curves_.rise);
    // A stance leg is nearly straight already, so a walker's bob goes mostly downwards.
    const Float middle = Select(rise > 0, walker_.striding() * 0.5f, 0);
    const Float bob = rise * (girdle.vault - middle) - curves_.gallop_dip * girdle.load * bounce_ -
                      kTrunk.impact_dip * girdle.impact;
    const Float styled = bob * motion_.bob.value * (1 - 0.6f * body_.extent);
    return (styled - curves_.limp_dip * girdle.limp) * walker_.height_m;
  }

  const LaneWalker& walker_;
  const LaneSubstep& substep_;
  const BodyMetrics& body_;
  const TrunkCurves& curves_;
  const LaneTrunk& trunk_;
  BasicTrunkMotion<Float>& motion_;
  const Drives& drives_;
  const Girdle& hind_;
  const Girdle& front_;
  const Idling& idling_;
  Float bounce_;
  Float vigour_;
};

}  // namespace

void MoveTrunk(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk) {
  TrunkMover mover(walk, drives, trunk);
  mover.Lean();
  mover.Bob();
  mover.Sway();
  mover.BendSpine();
  mover.BendNeck();
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
