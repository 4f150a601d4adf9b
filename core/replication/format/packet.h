// The bytes of packets and acknowledgements. docs/replication-format.md has the whole format.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall::replication {

inline constexpr uint8_t kFormatVersion = 1;

// A time on the world's clock. The usual tick rates divide it.
using Stamp = int64_t;
inline constexpr int kStampsPerS = 240;
inline constexpr Stamp kLatestStamp = Stamp{1} << 48;

inline Stamp StampOf(double time_s) {
  return static_cast<Stamp>(std::floor(time_s * kStampsPerS + 0.5));
}
inline double TimeOf(Stamp stamp) { return static_cast<double>(stamp) / kStampsPerS; }

// These keep a late packet from being taken for a new one.
inline constexpr Stamp kOldestPacket = Stamp{2} * kStampsPerS;  // Behind the newest.
inline constexpr Stamp kHandleRest = Stamp{10} * kStampsPerS;   // Before one is used again.
inline constexpr uint32_t kMaxHandles = 1 << 20;
inline constexpr int kAcknowledgedPackets = 64;

inline constexpr size_t kPieceBytes = 1100;  // A longer record travels in pieces of this size.
inline constexpr size_t kMaxPieces = 256;

enum class Kind : uint8_t {
  kCreature,
  kRoot,
  kRootAlone,  // A root, whose follower will get no plans for now.
  kPlatform,
  kGone,
  kStep,
  kBody,
  kGaze,
  kObstacle,
  kTumble,
  kStyle,
  kControl,
  kChannel,
  kBase,
  kAction,
  kPhase,
  kClipFoot,
  kEvent,
  kPoseKey,
  kPose,
  kState,
  kPiece,
  kFlinch,
  kPosture,
  kMouth,
  kLeap,
};
inline constexpr Kind kLastKind = Kind::kLeap;

struct Header {
  uint32_t stream = 0;      // One for each replicator.
  uint64_t generation = 0;  // Rises when its world is replaced.
  uint64_t simulation = 0;  // The sender's version.
  uint64_t number = 0;      // Of the packet, or of the newest one that has come.
};

struct WireRecord {
  uint32_t handle = 0;  // Stands for a creature or a platform, while it is in view.
  Kind kind = Kind::kCreature;
  Stamp stamp = 0;
  std::string_view body;
};

struct Packet {
  Header header;
  Stamp stamp = 0;
  std::vector<WireRecord> records;
};

struct Acknowledgement {
  Header header;
  uint64_t missing = 0;  // Bit i: packet `header.number - i` has not come.
};

struct Piece {
  Kind kind = Kind::kCreature;  // Of the whole.
  size_t count = 0;
  size_t index = 0;
  std::string_view bytes;
};

inline constexpr size_t kChecksumBytes = 4;

// A packet is begun, given its records, and sealed.
void BeginPacket(const Header& header, Stamp stamp, std::string& bytes);
void AppendRecord(const WireRecord& record, Stamp packet_stamp, std::string& bytes);
void SealPacket(std::string& bytes);

std::string WriteAcknowledgement(const Acknowledgement& acknowledgement);

// The bodies of the records that carry a long one.
std::vector<std::string> CutIntoPieces(Kind kind, std::string_view body);

// Bytes that are cut or damaged are DATA_LOSS, and another format is FAILED_PRECONDITION. The views
// point into `bytes`.
absl::Status ReadPacket(std::string_view bytes, Packet& packet);
absl::StatusOr<Acknowledgement> ReadAcknowledgement(std::string_view bytes);
absl::StatusOr<Piece> ReadPiece(std::string_view body);

}  // namespace footfall::replication
