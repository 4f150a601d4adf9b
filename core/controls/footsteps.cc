#include "core/controls/footsteps.h"

#include <algorithm>
#include <utility>

#include "core/locomotion/footwork.h"

namespace footfall {

uint32_t PlantedLegs(const Walker& walker, const Controller& controller) {
  uint32_t planted = 0;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    const bool hushed = !controller.legs.empty() && controller.legs[leg].hushed;
    if (walker.feet[leg].planted() && !hushed) planted |= 1u << leg;
  }
  return planted;
}

void HushFootsteps(const Walker& walker, size_t first_event, const Moment& moment,
                   Controller& controller) {
  for (int leg = 0; leg < std::ssize(controller.legs); ++leg) {
    LegInHand& state = controller.legs[leg];
    const bool was_hushed = std::exchange(state.hushed, state.taken.value > 0.5f);
    if (was_hushed) {
      const auto steps = std::ranges::remove(moment.events.begin() + first_event,
                                             moment.events.end(), leg, &Event::leg);
      moment.events.erase(steps.begin(), steps.end());
    }
    const Foot& foot = walker.feet[leg];
    if (was_hushed == state.hushed || !foot.planted()) continue;
    moment.Emit(StepEvent(was_hushed ? EventType::kPlant : EventType::kLift, leg, foot.hold), 0);
  }
}

}  // namespace footfall
