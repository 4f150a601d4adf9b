#include "core/postures/resting.h"

#include <cmath>

#include "core/math/easing.h"
#include "core/postures/collapse.h"

namespace footfall {
namespace {

// Half-lives are in beats.
struct RestingTuning {
  float settling_beats = 2.9f;
  float rising_beats = 2.5f;
  float upright_slowness = 1.3f;  // A person has farther to go.
  // Shares of those, for the feet. They step out before the trunk is down, and a chest lifts before
  // they step back under it.
  float home_share = 0.45f;
  float late_home_share = 1.1f;
  float hurried_beats = 0.55f;  // Higher is dragged along the ground by a root that sets off.
  float falling_beats = 1.7f;
  float fall_overshoot = 0.5f;  // Higher hits the ground harder.
  float gathering_beats = 0.9f;
  float gathered_share = 0.1f;
  float nodding_beats = 3;
  float going_legs = 0.06f;  // In a beat. A body that moves or turns faster gets up.
  float going_rad = 0.12f;
  float squat_lean_rad = 0.85f;  // A person leans over their feet on the way down.
  float rump_first_rad = 0.2f;
  float standing_share = 2e-3f;
  float told_plane_s = 0.02f;
};
constexpr RestingTuning kResting;

int IndexOf(Posture posture) { return static_cast<int>(posture) - static_cast<int>(Posture::kSit); }

bool IsGoing(const Travel& travel, const ScaledBody& body) {
  const Motion motion = travel.motion();
  return motion.velocity_mps.norm() * body.beat_s > kResting.going_legs * body.leg_m ||
         std::abs(motion.turn_radps) * body.beat_s > kResting.going_rad;
}

float FallOf(const Walker& walker, const Substep& substep) {
  const Vec3 speed_mps = walker.travel.motion().velocity_mps;
  const bool goes =
      speed_mps.norm() * substep.body.beat_s > kResting.going_legs * substep.body.leg_m;
  const float side = substep.creature % 2 == 0 ? 1 : -1;
  const float own_rad = goes ? Atan2(speed_mps.x(), speed_mps.z()) + 0.1f * side : 3 * side;
  const std::optional<float>& shoved_rad = substep.held_inputs.shoved_rad;
  return shoved_rad ? WrapAngle(*shoved_rad - walker.travel.place.yaw_rad) : WrapAngle(own_rad);
}

// As it starts, and as the trunk meets the ground.
void TellOfFall(float fell, const Resting& resting, const Walker& walker, const Substep& substep) {
  Event event = {.type = EventType::kFall,
                 .position_m = walker.travel.place.position_m,
                 .yaw_rad = walker.travel.place.yaw_rad,
                 .surface = walker.feet.front().hold.surface,
                 .platform = walker.travel.platform};
  if (fell == 0) substep.Emit(event, substep.dt_s);
  if (resting.fallen() < 1) return;
  event.type = EventType::kLand;
  event.impact_speed_mps = substep.body.hips_m.y() / (2 * substep.body.beat_s);
  substep.Emit(event, 0);
}

}  // namespace

float Resting::share() const {
  float sum = 0;
  for (const Spring<float>& weight : weights_) sum += weight.value;
  return Saturate(sum);
}

bool Resting::Advance(bool occupied, Walker& walker, const Substep& substep) {
  const Posture told = substep.held_inputs.posture;
  const bool falls = told == Posture::kCollapse;
  const bool was_up = share() == 0;
  const float fell = fallen();
  if (!told_plane) {
    busy = !falls && (occupied || IsGoing(walker.travel, substep.body));
    if (falls && fell == 0) fall_rad = FallOf(walker, substep);
  }
  Ease(busy ? Posture::kStand : told, substep);
  if (fallen() > fell && !substep.cut) TellOfFall(fell, *this, walker, substep);
  if (share() == 0) {
    walker.home_shifts_m.clear();
    return IsResting(told);
  }
  ShiftHomes(substep.body, walker);
  if (told_plane) {
    ground.plane.Follow(*told_plane, Damping(kResting.told_plane_s, substep.dt_s));
    if (was_up || substep.cut) ground.plane = {*told_plane};
  } else {
    if (was_up || substep.cut) ground.Restart(walker);
    ground.Follow(Trunk(substep.body).pose, walker, substep);
  }
  return true;
}

void Resting::Ease(Posture wanted, const Substep& substep) {
  const bool falls = wanted == Posture::kCollapse;
  const bool upright = substep.body.unscaled->upright;
  // A person who has fallen on their back gets up as from lying there.
  const bool gathers = upright && !falls && !busy && fallen() > kResting.gathered_share &&
                       share() > 0.9f && std::abs(fall_rad) > Radians(115);
  if (gathers) wanted = Posture::kLie;
  const float usual_beats = busy                ? kResting.hurried_beats
                            : IsResting(wanted) ? kResting.settling_beats
                                                : kResting.rising_beats;
  const float beats = falls     ? kResting.falling_beats
                      : gathers ? kResting.gathering_beats
                                : usual_beats * (upright ? kResting.upright_slowness : 1);
  const Damping damping = substep.Ease(beats);
  for (int i = 0; i < std::ssize(weights_); ++i) {
    Spring<float>& weight = weights_[i];
    const bool on = i == IndexOf(wanted);
    const float overshoot = falls ? kResting.fall_overshoot : kResting.standing_share;
    weight.Follow(on ? 1 + overshoot : -overshoot, damping);
    if (substep.cut) weight = {on ? 1.0f : 0.0f};
    if (weight.value <= 0 || weight.value >= 1) weight = {Saturate(weight.value)};
  }

  const bool leads = IsResting(wanted) || upright || busy;
  const Damping homing =
      substep.Ease(beats * (leads ? kResting.home_share : kResting.late_home_share));
  for (int i = 0; i < std::ssize(home_weights_); ++i) {
    const float goal = i == IndexOf(wanted) ? 1 : 0;
    home_weights_[i].Follow(goal, homing);
    if (substep.cut) home_weights_[i] = {goal};
  }

  const bool limp = (wanted == Posture::kSleep && share() > 0.6f) || (falls && fallen() > 0.5f);
  limp_neck_.Follow(limp ? 1 : 0, falls || busy
                                      ? substep.Ease(kResting.hurried_beats)
                                      : substep.Ease(kResting.nodding_beats / (limp ? 1 : 3)));
  if (substep.cut) limp_neck_ = {limp ? 1.0f : 0.0f};
}

void Resting::ShiftHomes(const ScaledBody& body, Walker& walker) const {
  const auto& shapes = body.unscaled->postures->resting;
  walker.home_shifts_m.assign(walker.feet.size(), Vec3::Zero());
  for (size_t i = 0; i < shapes.size(); ++i) {
    const float weight = Saturate(home_weights_[i].value) * body.scale;
    for (size_t leg = 0; leg < walker.feet.size() && weight > 0; ++leg) {
      walker.home_shifts_m[leg] += shapes[i].home_shifts_m[leg] * weight;
    }
  }
}

RestingTrunk Resting::Trunk(const ScaledBody& body) const {
  const BodyMetrics& metrics = *body.unscaled;
  const PostureShapes& shapes = *metrics.postures;
  float sum = 1e-9f;
  for (const Spring<float>& weight : weights_) sum += Max(weight.value, 0);
  TrunkShape whole;
  for (size_t i = 0; i < shapes.resting.size(); ++i) {
    whole.Add(shapes.resting[i].trunk, Max(weights_[i].value, 0) / sum);
  }

  // The hips come down first, and the trunk leans back once they are nearly there.
  const float time = share();
  const float lowered = SmoothStep(0, metrics.upright ? 0.8f : 1, time);
  const float leant = metrics.upright ? SmoothStep(0.5f, 1, time) : lowered;
  const float on_the_way = 4 * lowered * (1 - lowered);
  RestingTrunk trunk = {.share = SmoothStep(0, 0.4f, time), .fallen = Saturate(fallen() / sum)};
  trunk.shape.Add(whole, lowered);
  const float passing_rad = metrics.upright ? kResting.squat_lean_rad
                            : metrics.wheelbase_m > 0
                                ? -kResting.rump_first_rad * (1 - metrics.extent)
                                : 0;
  Vec3 shift_m = trunk.shape.hips_m;
  shift_m.z() = whole.hips_m.z() * Square(lowered);
  Quat turn = Pitch(whole.pitch_rad * leant + passing_rad * on_the_way * (1 - trunk.fallen));
  if (metrics.upright) {
    trunk.shape.arm_raise_rad += on_the_way + 2 * leant * (1 - leant) * -Min(whole.pitch_rad, 0);
  }
  if (trunk.fallen > 0) {
    const Collapse collapse = CollapseAt(time, fall_rad, metrics);
    trunk.shape.Add(collapse.shape, trunk.fallen);
    shift_m += collapse.shape.hips_m * trunk.fallen;
    trunk.fall = Mix(Quat::Identity(), collapse.turn, trunk.fallen);
    turn = trunk.fall * turn;
  }

  // A person who sits keeps upright on a slope.
  const Vec3 hips_m = body.hips_m + shift_m * body.scale;
  const float upright = metrics.upright ? Saturate((turn * Vec3::UnitY()).y()) : 0;
  const Vec3 up = Unit(Mix(ground.normal(), Vec3(Vec3::UnitY()), upright));
  trunk.pose = {hips_m + Vec3(0, ground.HeightAt(hips_m), 0),
                ShortestArc(Vec3::UnitY(), up) * turn};
  return trunk;
}

}  // namespace footfall
