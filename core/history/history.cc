#include "core/history/history.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/strings/str_format.h"
#include "core/field_errors.h"
#include "core/history/placing.h"
#include "core/history/queries.h"
#include "core/history/rewound.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// A tick that its receiver shares with the history. Only a query makes it look at the poses.
class SharedTick final : public PastTick {
 public:
  explicit SharedTick(std::shared_ptr<const PosedTick> tick) : tick_(std::move(tick)) {}

  double time_s() const override { return tick_->time_s; }
  std::span<const Platform> platforms() const override { return tick_->platforms; }

  std::span<const PoseSummary> creatures() const override {
    absl::call_once(surveyed_, &SharedTick::MeasureCreatures, this);
    // A thread that had to wait did so inside Abseil's library, unseen by ThreadSanitizer. It sees
    // the second look at the flag, which is inline.
    absl::call_once(surveyed_, &SharedTick::MeasureCreatures, this);
    return creatures_;
  }

  const Pose& PoseOf(size_t index, Pose& /*scratch*/) const override { return tick_->poses[index]; }

 private:
  void MeasureCreatures() const {
    std::map<const Rig*, ExtentMeter> gauges;
    creatures_.reserve(tick_->poses.size());
    for (const Pose& pose : tick_->poses) {
      const ExtentMeter& gauge = gauges.try_emplace(pose.rig.get(), *pose.rig).first->second;
      creatures_.push_back(
          {pose.id, pose.rig.get(), pose.root, gauge.Measure(pose), pose.scale, pose.cut});
    }
  }

  std::shared_ptr<const PosedTick> tick_;
  mutable absl::once_flag surveyed_;  // Copies of a history share their ticks.
  mutable std::vector<PoseSummary> creatures_;
};

}  // namespace

void History::Add(std::shared_ptr<const PosedTick> tick) {
  Keep(std::make_shared<SharedTick>(std::move(tick)));
}

void History::Keep(std::shared_ptr<const PastTick> tick) {
  if (tick->time_s() <= newest_s()) ticks_.clear();
  const double from_s = tick->time_s() - span_s_;
  const double most_ticks = span_s_ * kMaxHistoryTicksPerS + 2;
  ticks_.push_back(std::move(tick));
  while (ticks_.size() > 1 &&
         (ticks_[1]->time_s() <= from_s || static_cast<double>(ticks_.size()) > most_ticks)) {
    DropOldest();
  }
}

double History::oldest_s() const { return ticks_.empty() ? 0 : ticks_.front()->time_s(); }
double History::newest_s() const { return ticks_.empty() ? 0 : ticks_.back()->time_s(); }

absl::StatusOr<std::optional<Hit>> History::Cast(const HitCast& cast, HitBudget* shared) const {
  FOOTFALL_RETURN_IF_ERROR(CheckQuery(cast, convention_));
  FOOTFALL_ASSIGN_OR_RETURN(const Rewound moment, Rewind(cast.time_s));
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<Hit> hits, FindHits(moment, cast, shared));
  return hits.empty() ? std::optional<Hit>() : hits.front();
}

absl::StatusOr<std::vector<Hit>> History::Overlap(const HitOverlap& overlap,
                                                  HitBudget* shared) const {
  FOOTFALL_RETURN_IF_ERROR(CheckQuery(overlap, convention_));
  FOOTFALL_ASSIGN_OR_RETURN(const Rewound moment, Rewind(overlap.time_s));
  return FindHits(moment, overlap, shared);
}

absl::StatusOr<Pose> History::PoseAt(CreatureId id, double time_s) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Rewound moment, Rewind(time_s));
  const std::optional<Rewound::Track> track = moment.Find(id);
  if (track) return moment.PoseOf(*track);
  return absl::NotFoundError(absl::StrFormat("there was no creature %d at %.12g s", id, time_s));
}

absl::StatusOr<std::vector<JointToWorld>> History::JointsAt(CreatureId id, double time_s) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Pose pose, PoseAt(id, time_s));
  return PlaceJoints(pose, convention_);
}

absl::StatusOr<std::vector<Capsule>> History::CapsulesAt(CreatureId id, double time_s) const {
  FOOTFALL_ASSIGN_OR_RETURN(const Pose pose, PoseAt(id, time_s));
  return PlaceCapsules(pose, convention_);
}

absl::StatusOr<Rewound> History::Rewind(double time_s) const {
  // A clock is a sum of ticks, so 60 of 1/60 s come to a hair off 1 s.
  constexpr double kSameTimeS = 1e-9;
  if (!std::isfinite(time_s)) return FieldError("time_s", "not finite");
  if (ticks_.empty()) return absl::OutOfRangeError("time_s: the history holds no tick yet");
  if (time_s < oldest_s() - kSameTimeS || time_s > newest_s() + kSameTimeS) {
    return absl::OutOfRangeError(
        absl::StrFormat("time_s: %.12g is outside the history, which is from %.12g to %.12g",
                        time_s, oldest_s(), newest_s()));
  }
  const auto next = std::ranges::upper_bound(ticks_.begin() + 1, ticks_.end(), time_s + kSameTimeS,
                                             {}, [](const auto& tick) { return tick->time_s(); });
  const PastTick& from = **(next - 1);
  const double since_s = time_s - from.time_s();
  if (next == ticks_.end() || since_s <= kSameTimeS) return Rewound(from, from, 0, convention_);
  const double share = since_s / ((*next)->time_s() - from.time_s());
  return Rewound(from, **next, static_cast<float>(share), convention_);
}

}  // namespace footfall
