// The creatures at one time between two ticks. Each is posed only when it is asked for.
#pragma once

#include <optional>
#include <span>

#include "core/history/blending.h"
#include "core/history/past_tick.h"
#include "core/math/convention.h"

namespace footfall {

class Rewound {
 public:
  // One creature in the two ticks. Without `to`, there is nothing to blend towards.
  struct Track {
    const PoseSummary* from = nullptr;
    const PoseSummary* to = nullptr;
  };

  // `share` is from 0 to 1. A creature that only `to` has is not there yet.
  Rewound(const PastTick& from, const PastTick& to, float share, Convention convention);

  // Calls `visit` with each creature's track, and a sphere that holds all of its capsules.
  void ForEach(const auto& visit) const {
    constexpr float kRounding = 1.001f;
    auto next = afters_.begin();
    for (const PoseSummary& before : befores_) {
      while (next != afters_.end() && next->id < before.id) ++next;
      const Track track = Join(before, next == afters_.end() ? nullptr : &*next);
      const CapsuleExtent extent = track.to ? before.extent.Or(track.to->extent) : before.extent;
      visit(track, PlaceOf(track), kRounding * before.scale * extent.radius());
    }
  }

  size_t creature_count() const { return befores_.size(); }
  std::optional<Track> Find(CreatureId id) const;

  // With its root in the world.
  Pose PoseOf(const Track& track) const;

  Convention convention() const { return convention_; }

 private:
  Track Join(const PoseSummary& before, const PoseSummary* after) const {
    const bool joined = share_ > 0 && after != nullptr && after->id == before.id && !after->cut &&
                        after->root.platform == before.root.platform &&
                        (after->rig == before.rig || after->rig->id == before.rig->id);
    return {&before, joined ? after : nullptr};
  }

  // The position of `RootOf`, which most creatures have without looking up a platform.
  Point PlaceOf(const Track& track) const {
    const Root& from = track.from->root;
    if (from.platform != kNoPlatform) return RootOf(track).position_m;
    const Root& to = track.to ? track.to->root : from;
    return from.position_m + (to.position_m - from.position_m) * share_;
  }

  Root RootOf(const Track& track) const;

  const PastTick* from_;
  const PastTick* to_;
  std::span<const PoseSummary> befores_;
  std::span<const PoseSummary> afters_;
  float share_;
  Convention convention_;
};

}  // namespace footfall
