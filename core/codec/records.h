// The two records of docs/codec.md, as data and as bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/codec/bits.h"
#include "core/world/inputs.h"

namespace footfall::codec {

inline constexpr int kRefinementBits = 2;
inline constexpr int kGaitBits = 4;
inline constexpr int kTiltBits = 20;
inline constexpr int32_t kTiltSteps = (1 << (kTiltBits - 1)) - 1;  // From no turn to half of one.
inline constexpr uint16_t kKeySeed = 0xffff;
inline constexpr float kYawStepRad = kPi / 32768;

// How one number that changes is written.
struct Channel {
  uint8_t step_code = 0;
  int order = 0;
  int32_t centre = 0;  // In steps.
};

// A vector that moves. The root's position is the first. Then, in the order of the joints, comes
// each rotation and translation that the rig lets move, unless the joint is asleep. Last come the
// scales of the rig's scaled joints.
using Track = std::array<Channel, 3>;

// A track's vector, in refined steps.
using Ticks = Eigen::Vector3i;

struct Key {
  uint64_t rig_hash = 0;
  float scale = 1;
  PlatformId platform = kNoPlatform;
  Point anchor_m = Point::Zero();
  std::vector<int> awake;  // The joints that idle but have tracks, in rising order.
  bool tilted = false;
  std::vector<Track> tracks;
};

struct DeltaHead {
  bool cut = false;
  int refinement = 0;  // How many times every step is halved.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  int16_t yaw = 0;            // In 65,536ths of a turn.
  std::optional<Ticks> tilt;  // If its key is tilted.
};

struct Delta : DeltaHead {
  std::vector<Ticks> ticks;  // One per track.
};

// What every record has, in any version.
struct Record {
  CreatureId creature = 0;
  std::string_view body;
  std::string_view checked;  // What the checksum covers.
  uint16_t checksum = 0;

  bool is_key() const { return static_cast<uint8_t>(body.front()) >= 0x80; }
};

// What has a track: the rig's motion, without that of the idle joints that are not in `awake`.
std::vector<JointMotion> TrackedMotion(const Rig& rig, std::span<const int> awake);
int TrackCount(const Rig& rig, std::span<const JointMotion> tracked);

double StepSize(uint8_t code);

// The code of the largest step that is at most `size`.
uint8_t StepCode(double size);

// From its modified Rodrigues parameters: the axis times tan(angle / 4).
Quat FromRodrigues(const Vec3& parameters);

// A root's tilt, whose modified Rodrigues parameters go in whole steps.
Ticks RoundTilt(const Quat& tilt);
Eigen::Quaterniond TiltOf(const Ticks& ticks);

uint16_t Checksum(std::string_view bytes, uint16_t seed);

// The most that a `RecordWriter` needs for a key or a delta.
size_t RoomForRecord(size_t track_count);

// Puts the fields that every record has around a body.
class RecordWriter {
 public:
  RecordWriter(char* room, CreatureId creature)
      : bits(room + kLengthBytes), start_(room + kLengthBytes) {
    bits.WriteVarint(creature);
  }

  // Gives the whole record, which lies in the room.
  std::string_view Seal(uint16_t seed) { return Sealed(start_, bits.Finish(), seed); }

  BitWriter bits;

 private:
  static constexpr int kLengthBytes = 3;  // At most.

  static std::string_view Sealed(char* start, char* end, uint16_t seed);

  char* start_;
};

// Replaces `bytes` with a whole record. Its checksum seeds those of its deltas.
uint16_t WriteKey(CreatureId creature, const Key& key, std::string& bytes);

// The channels follow.
inline void WriteDeltaHead(const DeltaHead& head, int leg_count, BitWriter& bits) {
  bits.Write(0, 1);
  bits.Write(head.cut, 1);
  bits.Write(head.refinement, kRefinementBits);
  bits.Write(static_cast<uint32_t>(head.gait), kGaitBits);
  bits.Write(head.planted_legs, leg_count);
  bits.Write(head.yaw, 16);
  if (!head.tilt) return;
  for (const int32_t steps : *head.tilt) bits.Write(steps + kTiltSteps, kTiltBits);
}

// Takes the first record off `frame`. The caller checks its checksum.
absl::StatusOr<Record> TakeRecord(std::string_view& frame);
absl::StatusOr<Key> ReadKey(std::string_view body);
absl::Status ReadDelta(std::string_view body, const Key& key, int leg_count, Delta& delta);

}  // namespace footfall::codec
