// Keeps a creature's events from being heard twice when its ticks are played again.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "core/world/outputs.h"

namespace footfall {

class HeardEvents {
 public:
  // After a correction, a step that has been heard may lie ahead again.
  void Doubt();

  // Leaves those of `events` that have not been heard. They are all from before `now_s`.
  void KeepNew(std::vector<Event>& events, double now_s);

 private:
  struct Last {
    EventType type = EventType::kPlant;
    double time_s = 0;
    bool in_doubt = false;
  };

  bool IsNew(const Event& event);

  std::map<std::pair<int, int>, Last> last_;  // By leg and arm, of the events that alternate.
  double until_s_ = 0;
};

}  // namespace footfall
