// What an archive takes from a session. That is all that has to happen between two ticks: a
// `Packer` can make pieces of it later, on another thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "proto/session/session.h"

namespace footfall {

// What a state or a tick cannot be played without.
struct Dependencies {
  std::vector<uint64_t> rigs;
  std::vector<uint64_t> clips;
  std::shared_ptr<const HostedGround> ground;
};

struct CapturedState {
  Dependencies uses;
  SessionState state;
};

struct TickHashes {
  std::vector<CreatureId> creatures;  // In order.
  std::vector<uint64_t> of_creatures;
  uint64_t of_world = 0;  // Without its creatures.
};

struct CapturedTick {
  size_t bytes() const;  // Without the ground's.

  Dependencies uses;
  uint64_t tick = 0;
  double dt_s = 0;
  std::string request;  // Serialised, which is smaller and quicker than a copy.
  std::vector<Sample> hosted_answers;
  TickHashes hashes;
};

Dependencies DependenciesOf(const Session& session);
CapturedState CaptureState(const Session& session);

// Both are of the tick that the session has just applied. An item that could not be read, or that
// a server's limit refused, is captured as a blank, which fails in a replay too.
TickHashes HashTick(const Session& session);
CapturedTick CaptureTick(const Session& session);

}  // namespace footfall
