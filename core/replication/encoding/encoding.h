// What each part of a creature's encoder is handed in one tick.
#pragma once

#include <span>

#include "core/replication/encoding/record_log.h"
#include "core/simulation/state.h"

namespace footfall::replication {

inline constexpr Audience kSimulators = kByPlans | kByRoot;

struct Encoding {
  void Set(const Slot& slot, Audience audience, auto& record,
           PlatformId platform = kNoPlatform) const {
    log.Set(slot, audience, record, unit_m, platform);
  }

  // From a stamp to the end of the tick.
  float Since(Stamp stamp) const { return static_cast<float>(world.time_s - TimeOf(stamp)); }

  const WorldState& world;
  const Creature& creature;
  std::span<const Event> events;  // The creature's.
  RecordLog& log;
  float unit_m;
  float dt_s;
  Stamp now;   // The nearest to the end of the tick.
  bool first;  // Nothing has been sent of this creature.
  bool cut;
};

}  // namespace footfall::replication
