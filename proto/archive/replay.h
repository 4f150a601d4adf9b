// Plays a recording into a session, and checks that it comes to the same bits.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "proto/archive/unpacker.h"

namespace footfall {

struct Mismatch {
  uint64_t tick = 0;
  CreatureId creature = 0;  // The lowest that differs. Zero if only the rest of the world does.
};

class Replay {
 public:
  explicit Replay(PieceSource source) : archive_(v1::ARCHIVE_KIND_RECORDING, std::move(source)) {}

  // Gives the session as it was when recording began.
  absl::StatusOr<Session> Open() { return archive_.Open(); }

  // Applies the next tick to that session. Gives false at the end, and must then not be called.
  absl::StatusOr<bool> Step(Session& session, ParallelFor parallel_for = RunSerially);

  // The first so far. There is never one under another version of the simulation.
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

  const Unpacker& archive() const { return archive_; }

 private:
  Unpacker archive_;
  std::optional<Mismatch> mismatch_;
};

}  // namespace footfall
