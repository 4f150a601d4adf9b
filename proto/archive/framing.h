// An archive's pieces as a stream of bytes: "FOOTFALL", and for each piece its length, that
// length's complement, its bytes, and a checksum of all the pieces so far.
#pragma once

#include <cstdint>
#include <istream>
#include <ostream>

#include "proto/archive/pieces.h"

namespace footfall {

// Both keep a reference to their stream, and hold one piece at a time.

// It flushes at the end. An error of the stream's is named by `errno`.
PieceSink FramesTo(std::ostream& out);

// It checks the first piece, and that nothing follows the end.
PieceSource FramesFrom(std::istream& in, v1::ArchiveKind kind);

// Reads to the end without building anything, which is much quicker than playing.
absl::Status CheckFrames(std::istream& in, v1::ArchiveKind kind);

}  // namespace footfall
