#include "core/replication/encoding/step_encoder.h"

#include <ranges>

#include "core/math/easing.h"

namespace footfall::replication {
namespace {

// Lower values cost more records, and higher ones more error.
struct StepTolerances {
  float planted_units = 1.5f;
  float swinging_units = 6;
  float settling_progress = 0.7f;  // By this, a swing must lead to the very place.
  float landing_s = 0.008f;
  float foot_legs = 0.2f;  // The arm at which a foothold's turn is measured.
  float arch_share = 0.03f;
};
constexpr StepTolerances kStep;

bool IsSameArch(const SwingGround& a, const SwingGround& b, float most_m) {
  if (a.rough != b.rough || a.arch.has_value() != b.arch.has_value()) return false;
  if (!a.arch || !b.arch) return true;
  const auto near = [&](float BasicArch<float>::*share) {
    return std::abs((*a.arch).*share - (*b.arch).*share) < kStep.arch_share;
  };
  using Arch = BasicArch<float>;
  return std::abs(a.arch->height_m - b.arch->height_m) < most_m && near(&Arch::rising) &&
         near(&Arch::falling) && a.arch->wait_before == b.arch->wait_before &&
         a.arch->wait_after == b.arch->wait_after;
}

const Event* FindEvent(auto events, EventType type, int leg) {
  for (const Event& event : events) {
    if (event.type == type && event.leg == leg) return &event;
  }
  return nullptr;
}

}  // namespace

bool HasMoved(const Foothold& sent, const Foothold& now, float most_m, float leg_m) {
  const float turned_rad =
      Max(std::abs(WrapAngle(sent.yaw_rad - now.yaw_rad)), (sent.normal - now.normal).norm());
  return sent.platform != now.platform ||
         Offset(sent.point_m, now.point_m).norm() > most_m + 2 * now.creep_m ||
         turned_rad * kStep.foot_legs * Min(leg_m, 1) > most_m ||
         (sent.footing == Footing::kNone) != (now.footing == Footing::kNone) ||
         sent.among_steps != now.among_steps || sent.heel_overhangs != now.heel_overhangs ||
         sent.toe_overhangs != now.toe_overhangs;
}

StepEncoder::Told StepEncoder::Encode(const Encoding& encoding, int leg) {
  const Creature& creature = encoding.creature;
  const Foot& foot = creature.walker.feet[leg];
  const bool heard = (creature.footsteps.hushed >> leg & 1) == 0;
  const bool steps = foot.swinging() && foot.swing.own_duration_s == 0;
  const Event* lift = heard && steps
                          ? FindEvent(std::views::reverse(encoding.events), EventType::kLift, leg)
                          : nullptr;
  Told told;
  if (swinging_ && (!foot.swinging() || foot.swing.progress < progress_ ||
                    (heard && FindEvent(encoding.events, EventType::kPlant, leg) != nullptr))) {
    told.plant = EndSwing(encoding);
  }
  progress_ = foot.swing.progress;
  if (foot.skid) return told;
  const bool anew = began_ < 0 || encoding.cut;

  if (foot.swinging()) {
    if (!std::exchange(swinging_, true)) {
      Begin(encoding);
      told.lift = lift;
      sent_.tells_lift = lift != nullptr;
    } else if (!anew && heard == sent_.tells_plant && !HasStrayed(encoding, foot)) {
      return told;
    }
    StepPlan plan = PlanOf(creature.walker, creature.body, leg, encoding.world.time_s);
    plan.foothold = ToLocal(encoding.world.platforms, plan.foothold);
    sent_.tells_plant = heard;
    Send(encoding, plan);
    return told;
  }

  const bool was_loose = sent_.plan.mode == Foot::Mode::kLoose;
  if (!anew && foot.loose() && was_loose && std::abs(foot.leap - sent_.plan.leap) < 0.1f)
    return told;
  const Foothold hold = ToLocal(encoding.world.platforms, foot.hold);
  if (!anew && foot.planted() && !was_loose &&
      !HasMoved(sent_.plan.foothold, hold, kStep.planted_units * encoding.unit_m,
                creature.body.leg_m)) {
    return told;
  }
  if (began_ < 0 || foot.mode != sent_.plan.mode) Begin(encoding);
  Send(encoding, {.leg = leg,
                  .mode = foot.mode,
                  .time_s = encoding.world.time_s,
                  .foothold = hold,
                  .leap = foot.leap});
  return told;
}

StepEncoder::Told StepEncoder::Pause(const Encoding& encoding) {
  if (std::exchange(swinging_, false) && std::exchange(sent_.tells_plant, false)) {
    Send(encoding, StepPlan(sent_.plan));
  }
  sent_.plan.mode = Foot::Mode::kLoose;
  sent_.plan.leap = 2;  // As no foot is, so that whatever it does next is sent.
  return {};
}

// A swing that came to nothing takes back its landing.
const Event* StepEncoder::EndSwing(const Encoding& encoding) {
  swinging_ = false;
  if (!sent_.tells_plant) return nullptr;
  const Event* plant = FindEvent(encoding.events, EventType::kPlant, sent_.plan.leg);
  StepPlan plan = sent_.plan;
  if (plant == nullptr) {
    sent_.tells_plant = false;
    Send(encoding, plan);
  } else if (plant->surface != plan.foothold.surface ||
             plant->guessed != (plan.foothold.footing != Footing::kConfirmed)) {
    plan.foothold.surface = plant->surface;
    plan.foothold.footing = plant->guessed ? Footing::kGuessed : Footing::kConfirmed;
    Send(encoding, plan);
  }
  return plant;
}

bool StepEncoder::HasStrayed(const Encoding& encoding, const Foot& foot) const {
  const StepPlan& sent = sent_.plan;
  const float progress = foot.swing.progress;
  const float most_m = kStep.swinging_units * encoding.unit_m;
  // A foot that has hardly set off has hardly gone the wrong way.
  const float aim_m = progress < kStep.settling_progress
                          ? most_m / Max(SmoothStep(progress + 0.15f), 0.2f)
                          : kStep.planted_units * encoding.unit_m;
  const float late =
      std::abs(sent.progress +
               static_cast<float>(encoding.world.time_s - sent.time_s) / sent.swing_s - progress);
  const float way_m =
      Offset(foot.hold.point_m, foot.next.point_m).norm() + 4 * foot.swing.arch.height_m;
  const float speed_m = 7 * progress * (1 - progress) * way_m;  // For each share of the swing.
  return late * speed_m > most_m || late * sent.swing_s > kStep.landing_s ||
         HasMoved(sent.foothold, ToLocal(encoding.world.platforms, foot.next), aim_m,
                  encoding.creature.body.leg_m) ||
         !IsSameArch(ground_, GroundOfSwing(foot), most_m);
}

void StepEncoder::Begin(const Encoding& encoding) {
  if (began_ == encoding.now) return;
  encoding.log.Retire({Kind::kStep, sent_.plan.leg, last_began_});
  last_began_ = std::exchange(began_, encoding.now);
}

void StepEncoder::Send(const Encoding& encoding, const StepPlan& plan) {
  sent_.age = encoding.now - began_;
  sent_.plan = plan;
  sent_.plan.time_s = TimeOf(encoding.now);
  sent_.plan.progress += static_cast<float>(sent_.plan.time_s - plan.time_s) / plan.swing_s;
  ground_ = plan.ground;
  encoding.Set({Kind::kStep, plan.leg, began_}, kByPlans, sent_, plan.foothold.platform);
}

}  // namespace footfall::replication
