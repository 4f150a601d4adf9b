#include "server/watch/view.h"

#include <algorithm>
#include <utility>

#include "core/convention/convert.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"
#include "proto/wire/overlay.h"

namespace footfall {

void View::SetInterest(Interest interest) {
  interest_ = std::move(interest);
  std::ranges::sort(interest_.creatures);
}

FrameContents View::contents() const {
  FrameContents contents = {.compact = format_ == v1::FRAME_FORMAT_COMPACT,
                            .overlays = interest_.overlays.any(),
                            .packets = format_ == v1::FRAME_FORMAT_PACKETS};
  contents.floats[static_cast<int>(convention_)] = format_ == v1::FRAME_FORMAT_PACKED_FLOATS;
  return contents;
}

std::vector<const Rig*> View::Show(const EncodedFrame& encoded, FrameWriter& frame) {
  if (interest_.region) {
    const EncodedFrame::Creature* carrier = encoded.Find(interest_.region->around);
    centre_m_ = carrier != nullptr ? carrier->position_m : interest_.region->centre_m;
  }
  std::vector<Seen> before = std::exchange(seen_, {});
  seen_.reserve(before.size());
  std::vector<const Rig*> entering_rigs;
  auto old = before.begin();
  for (const EncodedFrame::Creature& creature : encoded.creatures) {
    for (; old != before.end() && old->id < creature.id; ++old) frame.RoomForId().add_left(old->id);
    const bool known =
        old != before.end() && old->id == creature.id && old->rig == creature.rig->id;
    if (!Covers(creature.id, creature.position_m, known)) continue;
    if (known) {
      seen_.push_back(std::move(*old++));
      if (creature.cut_tick > tick_) frame.RoomForId().add_cuts(creature.id);
    } else {
      seen_.push_back({.id = creature.id, .rig = creature.rig->id});
      frame.RoomForId().add_entered(creature.id);
      entering_rigs.push_back(creature.rig);
    }
    WritePose(creature, seen_.back(), frame);
    if (interest_.overlays.any()) WriteOverlay(*creature.overlay, frame);
  }
  for (; old != before.end(); ++old) frame.RoomForId().add_left(old->id);
  tick_ = encoded.tick;
  return entering_rigs;
}

void View::WriteEvents(const EventLog::Batches& batches, uint64_t last_event,
                       FrameWriter& frame) const {
  for (const auto& batch : batches) {
    for (const auto& [number, creature, world_m, bytes] : batch->entries) {
      if (number <= last_event) continue;
      if (Covers(creature, world_m, /*was_in_view=*/false) ||
          std::ranges::binary_search(seen_, creature, {}, &Seen::id)) {
        WriteEvent(bytes, frame);
      }
    }
  }
}

void View::WritePlatforms(const EncodedFrame& encoded, v1::Frame& frame) const {
  for (const Platform& platform : encoded.platforms) {
    ToProto(FromCore(convention_, platform), *frame.add_platforms());
  }
}

void View::WriteStimuli(const EncodedFrame& encoded, v1::Frame& frame) const {
  for (const Stimulus& stimulus : encoded.stimuli) {
    ToProto(FromCore(convention_, stimulus), *frame.add_stimuli());
  }
}

bool View::Covers(CreatureId id, const Point& position_m, bool was_in_view) const {
  return interest_.DistanceTo(id, position_m - centre_m_, was_in_view).has_value();
}

void View::WritePose(const EncodedFrame::Creature& creature, Seen& seen, FrameWriter& frame) const {
  if (format_ == v1::FRAME_FORMAT_PACKETS) return;
  if (format_ == v1::FRAME_FORMAT_PACKED_FLOATS) {
    return frame.AddSerialised(v1::Frame::kPosesFieldNumber,
                               creature.floats[static_cast<int>(convention_)]);
  }
  if (seen.key != creature.key) {
    seen.key = creature.key;
    frame.RoomFor(seen.key->size()).mutable_compact()->append(*seen.key);
  }
  frame.RoomFor(creature.delta.size()).mutable_compact()->append(creature.delta);
}

void View::WriteEvent(const std::string& bytes, FrameWriter& frame) const {
  if (convention_ == Convention::kGltf) {
    return frame.AddSerialised(v1::Frame::kEventsFieldNumber, bytes);
  }
  v1::NumberedEvent message;
  message.ParseFromString(bytes);
  const absl::StatusOr<Event> event = FromProto(message.event());
  if (!event.ok()) return;  // A newer node has logged it.
  ToProto(FromCore(convention_, *event), *message.mutable_event());
  frame.AddSerialised(v1::Frame::kEventsFieldNumber, message.SerializeAsString());
}

void View::WriteOverlay(const Overlay& overlay, FrameWriter& frame) const {
  v1::Overlay chosen;
  ToProto(FromCore(convention_, overlay), interest_.overlays, chosen);
  v1::Frame& piece = frame.RoomFor(chosen.ByteSizeLong());
  piece.mutable_overlays()->Add(std::move(chosen));
}

}  // namespace footfall
