// Fits a pose that was made on a flat floor to the ground that the creature is on.
#pragma once

#include <optional>
#include <vector>

#include "core/layers/animator.h"
#include "core/layers/clip_foot.h"
#include "core/locomotion/walker.h"

namespace footfall {

struct GroundedLeg {
  float weight = 0;    // How far clips have the leg,
  float anchored = 0;  // and how far its foot keeps to the ground.
  FootPose pose = {Vec3::Zero(), Quat::Identity(), Quat::Identity()};
};

struct Grounding {
  // The gait goes on unseen, and the plane that it rides over is the clip's floor.
  void Follow(const Animator& animator, const Rig& rig, float scale, const Walker& walker,
              const Place& root_before, const Substep& substep);

  // Takes the answer to one of a leg's probes, in the world's frame.
  void ApplySample(int leg, const Sample& sample, const ScaledBody& metrics, Prober& prober);

  void Visit(auto& field) {
    field("feet", feet, kMaxLegs);
    field("sag", pelvis_drop_m);
  }

  std::vector<ClipFoot> feet;  // Empty until a clip has played.
  Spring<float> pelvis_drop_m;

  // A follower's, with each foot's from when it is first told. Snapshots do not save them.
  std::vector<std::optional<ClipFootPlan>> plans;

  // Found anew in each substep.
  std::vector<GroundedLeg> legs;
  BoneFrame body;  // In the skeleton's units.
};

}  // namespace footfall
