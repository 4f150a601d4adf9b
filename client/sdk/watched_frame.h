// What a watcher is shown, in memory of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client/sdk/client.h"
#include "core/codec/decoder.h"
#include "core/codec/interest.h"
#include "core/history/placing.h"

namespace footfall {

// The creatures in view at one moment, and what has happened since the last that was given.
struct WatchedScene {
  double time_s = 0;        // On the world's clock.
  std::vector<Pose> poses;  // Ordered by id, as platforms and overlays are.
  std::vector<Platform> platforms;
  std::vector<Stimulus> stimuli;
  std::vector<Overlay> overlays;
  std::shared_ptr<const std::vector<GroundPart>> ground;  // The same until it is replaced.
  std::vector<Event> events;
  uint64_t missed_events = 0;  // Lost because the watcher was too far behind.
};

// The scene of one tick, as it arrived.
struct WatchedFrame : WatchedScene {
  uint64_t tick = 0;
  std::vector<CreatureId> left;
  std::vector<CreatureId> entered;
  uint64_t dropped_frames = 0;       // Since the frame before, because the watcher was behind.
  size_t bytes = 0;                  // Of the whole frame on the wire.
  size_t compact_bytes = 0;          // Of the codec's records or the packets among them.
  size_t acknowledgement_bytes = 0;  // That were sent back for it.
  // From a `ResumingWatch`: the world went back to a checkpoint, or is another of the same name, so
  // this frame does not follow from the last.
  bool restarted = false;

  // With `WatchOptions::packets`. Give a `Follower` these in this order, after a `Reset` if the
  // frame is the first of its stream.
  bool first = false;
  std::vector<std::string> assets;
  std::vector<std::string> packets;
};

}  // namespace footfall
