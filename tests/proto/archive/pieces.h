// Archives as lists of pieces, for tests that change them.
#pragma once

#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "core/status_macros.h"
#include "proto/archive/framing.h"
#include "proto/archive/replay.h"

namespace footfall {

using Pieces = std::vector<v1::ArchivePiece>;

// Written by the first release that had format 1, and never to be written again. In both, the
// built-in duck, as creature 1, is steered up a ramp while it nods. The snapshot is of tick 30. The
// recording holds the 60 ticks after that, and a second duck arrives in the first of them.
inline constexpr char kStoredSnapshot[] = FOOTFALL_SOURCE_DIR "/tests/proto/archive/1.snapshot";
inline constexpr char kStoredRecording[] = FOOTFALL_SOURCE_DIR "/tests/proto/archive/1.recording";

inline std::string BytesOf(const Pieces& pieces) {
  std::ostringstream out;
  const PieceSink sink = FramesTo(out);
  for (const v1::ArchivePiece& piece : pieces) EXPECT_TRUE(sink(piece).ok());
  return out.str();
}

inline Pieces PiecesOf(const std::string& bytes, v1::ArchiveKind kind) {
  std::istringstream in(bytes);
  const PieceSource source = FramesFrom(in, kind);
  Pieces pieces;
  while (pieces.empty() || !pieces.back().has_end()) pieces.push_back(source().value());
  return pieces;
}

inline v1::RecordedTick& TickIn(Pieces& pieces, uint64_t tick) {
  for (v1::ArchivePiece& piece : pieces) {
    if (piece.tick().inputs().tick() == tick) return *piece.mutable_tick();
  }
  throw std::out_of_range("no such tick");
}

struct Replayed {
  Session session;
  std::optional<Mismatch> mismatch;
  bool compared = false;
};

inline absl::StatusOr<Replayed> ReplayAll(const std::string& bytes) {
  std::istringstream in(bytes);
  Replay replay(FramesFrom(in, v1::ARCHIVE_KIND_RECORDING));
  FOOTFALL_ASSIGN_OR_RETURN(Session session, replay.Open());
  for (bool more = true; more;) {
    FOOTFALL_ASSIGN_OR_RETURN(more, replay.Step(session));
  }
  return Replayed{std::move(session), replay.mismatch(), replay.archive().same_bits()};
}

MATCHER_P2(IsMismatchAt, tick, creature, "") {
  if (!arg) return false;
  *result_listener << "tick " << arg->tick << ", creature " << arg->creature;
  return arg->tick == static_cast<uint64_t>(tick) &&
         arg->creature == static_cast<CreatureId>(creature);
}

}  // namespace footfall
