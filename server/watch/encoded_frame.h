// One tick of a world, encoded once for all who watch it.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/codec/encoder.h"
#include "core/codec/interest.h"
#include "proto/session/session.h"

namespace footfall {

// The parts of an encoded frame that are made only while somebody wants them.
struct FrameContents {
  bool compact = false;
  std::bitset<kConventionCount> floats;
  bool overlays = false;
  bool packets = false;

  FrameContents operator|(const FrameContents& other) const {
    return {compact || other.compact, floats | other.floats, overlays || other.overlays,
            packets || other.packets};
  }
  bool operator==(const FrameContents&) const = default;
  bool Includes(const FrameContents& other) const { return (*this | other) == *this; }
};

struct EncodedFrame {
  struct Creature {
    CreatureId id = 0;
    const Rig* rig = nullptr;
    Point position_m = Point::Zero();  // In the world.
    uint64_t cut_tick = 0;             // The last in which it was spawned or teleported.
    std::shared_ptr<const std::string> key;
    std::string delta;
    std::array<std::string, kConventionCount> floats;  // Each a serialised CreaturePose.
    std::unique_ptr<Overlay> overlay;
  };

  const Creature* Find(CreatureId id) const;

  FrameContents contents;
  uint64_t tick = 0;
  double time_s = 0;
  uint64_t last_event = 0;
  std::vector<Creature> creatures;  // Ordered by id.
  std::vector<Platform> platforms;
  std::vector<Stimulus> stimuli;  // Those that are not hidden.
  std::vector<std::shared_ptr<const Rig>> rigs;
  std::shared_ptr<const HostedGround> ground;
  std::shared_ptr<const ReplicationFrame> replication;  // With packets, as the next is.
  std::vector<std::shared_ptr<const Clip>> clips;
};

// Keeps each creature's key from one encoded frame to the next.
class FrameEncoder {
 public:
  // Fills in all but the events. A second encoded frame of a tick has the same bytes.
  EncodedFrame Take(const Session& session, const FrameContents& contents,
                    ParallelFor parallel_for);

 private:
  void NoteCuts(const TickOutputs& outputs);

  PoseEncoder encoder_;
  std::optional<ReplicationEncoder> replication_;
  std::optional<uint64_t> encoded_tick_;
  std::vector<std::pair<CreatureId, uint64_t>> cut_ticks_;  // One for each pose.
};

// Where a place that is local to `platform` is in the world.
Point InWorld(const World& world, const Point& position_m, PlatformId platform);

}  // namespace footfall
