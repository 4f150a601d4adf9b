#include "core/simulation/goals/override_goals.h"

#include "core/math/plain.h"

namespace footfall {

void WriteOverrides(const Creature& creature, int lane, Block& block) {
  const std::vector<HandedBone>& bones = creature.overrides->bones;
  block.goals.handed.resize(bones.size());
  block.feedback.bones.resize(bones.size());
  for (size_t bone = 0; bone < bones.size(); ++bone) {
    const auto& [frame, weight] = bones[bone].inertia.shown;
    HandedRows& rows = block.goals.handed[bone];
    rows.frame.rotation.Set(lane, Plain(frame.turn));
    rows.frame.position.Set(lane, creature.InSkeletonUnits(frame.offset * creature.scale));
    rows.weight[lane] = weight;
    rows.posed.Set(lane, Plain(bones[bone].posed));
  }
}

void ReadOverrides(const Feedback& feedback, int lane, Creature& creature) {
  for (size_t bone = 0; bone < creature.overrides->bones.size(); ++bone) {
    const FrameRows& rows = feedback.bones[bone];
    creature.overrides.Edit().bones[bone].Notice(
        {ToEigen(rows.rotation.Get(lane)).normalized(), ToEigen(rows.position.Get(lane))});
  }
}

}  // namespace footfall
