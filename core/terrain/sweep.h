// One sphere cast in progress. A ground offers it boxes to rule out, and triangles to hit.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/compiler.h"
#include "core/math/types.h"
#include "core/world/probe.h"

namespace footfall {

// Works in doubles, from the ground's origin. An exact result does not depend on the order in which
// triangles are offered, so it does not depend on the shape of a tree.
//
// Its cost is bounded by the boxes that it tests. Past `kExactBoxes`, a sphere that is wider than
// the boxes passes over those that it would only graze. Past `kMostBoxes`, the search is over.
class Sweep {
 public:
  using Triangle = std::array<Point, 3>;

  static constexpr double kNever = std::numeric_limits<double>::infinity();
  static constexpr int kExactBoxes = 512;
  static constexpr int kMostBoxes = 1 << 17;  // Enough for a ray that grazes a whole heightfield.

  Sweep(const Probe& probe, const Point& ground_origin_m);

  bool valid() const { return valid_; }
  const Point& start() const { return start_; }
  const Point& direction() const { return direction_; }
  double radius_m() const { return radius_m_; }
  double reach_m() const { return reach_m_; }

  // Where the sphere's centre stops: at the first contact so far, or at the probe's end.
  Point End() const { return start_ + direction_ * reach_m_; }

  // No triangle in the box is met sooner than this. `kNever` if none can be the first contact.
  double DistanceTo(const Point& low, const Point& high) {
    if (contact_ == Contact::kStartedInside || ++boxes_ > kMostBoxes) return kNever;
    double enter = 0;
    double leave = reach_m_;
    FOOTFALL_UNROLL_3
    for (int axis = 0; axis < 3; ++axis) {
      double near = low[axis] - start_[axis] - radius_m_ - kMarginM;
      double far = high[axis] - start_[axis] + radius_m_ + kMarginM;
      if (direction_[axis] == 0) {
        if (near > 0 || far < 0) return kNever;
        continue;
      }
      if (direction_[axis] < 0) std::swap(near, far);
      enter = std::max(enter, near * inverse_direction_[axis]);
      leave = std::min(leave, far * inverse_direction_[axis]);
    }
    return enter <= leave ? enter : kNever;
  }

  // The same for a box that is small beside the sphere. `DistanceTo` takes the sphere for a cube,
  // which meets all the level ground under it at once.
  double RoundedDistanceTo(const Point& low, const Point& high);

  // Keeps the contact if it is the first. Of equal contacts, the lowest `tag` wins.
  void Offer(const Triangle& triangle, uint32_t tag);

  // There is known to be a contact within this distance.
  void ExpectWithin(double distance_m) { reach_m_ = std::min(reach_m_, distance_m + kMarginM); }

  void StartInside() { contact_ = Contact::kStartedInside; }

  bool hit() const { return contact_ == Contact::kHit; }
  const Point& point() const { return point_; }
  uint32_t tag() const { return tag_; }

  // The answer so far, without its surface.
  Sample ToSample() const;

 private:
  static constexpr double kMarginM = 1e-6;  // Rounding must never rule out a contact.

  double GrazeM() const;
  void OfferEdge(const Point& from, const Point& to, double earliest_m, uint32_t tag);
  void OfferCorner(const Point& corner, double earliest_m, uint32_t tag);
  void Keep(double distance_m, const Point& point, const Point& outward, uint32_t tag);

  const Probe& probe_;
  Point ground_origin_m_;
  Point start_;
  Point direction_;
  Point inverse_direction_;
  double radius_m_;
  double reach_m_;
  bool valid_;

  int boxes_ = 0;
  Contact contact_ = Contact::kMiss;
  Point point_ = Point::Zero();
  Point outward_ = Point::UnitY();
  uint32_t tag_ = std::numeric_limits<uint32_t>::max();
};

}  // namespace footfall
