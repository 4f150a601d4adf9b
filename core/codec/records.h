// The two records of docs/codec.md, as data and as bytes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/world/inputs.h"

namespace footfall::codec {

inline constexpr int kMaxRefinement = 3;
inline constexpr int kMaxOrder = 15;
inline constexpr int32_t kMaxCentre = 1 << 24;
inline constexpr uint16_t kKeySeed = 0xffff;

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
  std::vector<Track> tracks;
};

struct Delta {
  bool cut = false;
  int refinement = 0;  // How many times every step is halved.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  int16_t yaw = 0;           // In 65,536ths of a turn.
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

// Each axis's step, halved `refinement` times.
Point StepSizes(const Track& track, int refinement = 0);

// The code of the largest step that is at most `size`.
uint8_t StepCode(double size);

float YawRad(int16_t yaw);

// A rotation as its modified Rodrigues parameters: the axis times tan(angle / 4). The way back
// takes no root or sine, and an error of e in them turns by at most 4e in any direction.
Vec3 ToRodrigues(const Quat& turn);
Quat FromRodrigues(const Vec3& parameters);

uint16_t Checksum(std::string_view bytes, uint16_t seed);

// Each replaces `bytes` with a whole record. A key's checksum seeds those of its deltas.
uint16_t WriteKey(CreatureId creature, const Key& key, std::string& bytes);
void WriteDelta(CreatureId creature, const Delta& delta, const Key& key, uint16_t key_checksum,
                int leg_count, std::string& bytes);

// Takes the first record off `frame`. The caller checks its checksum.
absl::StatusOr<Record> TakeRecord(std::string_view& frame);
absl::StatusOr<Key> ReadKey(std::string_view body);
absl::Status ReadDelta(std::string_view body, const Key& key, int leg_count, Delta& delta);

}  // namespace footfall::codec
