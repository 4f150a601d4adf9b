#include "core/simulation/footsteps.h"

#include <algorithm>

#include "core/locomotion/feet/foot_state.h"

namespace footfall {

void Footsteps::EmitEvents(const Walker& walker, const Grounding& clips,
                           const Controller& controller, uint32_t handed_legs, Substep substep) {
  if ((hushed | handed_legs) == 0 && clips.legs.empty() && controller.legs.empty()) return;
  substep.hushed_legs = 0;
  const uint32_t told = PlantedLegs(walker);
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    const uint32_t bit = 1u << leg;
    const bool in_hand = (handed_legs & bit) != 0 ||
                         (!controller.legs.empty() && controller.legs[leg].taken.value > 0.5f);
    const ClipFoot* clip =
        !clips.legs.empty() && clips.legs[leg].weight > 0.5f ? &clips.feet[leg] : nullptr;
    const bool down =
        !in_hand && (clip != nullptr ? clip->planted && clips.legs[leg].anchored > 0.25f
                                     : walker.feet[leg].planted());
    hushed = in_hand || clip != nullptr ? hushed | bit : hushed & ~bit;
    planted = down ? planted | bit : planted & ~bit;
    if (down == ((told & bit) != 0)) continue;

    Event step = StepEvent(down ? EventType::kPlant : EventType::kLift, leg,
                           clip != nullptr ? clip->hold : walker.feet[leg].hold);
    if (clip != nullptr && down) step.impact_speed_mps = clip->impact_mps;
    if (clip != nullptr && !clip->down) step.lands_in_s = clip->swing_s;
    substep.Emit(step, 0);
  }
}

uint32_t Footsteps::PlantedLegs(const Walker& walker) const {
  uint32_t by_gait = 0;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    if (walker.feet[leg].planted()) by_gait |= 1u << leg;
  }
  return (by_gait & ~hushed) | (planted & hushed);
}

}  // namespace footfall
