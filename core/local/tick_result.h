// What one tick gives back, in memory of the caller's own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/history/pose.h"

namespace footfall {

inline constexpr int kMaxWantedStates = 64;  // In one tick.

struct ReplicationFrame;

// All that one creature was at the end of a tick, for a `Predictor` to go on from.
struct CreatureState {
  CreatureId creature = 0;
  double time_s = 0;  // On the world's clock.
  std::string snapshot;
  std::vector<Probe> probes;  // Those that it asked in that tick.
};

// All but the failures are ordered by creature id, and one creature's events by time.
struct TickResult : PosedTick {
  std::vector<Event> events;
  std::vector<Probe> probes;  // None if the world has ground of its own.
  std::vector<ControlResult> controls;
  std::vector<RootMotion> root_motions;
  std::vector<Failure> failures;
  std::vector<CreatureState> states;
  std::optional<uint64_t> state_hash;

  // What each viewer's `Replicator` writes its packets from, if the driver's options ask for it.
  std::shared_ptr<const ReplicationFrame> replication;

  // Not zero if the server crashed, and the driver could not send all ticks since its checkpoint
  // again. The world has gone back by this long, and has forgotten what those ticks said.
  double lost_s = 0;
};

}  // namespace footfall
