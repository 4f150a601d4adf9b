#include "core/simulation/blows.h"

#include <algorithm>

#include "core/physics/stagger.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

constexpr float kRigidShare = 0.5f;  // Of a blow's torque. The rest goes into the flinch.

// Returns what it does to the body as a whole.
Impulse Strike(const std::string& name, const Vec3& linear_ns, Creature& creature) {
  const PoseRig& pose_rig = creature.rig->anatomy->pose_rig;
  const ScaledBody& body = creature.body;
  const int joint = *FindJoint(creature.rig->skeleton, name);
  const auto bone = static_cast<int>(
      std::ranges::find(pose_rig.outputs, joint, &BoneOutput::joint) - pose_rig.outputs.begin());
  const Heading heading(creature.walker.travel.place.yaw_rad);
  if (!creature.flinches) creature.flinches.emplace();
  creature.flinches->Strike(bone, heading.ToLocal(Jolt().With({linear_ns}, body.hull).linear_mps),
                            body);
  const Vec3 lever_m = (MiddleOf(*creature.rig, bone) - body.unscaled->hips_m) * creature.scale;
  return {linear_ns, kRigidShare * heading.ToWorld(lever_m).cross(linear_ns)};
}

}  // namespace

void TakeBlows(const CreatureInput& input, Creature& creature) {
  const bool steered = creature.held_inputs.mode == BodyMode::kSteered;
  const Hull& hull = creature.body.hull;
  Jolt jolt = steered ? creature.physics->shove : Jolt();
  const auto unrolled = [&](const Vec3& world) -> Vec3 {
    return creature.climber ? creature.climber->body().turn.conjugate() * world : world;
  };
  if (const std::optional<Impulse>& impulse = input.impulse) {
    jolt = jolt.With({unrolled(impulse->linear_ns), unrolled(impulse->angular_nms)}, hull);
  }
  for (const Blow& blow : input.blows) {
    jolt = jolt.With(Strike(blow.joint, unrolled(blow.linear_ns), creature), hull);
  }
  HeldInputs& held = creature.held_inputs;
  if (!Horizontal(jolt.linear_mps).isZero(0))
    held.shoved_rad = Atan2(jolt.linear_mps.x(), jolt.linear_mps.z());
  if (steered) {
    creature.physics.Edit().shove = jolt;
  } else if (!IsResting(held.posture)) {
    Stagger(jolt, creature.body, creature.walker);
  }
}

}  // namespace footfall
