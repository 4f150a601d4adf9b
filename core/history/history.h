// The poses of the last moments, for asking where a limb was.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/history/hit.h"
#include "core/history/hit_budget.h"
#include "core/history/pose.h"
#include "core/math/convention.h"

namespace footfall {

inline constexpr double kMaxHistoryS = 10;

// At a higher rate, a history reaches back less far than its span.
inline constexpr int kMaxHistoryTicksPerS = 256;

class PastTick;
class Rewound;

// Between two ticks a creature is as `Blend` shows it, on its platform as that was then. It is
// there from the tick that spawns it until the one that despawns it.
//
// Each query gives OUT_OF_RANGE for a time that the history does not hold, INVALID_ARGUMENT for a
// bad number, and NOT_FOUND if it names a creature that was not there. A cast or an overlap gives
// RESOURCE_EXHAUSTED if it needs more work than `kMaxHitWork`, or than is left of `shared`.
//
// Many threads may query a history while none adds to it. A copy shares the ticks, so it is cheap.
class History {
 public:
  // Poses and queries are in `convention`.
  explicit History(double span_s = 1, Convention convention = Convention::kGltf)
      : span_s_(span_s), convention_(convention) {}

  // Takes ticks in their order, and lets go of those that the span no longer needs. One that is no
  // later than the last starts the history again.
  void Add(std::shared_ptr<const PosedTick> tick);

  // The first capsule in the way, if there is one.
  absl::StatusOr<std::optional<Hit>> Cast(const HitCast& cast, HitBudget* shared = nullptr) const;

  // The nearest capsule of each creature that the sphere touches: the nearest `kMaxOverlapHits`
  // of them, in order.
  absl::StatusOr<std::vector<Hit>> Overlap(const HitOverlap& overlap,
                                           HitBudget* shared = nullptr) const;

  // Its root is in the world, even if it rode a platform.
  absl::StatusOr<Pose> PoseAt(CreatureId id, double time_s) const;

  // One for each joint of the skeleton.
  absl::StatusOr<std::vector<JointToWorld>> JointsAt(CreatureId id, double time_s) const;

  // One for each of the rig's `hitboxes`.
  absl::StatusOr<std::vector<Capsule>> CapsulesAt(CreatureId id, double time_s) const;

  // The times that queries may name. Both are zero while it is empty.
  double oldest_s() const;
  double newest_s() const;

  size_t tick_count() const { return ticks_.size(); }
  Convention convention() const { return convention_; }

  // For an owner that stores ticks in a form of its own, and has a limit of its own.
  void Keep(std::shared_ptr<const PastTick> tick);
  void DropOldest() { ticks_.pop_front(); }

 private:
  absl::StatusOr<Rewound> Rewind(double time_s) const;

  double span_s_;
  Convention convention_;
  std::deque<std::shared_ptr<const PastTick>> ticks_;
};

}  // namespace footfall
