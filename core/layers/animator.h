// All the clips that one creature plays, and the pose that they make together.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/layers/action_player.h"
#include "core/layers/base_player.h"
#include "core/layers/inertia.h"

namespace footfall {

class Animator {
 public:
  // `input` has passed its check.
  void ApplyInput(const CreatureInput& input, const Rig& rig, float scale);

  // `attends` says whether the creature has anything to look at.
  void Advance(const Rig& rig, float scale, const Travel& root, bool attends,
               const Substep& substep);

  bool idle() const {
    return pose.empty() && added.empty() && base.clips.empty() && base.pose.empty() &&
           actions.empty();
  }

  // Calls `visit` with each ClipRef.
  void ForEachClip(const auto& visit) {
    for (BasePlayer::Entry& entry : base.clips) visit(entry.ref);
    for (ActionPlayer& action : actions) visit(action.ref);
  }

  // After a restore, whether the state fits the rig.
  bool Fits(const Rig& rig) const;

  void Visit(auto& field) {
    field("base", base);
    field("actions", actions, kActionSlots);
    field("pose", pose, kMaxJoints);
    field("added", added, kMaxJoints);
    field("let_go", let_go);
    field("gaze_hold", gaze_hold);
  }

  BasePlayer base;
  std::vector<ActionPlayer> actions;  // Ordered by slot.

  // For each bone, or empty while there is nothing to show.
  std::vector<InertialBone> pose;   // Takes the place of the creature's own, by its weight.
  std::vector<InertialBone> added;  // A turn and a shift on top of that.
  Spring<float> let_go;             // From 0 to 1, how far the feet have let go of the ground,
  Spring<float> gaze_hold;          // and how far a clip that has the head keeps it from the gaze.
  std::vector<RootMotion> root_motions;  // Of this tick.

 private:
  // Notes that a source is about to jump, or just has, for the bones that it moves.
  void Jump(const BoneMask& mask, bool additive, float within_s, const Rig& rig);
  void Jump(const ActionPlayer& action, float within_s, const Rig& rig);
  void Start(const Action& action, const Rig& rig);
  void AdvanceActions(float scale, const Travel& root, const Substep& substep);
  void EaseHolds(const Rig& rig, bool attends, const Substep& substep);
};

}  // namespace footfall
