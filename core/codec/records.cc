#include "core/codec/records.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "absl/strings/str_format.h"
#include "core/codec/decoder.h"
#include "core/math/extremes.h"
#include "core/math/rotation.h"

namespace footfall::codec {
namespace {

constexpr int kStepExponentBias = 48;
constexpr int kJointBits = 9;
constexpr int kTrackCountBits = 11;
constexpr int kOrderBits = 4;
constexpr int kCentreOrder = 6;
constexpr size_t kChecksumBytes = 2;

static_assert(kMaxJoints <= 1 << kJointBits);

// Table `n` gives the checksum of a byte that `n` zeros follow, so eight bytes take one step.
constexpr auto kCrcTables = [] {
  std::array<std::array<uint16_t, 256>, 8> tables = {};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t crc = byte << 8;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc << 1) ^ ((crc & 0x8000) != 0 ? 0x1021 : 0);
      table[byte] = crc;
    }
  }
  return tables;
}();

absl::Status KeyOutOfRange() { return absl::DataLossError("a field of the key is out of range"); }

absl::Status CheckEnd(const BitReader& bits) {
  if (bits.overran()) return absl::DataLossError("the record ends early");
  if (!bits.rest().empty()) return absl::DataLossError("the record has bytes left over");
  return absl::OkStatus();
}

}  // namespace

std::vector<JointMotion> TrackedMotion(const Rig& rig, std::span<const int> awake) {
  std::vector<JointMotion> tracked = rig.motion;
  for (int joint = 0; joint < std::ssize(tracked); ++joint) {
    if (tracked[joint].idles && !std::ranges::binary_search(awake, joint)) tracked[joint] = {};
  }
  return tracked;
}

int TrackCount(const Rig& rig, std::span<const JointMotion> tracked) {
  int count = 1 + static_cast<int>(rig.scaled_joints.size());
  for (const JointMotion& motion : tracked) count += motion.rotates + motion.translates;
  return count;
}

double StepSize(uint8_t code) {
  return (4 + code % 4) * static_cast<double>(uint64_t{1} << (code / 4)) /
         (uint64_t{1} << kStepExponentBias);
}

uint8_t StepCode(double size) {
  // A code is the exponent and the first two bits of the mantissa.
  const auto top_of = [](double step) { return std::bit_cast<uint64_t>(step) >> 50; };
  return top_of(std::clamp(size, StepSize(0), StepSize(255))) - top_of(StepSize(0));
}

Quat FromRodrigues(const Vec3& parameters) {
  const float factor = 2 / (1 + parameters.squaredNorm());
  return {factor - 1, factor * parameters.x(), factor * parameters.y(), factor * parameters.z()};
}

Ticks RoundTilt(const Quat& tilt) {
  return QuarterTangent(tilt).unaryExpr([](float part) {
    return static_cast<int32_t>(std::abs(part) <= 2 ? std::round(Clamped(part, -1, 1) * kTiltSteps)
                                                    : 0);
  });
}

Eigen::Quaterniond TiltOf(const Ticks& ticks) {
  const Point parameters = ticks.cast<double>() / kTiltSteps;
  const double factor = 2 / (1 + parameters.squaredNorm());
  return {factor - 1, factor * parameters.x(), factor * parameters.y(), factor * parameters.z()};
}

uint16_t Checksum(std::string_view bytes, uint16_t seed) {
  uint16_t crc = seed;
  for (; bytes.size() >= kCrcTables.size(); bytes.remove_prefix(kCrcTables.size())) {
    const auto term = [&](int i, uint8_t carried = 0) {
      return kCrcTables[7 - i][static_cast<uint8_t>(bytes[i]) ^ carried];
    };
    crc = term(2) ^ term(3) ^ term(4) ^ term(5) ^ term(6) ^ term(7) ^ term(0, crc >> 8) ^
          term(1, crc);
  }
  for (const char byte : bytes)
    crc = (crc << 8) ^ kCrcTables[0][(crc >> 8) ^ static_cast<uint8_t>(byte)];
  return crc;
}

size_t RoomForRecord(size_t track_count) {
  constexpr size_t kBesideTracks = 80 + kMaxJoints * 10 / 8;
  constexpr size_t kBytesAChannel = 8;
  return kBesideTracks + track_count * 3 * kBytesAChannel;
}

std::string_view RecordWriter::Sealed(char* start, char* end, uint16_t seed) {
  BitWriter checksum(end);
  checksum.Write(Checksum({start, end}, seed), 16);
  end = checksum.Finish();
  std::array<char, kLengthBytes + 8> length;
  BitWriter varint(length.data());
  varint.WriteVarint(end - start);
  return {std::copy_backward(length.data(), varint.Finish(), start), end};
}

uint16_t WriteKey(CreatureId creature, const Key& key, std::string& bytes) {
  const auto room = std::make_unique_for_overwrite<char[]>(RoomForRecord(key.tracks.size()));
  RecordWriter record(room.get(), creature);
  BitWriter& bits = record.bits;
  bits.Write(1, 1);
  bits.Write(key.tilted ? kCodecVersion : 1, 7);
  bits.Write64(key.rig_hash);
  bits.Write(std::bit_cast<uint32_t>(key.scale), 32);
  bits.Write(key.platform, 32);
  for (const double coordinate : key.anchor_m) bits.Write64(std::bit_cast<uint64_t>(coordinate));
  for (const int joint : key.awake) {
    bits.Write(1, 1);
    bits.Write(joint, kJointBits);
  }
  bits.Write(0, 1);
  bits.Write(key.tracks.size(), kTrackCountBits);
  for (const Track& track : key.tracks) {
    for (const Channel& channel : track) {
      bits.Write(channel.step_code, 8);
      bits.Write(channel.order, kOrderBits);
      bits.WriteNumber(channel.centre, kCentreOrder);
    }
  }
  bytes = record.Seal(kKeySeed);
  return BitReader(std::string_view(bytes).substr(bytes.size() - kChecksumBytes)).Read(16);
}

absl::StatusOr<Record> TakeRecord(std::string_view& frame) {
  BitReader head(frame);
  const uint64_t length = head.ReadVarint();
  if (head.overran() || length > head.rest().size()) {
    return absl::DataLossError("the frame ends inside a record");
  }
  const std::string_view bytes = head.rest().substr(0, length);
  frame = head.rest().substr(length);

  Record record;
  record.checked = bytes.substr(0, length - std::min<size_t>(length, kChecksumBytes));
  record.checksum = BitReader(bytes.substr(record.checked.size())).Read(16);
  BitReader bits(record.checked);
  record.creature = bits.ReadVarint();
  record.body = bits.rest();
  if (record.body.empty()) return absl::DataLossError("a record is too short to have a body");
  return record;
}

absl::StatusOr<Key> ReadKey(std::string_view body) {
  BitReader bits(body);
  const uint32_t version = bits.Read(8) & 0x7f;
  if (version < 1 || version > kCodecVersion) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "the key is of codec version %d, and this decoder reads 1 to %d", version, kCodecVersion));
  }
  Key key = {.tilted = version > 1};
  key.rig_hash = bits.Read64();
  key.scale = std::bit_cast<float>(bits.Read(32));
  key.platform = bits.Read(32);
  for (double& coordinate : key.anchor_m) coordinate = std::bit_cast<double>(bits.Read64());
  bool in_range = std::isfinite(key.scale) && key.scale > 0 && key.anchor_m.allFinite();
  while (bits.Read(1) == 1) {
    const int joint = static_cast<int>(bits.Read(kJointBits));
    if (!key.awake.empty() && joint <= key.awake.back()) return KeyOutOfRange();
    key.awake.push_back(joint);
  }
  key.tracks.resize(bits.Read(kTrackCountBits));
  for (Track& track : key.tracks) {
    for (Channel& channel : track) {
      channel.step_code = bits.Read(8);
      channel.order = static_cast<int>(bits.Read(kOrderBits));
      channel.centre = bits.ReadNumber(kCentreOrder);
      in_range = in_range && std::abs(channel.centre) <= kMaxCentre;
    }
  }
  if (absl::Status status = CheckEnd(bits); !status.ok()) return status;
  if (!in_range) return KeyOutOfRange();
  return key;
}

absl::Status ReadDelta(std::string_view body, const Key& key, int leg_count, Delta& delta) {
  BitReader bits(body);
  bits.Read(1);
  delta.cut = bits.Read(1) == 1;
  delta.refinement = static_cast<int>(bits.Read(kRefinementBits));
  delta.gait = static_cast<Gait>(bits.Read(kGaitBits));
  if (delta.gait > Gait::kTripod) delta.gait = Gait::kAuto;  // One that a later release added.
  delta.planted_legs = bits.Read(leg_count);
  delta.yaw = static_cast<int16_t>(bits.Read(16));
  delta.tilt.reset();
  if (key.tilted) {
    for (int32_t& steps : delta.tilt.emplace()) {
      steps = static_cast<int32_t>(bits.Read(kTiltBits)) - kTiltSteps;
    }
  }
  delta.ticks.resize(key.tracks.size());
  for (size_t i = 0; i < key.tracks.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const Channel& channel = key.tracks[i][axis];
      delta.ticks[i][axis] =
          (channel.centre << delta.refinement) + bits.ReadNumber(channel.order + delta.refinement);
    }
  }
  return CheckEnd(bits);
}

}  // namespace footfall::codec
