#include "core/replication/format/packet.h"

#include "absl/strings/str_cat.h"
#include "core/math/digest.h"
#include "core/replication/format/bytes.h"
#include "core/replication/replicator.h"
#include "core/status_macros.h"

namespace footfall::replication {
namespace {

// Seeds of the checksum, so that neither passes for the other.
constexpr uint64_t kPacketSeed = 1;
constexpr uint64_t kAcknowledgementSeed = 2;

// A record's kind shares a byte with its age, whose highest value means that more follows.
constexpr int kAgeBits = 3;
constexpr Stamp kLongAge = (1 << kAgeBits) - 1;

void WriteHeader(const Header& header, std::string& bytes) {
  bytes.assign(1, static_cast<char>(kFormatVersion));
  AppendFixed(header.stream, bytes);
  for (const uint64_t field : {header.generation, header.simulation, header.number}) {
    AppendVarint(field, bytes);
  }
}

void Seal(uint64_t seed, std::string& bytes) {
  AppendFixed(static_cast<uint32_t>(Digest(bytes, seed)), bytes);
}

absl::Status Damaged(const char* name, const char* how) {
  return absl::DataLossError(absl::StrCat(name, ": ", how));
}

// Gives what follows the header.
absl::StatusOr<ByteReader> Open(const char* name, uint64_t seed, std::string_view bytes,
                                Header& header) {
  if (bytes.size() <= kChecksumBytes || bytes.size() > kMaxPacketBytes) {
    return Damaged(name, "too short or too long to be one");
  }
  const std::string_view checked = bytes.substr(0, bytes.size() - kChecksumBytes);
  if (ByteReader(bytes.substr(checked.size())).Fixed<uint32_t>() !=
      static_cast<uint32_t>(Digest(checked, seed))) {
    return Damaged(name, "its checksum does not match");
  }
  ByteReader reader(checked);
  if (const int format = reader.Fixed<uint8_t>(); format != kFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat(name, ": has format ", format, ", and this release reads ", kFormatVersion));
  }
  header = {reader.Fixed<uint32_t>(), reader.Varint(), reader.Varint(), reader.Varint()};
  return reader;
}

WireRecord ReadRecord(Stamp packet_stamp, ByteReader& reader) {
  const auto handle = static_cast<uint32_t>(reader.Varint(kMaxHandles - 1));
  const uint8_t head = reader.Fixed<uint8_t>();
  const auto kind = static_cast<Kind>(head >> kAgeBits);
  Stamp age = head & kLongAge;
  if (age == kLongAge) age += static_cast<Stamp>(reader.Varint(kLatestStamp));
  const std::string_view body = reader.Sized();
  reader.Require(kind <= kLastKind && age <= packet_stamp &&
                 (kind != Kind::kPiece || ReadPiece(body).ok()));
  return {handle, kind, packet_stamp - age, body};
}

}  // namespace

void BeginPacket(const Header& header, Stamp stamp, std::string& bytes) {
  WriteHeader(header, bytes);
  AppendVarint(stamp, bytes);
}

void AppendRecord(const WireRecord& record, Stamp packet_stamp, std::string& bytes) {
  const Stamp age = packet_stamp - record.stamp;
  AppendVarint(record.handle, bytes);
  bytes.push_back(
      static_cast<char>(static_cast<int>(record.kind) << kAgeBits | std::min(age, kLongAge)));
  if (age >= kLongAge) AppendVarint(age - kLongAge, bytes);
  AppendSized(record.body, bytes);
}

void SealPacket(std::string& bytes) { Seal(kPacketSeed, bytes); }

std::string WriteAcknowledgement(const Acknowledgement& acknowledgement) {
  std::string bytes;
  WriteHeader(acknowledgement.header, bytes);
  AppendVarint(acknowledgement.missing, bytes);
  Seal(kAcknowledgementSeed, bytes);
  return bytes;
}

std::vector<std::string> CutIntoPieces(Kind kind, std::string_view body) {
  std::vector<std::string> pieces((body.size() + kPieceBytes - 1) / kPieceBytes);
  for (size_t index = 0; index < pieces.size(); ++index) {
    for (const size_t field : {static_cast<size_t>(kind), pieces.size(), index}) {
      AppendVarint(field, pieces[index]);
    }
    pieces[index].append(body.substr(index * kPieceBytes, kPieceBytes));
  }
  return pieces;
}

absl::Status ReadPacket(std::string_view bytes, Packet& packet) {
  FOOTFALL_ASSIGN_OR_RETURN(ByteReader reader, Open("packet", kPacketSeed, bytes, packet.header));
  packet.stamp = static_cast<Stamp>(reader.Varint(kLatestStamp));
  packet.records.clear();
  while (reader.ok() && !reader.rest().empty()) {
    packet.records.push_back(ReadRecord(packet.stamp, reader));
  }
  return reader.ok() ? absl::OkStatus() : Damaged("packet", "a record is malformed");
}

absl::StatusOr<Acknowledgement> ReadAcknowledgement(std::string_view bytes) {
  Acknowledgement read;
  FOOTFALL_ASSIGN_OR_RETURN(ByteReader reader,
                            Open("acknowledgement", kAcknowledgementSeed, bytes, read.header));
  read.missing = reader.Varint();
  if (reader.Require(reader.rest().empty())) return read;
  return Damaged("acknowledgement", "it is malformed");
}

absl::StatusOr<Piece> ReadPiece(std::string_view body) {
  ByteReader reader(body);
  const Piece piece = {static_cast<Kind>(reader.Varint(static_cast<uint64_t>(Kind::kState))),
                       static_cast<size_t>(reader.Varint(kMaxPieces)),
                       static_cast<size_t>(reader.Varint(kMaxPieces)), reader.rest()};
  if (reader.Require(piece.index < piece.count && !piece.bytes.empty())) return piece;
  return Damaged("piece", "it is malformed");
}

}  // namespace footfall::replication
