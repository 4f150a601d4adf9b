#include "core/simulation/moves/check_moves.h"

#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr float kShortestFlightS = 0.05f;

absl::Status CheckWalks(absl::string_view field, absl::string_view deed, const Rig& rig) {
  if (rig.soles.empty()) return FieldError(field, "a body without legs cannot ", deed);
  if (rig.anatomy->backbone.empty()) return absl::OkStatus();
  return FieldError(field, "a long body follows its own track, and cannot ", deed);
}

absl::Status CheckLeap(const Leap& leap, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(CheckWalks("leap", "leap", rig));
  FOOTFALL_RETURN_IF_ERROR(AllWithin("leap.landing_m", leap.landing_m, kMaxCoordinateM));
  const float takes_off_s = leap.takes_off_in_s.value_or(0);
  FOOTFALL_RETURN_IF_ERROR(InRange("leap.takes_off_in_s", takes_off_s, 0.0f, kMaxLeapS));
  if (!leap.lands_in_s) return absl::OkStatus();
  return InRange("leap.lands_in_s", *leap.lands_in_s, takes_off_s + kShortestFlightS, kMaxLeapS);
}

absl::Status CheckMouth(const Point& target_m, const Rig& rig) {
  if (rig.anatomy->pose_rig.gaze.empty()) {
    return FieldError("mouth_at",
                      "it has no head that turns on its body; name one as `head` in its rig spec");
  }
  return AllWithin("mouth_at.target_m", target_m, kMaxCoordinateM);
}

}  // namespace

absl::Status CheckMode(BodyMode mode, const Rig& rig) {
  if (mode == BodyMode::kPlaced || !rig.soles.empty() || !rig.anatomy->backbone.empty()) {
    return absl::OkStatus();
  }
  return FieldError("mode",
                    "a rig without legs cannot walk; list each leg's joints, from hip to foot, "
                    "under `legs` in its rig spec");
}

absl::Status CheckMoves(const CreatureInput& input, const Rig& rig) {
  if (input.posture.value_or(Posture::kStand) != Posture::kStand) {
    FOOTFALL_RETURN_IF_ERROR(CheckWalks("posture", "crouch, sit, lie down or collapse", rig));
  }
  if (input.clings == true) FOOTFALL_RETURN_IF_ERROR(CheckWalks("clings", "cling", rig));
  if (input.leap) FOOTFALL_RETURN_IF_ERROR(CheckLeap(*input.leap, rig));
  if (!input.mouth_at || !input.mouth_at->target_m) return absl::OkStatus();
  return CheckMouth(*input.mouth_at->target_m, rig);
}

absl::Status CheckCanLeapNow(const CreatureInput& input, const Creature& creature) {
  const auto refuse = [](absl::string_view why) {
    return absl::FailedPreconditionError(absl::StrCat("leap: ", why));
  };
  if (input.posture.value_or(creature.held_inputs.posture) == Posture::kCollapse) {
    return refuse("it has collapsed; give it another posture first");
  }
  if (creature.held_inputs.mode == BodyMode::kPlaced) return absl::OkStatus();
  if (creature.physics->hover.falling) return refuse("it is in the air, with nothing to push off");
  if (creature.climber && creature.climber->root().up().y() < 0.99f) {
    return refuse("it clings to a slope or a wall; let it drop first");
  }
  return absl::OkStatus();
}

const char* MisfitOfMoves(const Creature& creature) {
  const Rig& rig = *creature.rig;
  const HeldInputs& held = creature.held_inputs;
  const bool walks = !rig.soles.empty() && rig.anatomy->backbone.empty();
  if (creature.climber ? creature.climber->feet().size() != rig.soles.size() : held.clings) {
    return "climber";
  }
  const size_t shifts = creature.walker.home_shifts_m.size();
  if (shifts != 0 && shifts != rig.soles.size()) return "walker.home_shifts";
  if (!walks && (held.clings || held.posture != Posture::kStand)) return "orders";
  if (!walks && (creature.resting || creature.leap)) return creature.leap ? "leap" : "resting";
  if (creature.mouth && rig.anatomy->pose_rig.gaze.empty()) return "mouth";
  return creature.track && rig.anatomy->backbone.empty() ? "track" : nullptr;
}

}  // namespace footfall
