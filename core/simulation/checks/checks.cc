#include "core/simulation/checks/checks.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/controls/check_controls.h"
#include "core/field_errors.h"
#include "core/layers/check_layers.h"
#include "core/rig/anatomy.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/simulation/checks/check_steps.h"
#include "core/simulation/moves/check_moves.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr double kMaxAngleRad = 1e5;  // Beyond this, a float is too coarse to be an angle.
constexpr double kMaxImpulse = 1e18;
constexpr float kMaxObjectMassKg = 1e15f;

absl::Status CheckAngle(absl::string_view field, double radians) {
  return InRange(field, radians, -kMaxAngleRad, kMaxAngleRad);
}

absl::Status CheckKnown(absl::string_view field, PlatformId id, const Platforms& platforms) {
  return platforms.Knows(id)
             ? absl::OkStatus()
             : FieldError(field, "no platform ", id, "; send its pose in `platforms`");
}

absl::Status CheckRoot(const Root& root, const Platforms& platforms) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin("root.position_m", root.position_m, kMaxCoordinateM));
  FOOTFALL_RETURN_IF_ERROR(CheckAngle("root.yaw_rad", root.yaw_rad));
  if (root.tilt.w() != 1 || root.tilted()) {
    FOOTFALL_RETURN_IF_ERROR(CheckHasLength("root.tilt", root.tilt.coeffs()));
  }
  return CheckKnown("root.platform", root.platform, platforms);
}

absl::Status CheckStyle(const Style& style, size_t legs) {
  FOOTFALL_RETURN_IF_ERROR(InRange("style.height", style.height, 0.3f, 1.2f));
  FOOTFALL_RETURN_IF_ERROR(InRange("style.stride", style.stride, 0.3f, 2.0f));
  FOOTFALL_RETURN_IF_ERROR(InRange("style.lift", style.lift, 0.0f, 4.0f));
  FOOTFALL_RETURN_IF_ERROR(InRange("style.bob", style.bob, 0.0f, 4.0f));
  if (style.lameness.size() > legs) {
    return FieldError("style.lameness", style.lameness.size(), " entries for ", legs, " legs");
  }
  for (const float lameness : style.lameness) {
    FOOTFALL_RETURN_IF_ERROR(InRange("style.lameness", lameness, 0.0f, 1.0f));
  }
  return absl::OkStatus();
}

absl::Status CheckIntent(const Intent& intent, BodyMode mode) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin("intent.velocity_mps", intent.velocity_mps, kMaxSpeedMps));
  FOOTFALL_RETURN_IF_ERROR(CheckAngle("intent.yaw_rad", intent.yaw_rad.value_or(0)));
  if (mode == BodyMode::kSteered) return absl::OkStatus();
  return FieldError("intent", "this body is placed; send it roots, or spawn it as steered");
}

absl::Status CheckImpulse(const Impulse& impulse) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin("impulse.linear_ns", impulse.linear_ns, kMaxImpulse));
  return AllWithin("impulse.angular_nms", impulse.angular_nms, kMaxImpulse);
}

absl::Status CheckBlow(const Blow& blow, const Rig& rig) {
  const absl::Status found = FindJoint(rig.skeleton, blow.joint).status();
  return found.ok() ? AllWithin("linear_ns", blow.linear_ns, kMaxImpulse)
                    : FieldError("joint", found.message());
}

absl::Status CheckBlows(const std::vector<Blow>& blows, const Rig& rig) {
  if (blows.size() > kMaxJoints)
    return FieldError("blows", blows.size(), ", but the limit is ", kMaxJoints);
  for (size_t i = 0; i < blows.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("blows", i, CheckBlow(blows[i], rig)));
  }
  return absl::OkStatus();
}

absl::Status CheckObject(const Sample& sample) {
  FOOTFALL_RETURN_IF_ERROR(
      InRange("object_mass_kg", sample.object_mass_kg, 0.0f, kMaxObjectMassKg));
  FOOTFALL_RETURN_IF_ERROR(
      AllWithin("object_velocity_mps", sample.object_velocity_mps, kMaxSpeedMps));
  if (sample.object != 0 || sample.object_mass_kg == 0) return absl::OkStatus();
  return FieldError("object", "what has a mass needs an id that is not zero");
}

}  // namespace

absl::Status CheckPlatform(const Platform& platform) {
  if (platform.id == kNoPlatform) return FieldError("id", "must not be zero");
  FOOTFALL_RETURN_IF_ERROR(AllWithin("position_m", platform.position_m, kMaxCoordinateM));
  return CheckHasLength("rotation", platform.rotation.coeffs());
}

absl::Status CheckStimulus(const Stimulus& stimulus) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin("position_m", stimulus.position_m, kMaxCoordinateM));
  return InRange("lifetime_s", stimulus.lifetime_s.value_or(0), 0.0f, kMaxLifetimeS);
}

absl::Status CheckTick(const TickInputs& inputs, const WorldState& world) {
  FOOTFALL_RETURN_IF_ERROR(InRange("dt_s", inputs.dt_s, kMinTickS, kMaxTickS));
  if (world.time_s + inputs.dt_s > kLatestTimeS) {
    return FieldError("dt_s", "the world's clock would pass its limit of ", kLatestTimeS, " s");
  }
  const size_t added = std::ranges::count_if(inputs.platforms, [&](const Platform& platform) {
    return !world.platforms.Knows(platform.id);
  });
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("platforms", world.platforms.all().size() + added, kMaxPlatforms));
  for (size_t i = 0; i < inputs.platforms.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("platforms", i, CheckPlatform(inputs.platforms[i])));
  }
  FOOTFALL_RETURN_IF_ERROR(CheckCount("stimuli", inputs.stimuli.size(), kMaxStimuli));
  for (size_t i = 0; i < inputs.stimuli.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("stimuli", i, CheckStimulus(inputs.stimuli[i])));
  }
  if (inputs.stimuli.size() + world.stimuli.all().size() <= kMaxStimuli) return absl::OkStatus();
  return CheckCount("stimuli, with those still alive",
                    world.stimuli.CountAfter(inputs.stimuli, world.time_s + inputs.dt_s),
                    kMaxStimuli);
}

absl::Status CheckTickWithoutWorld(const TickInputs& inputs) {
  return CheckTick(inputs, WorldState{});
}

absl::Status CheckSpawn(const Spawn& spawn, const WorldState& world) {
  if (spawn.id == 0) return FieldError("id", "must not be zero");
  if (world.store.Find(spawn.id) != nullptr) {
    return absl::AlreadyExistsError(absl::StrCat("id: there is already a creature ", spawn.id));
  }
  if (world.store.size() >= kMaxCreatures) {
    return absl::ResourceExhaustedError(
        absl::StrCat("id: the world is at its limit of ", kMaxCreatures, " creatures"));
  }
  if (spawn.rig == nullptr) return FieldError("rig", "not set");
  FOOTFALL_RETURN_IF_ERROR(CheckBuilt(*spawn.rig));
  FOOTFALL_RETURN_IF_ERROR(CheckScale(spawn.scale, *spawn.rig));
  FOOTFALL_RETURN_IF_ERROR(CheckMode(spawn.mode, *spawn.rig));
  return CheckRoot(spawn.root, world.platforms);
}

absl::Status CheckScale(float scale, const Rig& rig) {
  const float leg_m = scale * rig.leg_length;
  if (leg_m >= kMinLegM && leg_m <= kMaxLegM) return absl::OkStatus();
  return FieldError("scale", scale, " makes the legs ", leg_m, " m long, which is not from ",
                    kMinLegM, " to ", kMaxLegM);
}

absl::Status CheckInput(const CreatureInput& input, const Creature& creature,
                        const Platforms& platforms) {
  if (input.root) FOOTFALL_RETURN_IF_ERROR(CheckRoot(*input.root, platforms));
  for (size_t i = 0; i < input.steps.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("steps", i, CheckKnown("platform", input.steps[i].platform, platforms)));
  }
  if (!input.pose.empty() && input.handovers.empty() && creature.overrides->idle() &&
      !(input.base ? input.base->takes_poses : creature.animator->base.takes_poses)) {
    return FieldError("pose", "nothing takes one; set base.takes_poses, or hand joints over");
  }
  if (input.leap) {
    FOOTFALL_RETURN_IF_ERROR(CheckKnown("leap.platform", input.leap->platform, platforms));
    FOOTFALL_RETURN_IF_ERROR(CheckCanLeapNow(input, creature));
  }
  return CheckHeldInputs(input, *creature.rig, creature.held_inputs.mode);
}

absl::Status CheckHeldInputs(const CreatureInput& input, const Rig& rig, BodyMode mode) {
  if (input.velocity_mps) {
    FOOTFALL_RETURN_IF_ERROR(AllWithin("velocity_mps", *input.velocity_mps, kMaxSpeedMps));
  }
  if (input.intent) FOOTFALL_RETURN_IF_ERROR(CheckIntent(*input.intent, mode));
  if (input.impulse) FOOTFALL_RETURN_IF_ERROR(CheckImpulse(*input.impulse));
  if (!input.blows.empty()) FOOTFALL_RETURN_IF_ERROR(CheckBlows(input.blows, rig));
  if (input.style) FOOTFALL_RETURN_IF_ERROR(CheckStyle(*input.style, rig.soles.size()));
  if (input.look_at && input.look_at->target_m) {
    FOOTFALL_RETURN_IF_ERROR(
        AllWithin("look_at.target_m", *input.look_at->target_m, kMaxCoordinateM));
  }
  if (input.posture || input.clings || input.leap || input.mouth_at) {
    FOOTFALL_RETURN_IF_ERROR(CheckMoves(input, rig));
  }
  FOOTFALL_RETURN_IF_ERROR(CheckSteps(input, rig));
  FOOTFALL_RETURN_IF_ERROR(CheckLayers(input, rig));
  return CheckControls(input, rig);
}

absl::Status CheckSample(const Sample& sample, const Platforms& platforms) {
  if (sample.contact != Contact::kHit) {
    return sample.probe != 0
               ? absl::OkStatus()
               : FieldError("contact", "a sample that answers no probe must be a hit");
  }
  FOOTFALL_RETURN_IF_ERROR(AllWithin("point_m", sample.point_m, kMaxCoordinateM));
  FOOTFALL_RETURN_IF_ERROR(CheckHasLength("normal", sample.normal));
  if (sample.object_mass_kg != 0 || sample.object_velocity_mps != Vec3::Zero()) {
    FOOTFALL_RETURN_IF_ERROR(CheckObject(sample));
  }
  return CheckKnown("platform", sample.platform, platforms);
}

absl::Status NoCreature(absl::string_view field, CreatureId id) {
  return absl::NotFoundError(absl::StrCat(field, ": no creature ", id));
}

}  // namespace footfall
