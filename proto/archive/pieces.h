// What all readers and writers of an archive agree on. See archive.proto and docs/recordings.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "footfall/v1/archive.pb.h"

namespace footfall {

inline constexpr uint32_t kArchiveFormat = 1;
inline constexpr size_t kMaxPieceBytes = size_t{4} << 20;
inline constexpr size_t kFragmentBytes = size_t{3} << 20;
inline constexpr size_t kMaxJoinedBytes = size_t{64} << 20;

using PieceSink = std::function<absl::Status(const v1::ArchivePiece& piece)>;

// Past the last piece that it has, it gives `TruncatedArchive`.
using PieceSource = std::function<absl::StatusOr<v1::ArchivePiece>()>;

// Each fault has a code of its own. `kind` is what the reader was looking for.
absl::Status NotAnArchive(v1::ArchiveKind kind);                           // INVALID_ARGUMENT
absl::Status TruncatedArchive(v1::ArchiveKind kind);                       // OUT_OF_RANGE
absl::Status DamagedArchive(v1::ArchiveKind kind, absl::string_view how);  // DATA_LOSS

// FAILED_PRECONDITION for a newer format.
absl::Status CheckFirstPiece(v1::ArchiveKind kind, const v1::ArchivePiece& piece);

// Gives `sink` the piece itself or, if that is too large, its fragments.
absl::Status PutPiece(const v1::ArchivePiece& piece, const PieceSink& sink);

// Takes a piece as it was before `PutPiece`.
absl::StatusOr<v1::ArchivePiece> TakePiece(v1::ArchiveKind kind, const PieceSource& source);

v1::ArchivePiece EndPiece();

}  // namespace footfall
