#include "core/history/queries.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "core/check_numbers.h"
#include "core/history/capsule.h"
#include "core/history/placing.h"

namespace footfall {
namespace {

// Hits are ranked by their distance, which from inside is minus their depth.
struct RankedHit {
  std::pair<double, CreatureId> order() const { return {rank_m, hit.creature}; }

  double rank_m;
  Hit hit;
};

RankedHit HitOn(const Capsule& capsule, const NearestSurface& surface, double rank_m, bool inside) {
  return {rank_m,
          {.joint = capsule.joint,
           .distance_m = static_cast<float>(std::max(rank_m, 0.0)),
           .point_m = surface.point_m,
           .normal = surface.normal.cast<float>(),
           .inside = inside}};
}

class SweptSphere {
 public:
  explicit SweptSphere(const HitCast& cast)
      : ray_{cast.origin_m, cast.direction.cast<double>().normalized()},
        length_m_(cast.length_m),
        radius_m_(cast.radius_m) {}

  std::optional<double> DistanceTo(const Point& centre_m, double radius_m) const {
    const std::optional<double> distance_m = EnterSphere(ray_, centre_m, radius_m + radius_m_);
    return distance_m && *distance_m <= length_m_ ? distance_m : std::nullopt;
  }

  std::optional<RankedHit> Test(const Capsule& capsule) const {
    const NearestSurface start = SurfaceNearest(capsule, ray_.origin_m);
    if (start.gap_m <= radius_m_) return HitOn(capsule, start, start.gap_m - radius_m_, true);
    const std::optional<double> distance_m = EnterCapsule(ray_, capsule, radius_m_);
    if (!distance_m || *distance_m > length_m_) return std::nullopt;
    return HitOn(capsule, SurfaceNearest(capsule, ray_.At(*distance_m)), *distance_m, false);
  }

 private:
  UnitRay ray_;
  double length_m_;
  double radius_m_;
};

class StillSphere {
 public:
  explicit StillSphere(const HitOverlap& overlap)
      : centre_m_(overlap.centre_m), radius_m_(overlap.radius_m) {}

  std::optional<double> DistanceTo(const Point& centre_m, double radius_m) const {
    const double gap_m = (centre_m - centre_m_).norm() - radius_m;
    if (!(gap_m <= radius_m_)) return std::nullopt;
    return std::max(gap_m, 0.0);
  }

  std::optional<RankedHit> Test(const Capsule& capsule) const {
    const NearestSurface surface = SurfaceNearest(capsule, centre_m_);
    if (!(surface.gap_m <= radius_m_)) return std::nullopt;
    return HitOn(capsule, surface, surface.gap_m, surface.gap_m <= 0);
  }

 private:
  Point centre_m_;
  double radius_m_;
};

// A creature whose bound the shape reaches.
struct HitCandidate {
  double no_nearer_m;
  Rewound::Track track;
};

std::vector<HitCandidate> FindCandidates(const Rewound& moment, const auto& shape) {
  std::vector<HitCandidate> candidates;
  moment.ForEach([&](const Rewound::Track& track, const Point& centre_m, float radius_m) {
    const std::optional<double> distance_m = shape.DistanceTo(centre_m, radius_m);
    if (distance_m) candidates.push_back({*distance_m, track});
  });
  return candidates;
}

// Counts one query's work, before it is done.
class WorkMeter {
 public:
  explicit WorkMeter(HitBudget* shared) : shared_(shared) {}

  absl::Status Spend(int64_t work) {
    own_.work -= work;
    if (own_.work < 0) {
      return absl::ResourceExhaustedError(
          "shape: it is near too many creatures to test them all; make it smaller or shorter");
    }
    if (shared_ == nullptr) return absl::OkStatus();
    shared_->work -= work;
    if (shared_->work >= 0) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        "queries: those before this one have used up the work that they share; ask fewer at once");
  }

 private:
  HitBudget own_;
  HitBudget* shared_;
};

std::optional<RankedHit> NearestHitOn(const Pose& pose, Convention convention, const auto& shape) {
  std::optional<RankedHit> nearest;
  for (const Capsule& capsule : PlaceCapsules(pose, convention)) {
    const std::optional<RankedHit> found = shape.Test(capsule);
    if (found && (!nearest || found->rank_m < nearest->rank_m)) nearest = found;
  }
  if (nearest) nearest->hit.creature = pose.id;
  return nearest;
}

// Poses the suspects from near to far, until no other could be among the `most` nearest.
absl::StatusOr<std::vector<Hit>> NearestHits(const Rewound& moment, const auto& shape,
                                             std::span<const CreatureId> ignore, size_t most,
                                             WorkMeter meter) {
  FOOTFALL_RETURN_IF_ERROR(meter.Spend(static_cast<int64_t>(moment.creature_count())));
  std::vector<HitCandidate> candidates = FindCandidates(moment, shape);
  std::ranges::make_heap(candidates, std::greater(), &HitCandidate::no_nearer_m);
  std::vector<RankedHit> nearest;
  for (; !candidates.empty(); candidates.pop_back()) {
    std::ranges::pop_heap(candidates, std::greater(), &HitCandidate::no_nearer_m);
    const HitCandidate& candidate = candidates.back();
    if (nearest.size() == most && candidate.no_nearer_m > std::max(nearest.back().rank_m, 0.0))
      break;
    if (std::ranges::count(ignore, candidate.track.from->id) > 0) continue;
    const Rig& rig = *candidate.track.from->rig;
    FOOTFALL_RETURN_IF_ERROR(
        meter.Spend(kHitWorkPerPart * (rig.skeleton.size() + std::ssize(rig.hitboxes))));
    const std::optional<RankedHit> found =
        NearestHitOn(moment.PoseOf(candidate.track), moment.convention(), shape);
    if (!found) continue;
    nearest.insert(std::ranges::upper_bound(nearest, found->order(), {}, &RankedHit::order),
                   *found);
    if (nearest.size() > most) nearest.pop_back();
  }
  std::vector<Hit> hits(nearest.size());
  std::ranges::transform(nearest, hits.begin(), &RankedHit::hit);
  return hits;
}

}  // namespace

absl::Status CheckQuery(const HitCast& cast, Convention convention) {
  const float unit = UnitsPerMetre(convention);
  FOOTFALL_RETURN_IF_ERROR(AllWithin("origin_m", cast.origin_m, kMaxCoordinateM * unit));
  FOOTFALL_RETURN_IF_ERROR(CheckHasLength("direction", cast.direction));
  FOOTFALL_RETURN_IF_ERROR(InRange("length_m", cast.length_m, 0.0f, kMaxHitReachM * unit));
  FOOTFALL_RETURN_IF_ERROR(InRange("radius_m", cast.radius_m, 0.0f, kMaxHitReachM * unit));
  return CheckCount("ignore", cast.ignore.size(), kMaxIgnored);
}

absl::Status CheckQuery(const HitOverlap& overlap, Convention convention) {
  const float unit = UnitsPerMetre(convention);
  FOOTFALL_RETURN_IF_ERROR(AllWithin("centre_m", overlap.centre_m, kMaxCoordinateM * unit));
  FOOTFALL_RETURN_IF_ERROR(InRange("radius_m", overlap.radius_m, 0.0f, kMaxHitReachM * unit));
  return CheckCount("ignore", overlap.ignore.size(), kMaxIgnored);
}

absl::StatusOr<std::vector<Hit>> FindHits(const Rewound& moment, const HitCast& cast,
                                          HitBudget* shared) {
  return NearestHits(moment, SweptSphere(cast), cast.ignore, 1, WorkMeter(shared));
}

absl::StatusOr<std::vector<Hit>> FindHits(const Rewound& moment, const HitOverlap& overlap,
                                          HitBudget* shared) {
  return NearestHits(moment, StillSphere(overlap), overlap.ignore, kMaxOverlapHits,
                     WorkMeter(shared));
}

}  // namespace footfall
