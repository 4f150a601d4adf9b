#include "core/simulation/blows.h"

#include <algorithm>

#include "core/physics/stagger.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr float kRigidShare = 0.5f;  // Of a blow's torque. The rest goes into the flinch.

// Returns what it does to the body as a whole.
Impulse Strike(const Blow& blow, Creature& creature) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  const ScaledBody& body = creature.body;
  const int joint = *FindJoint(creature.rig->skeleton, blow.joint);
  const auto bone = static_cast<int>(
      std::ranges::find(pose_rig.outputs, joint, &BoneOutput::joint) - pose_rig.outputs.begin());
  const Heading heading(creature.walker.travel.place.yaw_rad);
  if (!creature.flinches) creature.flinches.emplace();
  creature.flinches->Strike(
      bone, heading.ToLocal(Jolt().With({blow.linear_ns}, body.hull).linear_mps), body);
  const Vec3 lever_m = (MiddleOf(*creature.rig, bone) - body.unscaled->hips_m) * creature.scale;
  return {blow.linear_ns, kRigidShare * heading.ToWorld(lever_m).cross(blow.linear_ns)};
}

}  // namespace

void TakeBlows(const CreatureInput& input, Creature& creature) {
  const bool steered = creature.held_inputs.mode == BodyMode::kSteered;
  const Hull& hull = creature.body.hull;
  Jolt jolt = steered ? creature.physics->shove : Jolt();
  if (input.impulse) jolt = jolt.With(*input.impulse, hull);
  for (const Blow& blow : input.blows) jolt = jolt.With(Strike(blow, creature), hull);
  if (steered) {
    creature.physics.Edit().shove = jolt;
  } else {
    Stagger(jolt, creature.body, creature.walker);
  }
}

}  // namespace footfall
