// Turns a world, tick by tick, into the frames from which every viewer's `Replicator` writes.
#pragma once

#include <memory>

#include "core/math/convention.h"
#include "core/world/world.h"

namespace footfall {

struct ReplicationFrame;

// A `Driver` has one of its own. One thread at a time may use it, while the world stands still.
class ReplicationEncoder {
 public:
  // The convention is that of the replicators' interests.
  explicit ReplicationEncoder(Convention convention = Convention::kGltf);
  ReplicationEncoder(ReplicationEncoder&& other) noexcept;
  ReplicationEncoder& operator=(ReplicationEncoder&& other) noexcept;
  ~ReplicationEncoder();

  // Call it after every tick, with that tick's outputs. After a gap or a restore, every follower
  // starts afresh.
  std::shared_ptr<const ReplicationFrame> Encode(const World& world, const TickOutputs& outputs,
                                                 ParallelFor parallel_for = RunSerially);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
