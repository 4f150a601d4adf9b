// What one watcher has in sight, and so what an encoded frame tells it that is new.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "proto/wire/interest.h"
#include "server/watch/encoded_frame.h"
#include "server/watch/event_log.h"
#include "server/watch/frame_writer.h"

namespace footfall {

class View {
 public:
  // What it writes is in `convention`. Its interest is in the core's.
  View(v1::FrameFormat format, Convention convention) : format_(format), convention_(convention) {}

  const Interest& interest() const { return interest_; }
  void SetInterest(Interest interest);

  // What the encoded frames must have.
  FrameContents contents() const;

  // Writes who left, entered or was cut, and the poses and overlays of those in view. Returns the
  // rigs of those who entered.
  std::vector<const Rig*> Show(const EncodedFrame& encoded, FrameWriter& frame);

  // Writes the events after `last_event` that are of interest, given the encoded frame just shown.
  void WriteEvents(const EventLog::Batches& batches, uint64_t last_event, FrameWriter& frame) const;

  void WritePlatforms(const EncodedFrame& encoded, v1::Frame& frame) const;
  void WriteStimuli(const EncodedFrame& encoded, v1::Frame& frame) const;

 private:
  struct Seen {
    CreatureId id = 0;
    uint64_t rig = 0;
    std::shared_ptr<const std::string> key;  // The one that the watcher holds.
  };

  bool Covers(CreatureId id, const Point& position_m, bool was_in_view) const;
  void WritePose(const EncodedFrame::Creature& creature, Seen& seen, FrameWriter& frame) const;
  void WriteOverlay(const Overlay& overlay, FrameWriter& frame) const;
  void WriteEvent(const std::string& bytes, FrameWriter& frame) const;

  v1::FrameFormat format_;
  Convention convention_;
  Interest interest_;
  Point centre_m_ = Point::Zero();
  uint64_t tick_ = 0;
  std::vector<Seen> seen_;  // Ordered by id.
};

}  // namespace footfall
