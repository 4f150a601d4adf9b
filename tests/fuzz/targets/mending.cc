#include "tests/fuzz/targets/mending.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <sstream>

#include "core/codec/records.h"
#include "core/math/digest.h"
#include "proto/archive/framing.h"
#include "tests/fuzz/targets/promises.h"

namespace footfall::fuzz {

std::string MendFrame(std::string_view frame) {
  std::string mended(frame);
  std::map<CreatureId, uint16_t> key_checksums;
  for (std::string_view rest = mended; !rest.empty();) {
    const absl::StatusOr<codec::Record> record = codec::TakeRecord(rest);
    if (!record.ok()) break;
    uint16_t& of_key = key_checksums[record->creature];
    const uint16_t checksum =
        codec::Checksum(record->checked, record->is_key() ? codec::kKeySeed : of_key);
    if (record->is_key()) of_key = checksum;
    const size_t end = mended.size() - rest.size();
    mended[end - 2] = static_cast<char>(checksum >> 8);
    mended[end - 1] = static_cast<char>(checksum);
  }
  return mended;
}

std::string MendSnapshot(std::string_view snapshot) {
  std::string mended(snapshot);
  if (mended.size() < sizeof(uint64_t)) return mended;
  const size_t checked = mended.size() - sizeof(uint64_t);
  const uint64_t checksum = Digest(snapshot.substr(0, checked));
  std::memcpy(&mended[checked], &checksum, sizeof checksum);
  return mended;
}

std::string MendSavedWorld(std::string_view saved) {
  std::string mended(saved);
  const size_t start = mended.find("FOOTSNAP");
  if (start != std::string::npos) {
    const size_t size = mended.size() - start - sizeof(uint64_t);
    mended.replace(start, size, MendSnapshot(saved.substr(start, size)));
  }
  return MendSnapshot(mended);
}

std::vector<v1::ArchivePiece> SalvagePieces(std::string_view archive) {
  constexpr size_t kMarkBytes = 8;  // Of the magic, of a length with its complement, of a checksum.
  const google::protobuf::LogSilencer silencer;
  std::vector<v1::ArchivePiece> pieces;
  for (size_t at = kMarkBytes; at + kMarkBytes <= archive.size();) {
    uint32_t length = 0;
    std::memcpy(&length, &archive[at], sizeof length);
    v1::ArchivePiece piece;
    if (piece.ParseFromString(std::string(archive.substr(at + kMarkBytes, length)))) {
      pieces.push_back(std::move(piece));
    }
    at += length + 2 * kMarkBytes;
  }
  return pieces;
}

std::string JoinPieces(std::vector<v1::ArchivePiece> pieces) {
  std::ostringstream out;
  const PieceSink sink = FramesTo(out);
  for (v1::ArchivePiece& piece : pieces) {
    if (piece.has_state()) {
      piece.mutable_state()->set_snapshot(MendSnapshot(piece.state().snapshot()));
    }
    Require(sink(piece), "a piece can be written");
  }
  return std::move(out).str();
}

}  // namespace footfall::fuzz
