#include "server/watch/view.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

constexpr double kLeavingReach = 1.1;  // Of the radius, so that one on the border does not flicker.

}  // namespace

void View::SetInterest(Interest interest) {
  interest_ = std::move(interest);
  std::ranges::sort(interest_.creatures);
}

FrameContents View::contents() const {
  return {
      .compact = !packed_floats_, .floats = packed_floats_, .overlays = interest_.overlays.any()};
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
    if (!Covers(creature.id, creature.position_m, known ? kLeavingReach : 1)) continue;
    if (known) {
      seen_.push_back(std::move(*old++));
      if (creature.cut_tick > tick_) frame.RoomForId().add_cuts(creature.id);
    } else {
      seen_.push_back({.id = creature.id, .rig = creature.rig->id});
      frame.RoomForId().add_entered(creature.id);
      entering_rigs.push_back(creature.rig);
    }
    WritePose(creature, seen_.back(), frame);
    if (interest_.overlays.any()) WriteOverlay(creature.overlay, frame);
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
      if (Covers(creature, world_m, 1) ||
          std::ranges::binary_search(seen_, creature, {}, &Seen::id)) {
        frame.AddSerialised(v1::Frame::kEventsFieldNumber, bytes);
      }
    }
  }
}

bool View::Covers(CreatureId id, const Point& position_m, double reach) const {
  if (std::ranges::binary_search(interest_.creatures, id)) return true;
  if (!interest_.region) return interest_.creatures.empty();
  return (position_m - centre_m_).norm() <= reach * interest_.region->radius_m;
}

void View::WritePose(const EncodedFrame::Creature& creature, Seen& seen, FrameWriter& frame) const {
  if (packed_floats_) return frame.AddSerialised(v1::Frame::kPosesFieldNumber, creature.floats);
  if (seen.key != creature.key) {
    seen.key = creature.key;
    frame.RoomFor(seen.key->size()).mutable_compact()->append(*seen.key);
  }
  frame.RoomFor(creature.delta.size()).mutable_compact()->append(creature.delta);
}

void View::WriteOverlay(const v1::Overlay& whole, FrameWriter& frame) const {
  const OverlayChoice& choice = interest_.overlays;
  v1::Overlay chosen;
  chosen.set_creature(whole.creature());
  if (choice.probes) *chosen.mutable_probes() = whole.probes();
  if (choice.footholds) *chosen.mutable_footholds() = whole.footholds();
  if (choice.gaze) *chosen.mutable_gaze() = whole.gaze();
  if (choice.contacts) *chosen.mutable_contacts() = whole.contacts();
  if (choice.effectors) *chosen.mutable_effectors_m() = whole.effectors_m();
  if (choice.controls) {
    *chosen.mutable_controls() = whole.controls();
    *chosen.mutable_channels() = whole.channels();
  }
  v1::Frame& piece = frame.RoomFor(chosen.ByteSizeLong());
  piece.mutable_overlays()->Add(std::move(chosen));
}

}  // namespace footfall
