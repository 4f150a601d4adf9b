#include "proto/archive/framing.h"

#include <bit>
#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/math/digest.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kArchiveMagic = "FOOTFALL";

// The complement tells a damaged length from a file that has been cut.
struct FrameLength {
  uint32_t bytes = 0;
  uint32_t complement = ~bytes;
};

absl::Status StreamError(absl::string_view what) {
  return errno == 0 ? absl::UnknownError(what) : absl::ErrnoToStatus(errno, what);
}

class FrameSink {
 public:
  explicit FrameSink(std::ostream& out) : out_(out) {}

  absl::Status operator()(const v1::ArchivePiece& piece) {
    piece.SerializeToString(&bytes_);
    checksum_ = Digest(bytes_, checksum_);
    errno = 0;
    if (!std::exchange(begun_, true)) out_ << kArchiveMagic;
    Write(FrameLength{static_cast<uint32_t>(bytes_.size())});
    out_ << bytes_;
    Write(checksum_);
    if (piece.has_end()) out_.flush();
    return out_ ? absl::OkStatus() : StreamError("cannot write");
  }

 private:
  void Write(const auto& value) { out_.write(reinterpret_cast<const char*>(&value), sizeof value); }

  std::ostream& out_;
  bool begun_ = false;
  std::string bytes_;
  uint64_t checksum_ = 0;
};

class FrameSource {
 public:
  FrameSource(std::istream& in, v1::ArchiveKind kind) : in_(in), kind_(kind) {}

  absl::StatusOr<v1::ArchivePiece> operator()() {
    const bool first = offset_ == 0;
    if (first) FOOTFALL_RETURN_IF_ERROR(ReadMagic());
    FOOTFALL_RETURN_IF_ERROR(ReadFrame());
    v1::ArchivePiece piece;
    if (!piece.ParseFromString(bytes_)) return Damaged("an unreadable piece");
    if (first) FOOTFALL_RETURN_IF_ERROR(CheckFirstPiece(kind_, piece));
    if (piece.has_end() && in_.peek() != std::istream::traits_type::eof()) {
      return DamagedArchive(kind_, "something follows its end");
    }
    return piece;
  }

 private:
  absl::Status ReadMagic() {
    std::string magic(kArchiveMagic.size(), '\0');
    const absl::Status status = Read(magic.data(), magic.size());
    magic.resize(in_.gcount());
    if (in_.bad() || (!magic.empty() && kArchiveMagic.starts_with(magic))) return status;
    return NotAnArchive(kind_);
  }

  absl::Status ReadFrame() {
    FrameLength length;
    FOOTFALL_RETURN_IF_ERROR(Read(&length, sizeof length));
    if (length.complement != ~length.bytes || length.bytes > kMaxPieceBytes) {
      return Damaged("an impossible length");
    }
    bytes_.resize(length.bytes);
    FOOTFALL_RETURN_IF_ERROR(Read(bytes_.data(), bytes_.size()));
    uint64_t written = 0;
    FOOTFALL_RETURN_IF_ERROR(Read(&written, sizeof written));
    checksum_ = Digest(bytes_, checksum_);
    return written == checksum_ ? absl::OkStatus() : Damaged("a checksum that does not match");
  }

  absl::Status Read(void* to, size_t size) {
    errno = 0;
    offset_ += size;
    if (in_.read(static_cast<char*>(to), static_cast<std::streamsize>(size))) {
      return absl::OkStatus();
    }
    return in_.bad() ? StreamError("cannot read") : TruncatedArchive(kind_);
  }

  absl::Status Damaged(absl::string_view fault) const {
    return DamagedArchive(kind_, absl::StrCat("it has ", fault, " before byte ", offset_));
  }

  std::istream& in_;
  v1::ArchiveKind kind_;
  uint64_t offset_ = 0;
  std::string bytes_;
  uint64_t checksum_ = 0;
};

}  // namespace

PieceSink FramesTo(std::ostream& out) { return FrameSink(out); }

PieceSource FramesFrom(std::istream& in, v1::ArchiveKind kind) { return FrameSource(in, kind); }

absl::Status CheckFrames(std::istream& in, v1::ArchiveKind kind) {
  FrameSource source(in, kind);
  while (true) {
    FOOTFALL_ASSIGN_OR_RETURN(const v1::ArchivePiece piece, source());
    if (piece.has_end()) return absl::OkStatus();
  }
}

}  // namespace footfall
