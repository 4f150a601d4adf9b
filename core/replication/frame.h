// All that any viewer may need of a world at one tick, encoded once. It never changes, so any
// thread may read it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "core/math/types.h"
#include "core/replication/format/packet.h"

namespace footfall {
namespace replication {

// How a viewer follows a creature. A record is for any of these.
using Audience = uint8_t;
inline constexpr Audience kByPlans = 1;
inline constexpr Audience kByRoot = 2;   // Its rate has no room for plans.
inline constexpr Audience kByPoses = 4;  // It has another simulation.
inline constexpr Audience kEveryone = kByPlans | kByRoot | kByPoses;

struct Record {
  std::string_view body() const { return {bytes.data(), bytes.size()}; }

  uint64_t serial = 0;  // Rises with each record of its subject.
  Stamp stamp = 0;
  Kind kind = Kind::kCreature;
  Audience audience = kEveryone;
  bool current = true;  // Otherwise it is kept for its events, which a newcomer does not need.
  absl::InlinedVector<char, 24> bytes;
};

struct Records {
  std::vector<Record> list;                    // By serial.
  absl::InlinedVector<uint32_t, 2> platforms;  // The ids of those that they name.
};

// A creature or a platform.
struct Subject {
  uint64_t id = 0;
  uint64_t birth = 0;  // Tells it from an earlier one of its id.
  uint64_t last_serial = 0;
  Point position_m = Point::Zero();  // In the world.
  float bytes_per_s = 0;             // That its plans have lately taken.
  bool rides = false;                // Its records name platforms.
  std::shared_ptr<const Records> records;
};

// What replicators tell whoever makes their frames.
struct Demand {
  std::atomic<bool> poses = false;  // Of every creature. The maker clears it.
  std::atomic<uint32_t> streams = 0;
};

}  // namespace replication

struct ReplicationFrame {
  uint64_t simulation = 0;  // The version that made it.
  uint64_t epoch = 0;       // Frames of one epoch go on from each other.
  replication::Stamp stamp = 0;
  std::vector<replication::Subject> creatures;  // Each ordered by id.
  std::vector<replication::Subject> platforms;

  Convention convention = Convention::kGltf;  // Of the caller, and so of its interests.
  std::shared_ptr<replication::Demand> demand;
};

namespace replication {

// For a driver in another process. The last two fields stay behind.
std::string WriteFrame(const ReplicationFrame& frame);
absl::StatusOr<ReplicationFrame> ReadFrame(std::string_view bytes);

}  // namespace replication
}  // namespace footfall
