#include "proto/archive/pieces.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "proto/wire/parse_budget.h"

namespace footfall {
namespace {

const char* NounFor(v1::ArchiveKind kind) {
  return kind == v1::ARCHIVE_KIND_SNAPSHOT ? "snapshot" : "recording";
}

absl::Status CheckJoinedSize(size_t bytes) {
  if (bytes <= kMaxJoinedBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("a tick or a rig may take at most ", kMaxJoinedBytes >> 20, " MiB"));
}

absl::Status ParseJoined(const std::string& joined, v1::ArchivePiece& piece) {
  const google::protobuf::Descriptor& type = *piece.GetDescriptor();
  google::protobuf::io::ArrayInputStream bytes(joined.data(), static_cast<int>(joined.size()));
  FOOTFALL_RETURN_IF_ERROR(ParseBudget().Charge(type, bytes, joined.size()));
  return piece.ParseFromString(joined) ? absl::OkStatus() : UnreadableMessage(type);
}

}  // namespace

absl::Status NotAnArchive(v1::ArchiveKind kind) {
  return absl::InvalidArgumentError(absl::StrCat("not a Footfall ", NounFor(kind)));
}

absl::Status TruncatedArchive(v1::ArchiveKind kind) {
  return absl::OutOfRangeError(
      absl::StrCat("the ", NounFor(kind), " is truncated: it stops before its end"));
}

absl::Status DamagedArchive(v1::ArchiveKind kind, absl::string_view how) {
  return absl::DataLossError(absl::StrCat("the ", NounFor(kind), " is damaged: ", how));
}

absl::Status CheckFirstPiece(v1::ArchiveKind kind, const v1::ArchivePiece& piece) {
  const v1::ArchiveHeader& header = piece.header();
  if (header.format_version() > kArchiveFormat) {
    return absl::FailedPreconditionError(
        absl::StrCat("the ", NounFor(kind), " is from a newer release: it has format ",
                     header.format_version(), ", and this one reads up to ", kArchiveFormat));
  }
  if (header.format_version() == 0 || header.kind() == v1::ARCHIVE_KIND_UNSPECIFIED ||
      !v1::ArchiveKind_IsValid(header.kind())) {
    return NotAnArchive(kind);
  }
  if (header.kind() == kind) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("a ", NounFor(header.kind()), ", not a ", NounFor(kind)));
}

absl::Status PutPiece(const v1::ArchivePiece& piece, const PieceSink& sink) {
  const size_t size = piece.ByteSizeLong();
  if (size <= kFragmentBytes) return sink(piece);
  FOOTFALL_RETURN_IF_ERROR(CheckJoinedSize(size));
  const std::string bytes = piece.SerializeAsString();
  v1::ArchivePiece part;
  for (size_t start = 0; start < size; start += kFragmentBytes) {
    part.mutable_fragment()->set_data(bytes.substr(start, kFragmentBytes));
    part.mutable_fragment()->set_last(start + kFragmentBytes >= size);
    FOOTFALL_RETURN_IF_ERROR(sink(part));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::ArchivePiece> TakePiece(v1::ArchiveKind kind, const PieceSource& source) {
  std::string joined;
  while (true) {
    FOOTFALL_ASSIGN_OR_RETURN(v1::ArchivePiece piece, source());
    if (!piece.has_fragment()) {
      if (joined.empty() || piece.has_end()) return piece;
      return DamagedArchive(kind, "a piece lacks its last fragment");
    }
    FOOTFALL_RETURN_IF_ERROR(CheckJoinedSize(joined.size() + piece.fragment().data().size()));
    joined += piece.fragment().data();
    if (!piece.fragment().last()) continue;
    const absl::Status parsed = ParseJoined(joined, piece);
    if (parsed.ok()) return piece;
    return DamagedArchive(kind, absl::StrCat("fragments do not make a piece: ", parsed.message()));
  }
}

v1::ArchivePiece EndPiece() {
  v1::ArchivePiece piece;
  piece.mutable_end();
  return piece;
}

}  // namespace footfall
