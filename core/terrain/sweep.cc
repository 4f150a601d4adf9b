#include "core/terrain/sweep.h"

#include <cmath>
#include <optional>

#include "core/compiler.h"

namespace footfall {
namespace {

// As a share of a triangle's size. Without it, a ray could slip between two neighbours.
constexpr double kSeamOverlap = 1e-9;

// The depth that counts as a graze doubles, as a search goes on, between these shares of a radius.
constexpr double kLeastGrazeRadii = 1.0 / 4096;
constexpr double kMostGrazeRadii = 1.0 / 8;
constexpr int kBoxesPerDoubling = 96;

// Bit i is set for each edge that `from` is outside of, as seen along the normal, which is the
// cross product of the triangle's edges. Nothing if a disc that goes from there to `to` stays
// outside one.
std::optional<int> EdgesFacing(const Sweep::Triangle& triangle, const Point& area_normal,
                               const Point& from, const Point& to, double squared_radius_m2) {
  int edges = 0;
  FOOTFALL_UNROLL_3
  for (int i = 0; i < 3; ++i) {
    const Point beyond = (triangle[(i + 1) % 3] - triangle[i]).cross(area_normal);
    const double past_edge = beyond.dot(from - triangle[i]);
    const double nearest = std::min(past_edge, beyond.dot(to - triangle[i]));
    if (nearest * std::abs(nearest) > squared_radius_m2 * beyond.squaredNorm()) return std::nullopt;
    edges |= static_cast<int>(past_edge > kSeamOverlap * area_normal.squaredNorm()) << i;
  }
  return edges;
}

// The first t at which `offset + t * velocity` is within `radius` of zero: 0 if it starts there.
// Going by the closest approach keeps a small radius exact at a long range.
double TimeToCome(double radius, const Point& offset, const Point& velocity) {
  if (offset.squaredNorm() <= radius * radius) return 0;
  const double closing = -offset.dot(velocity);
  if (closing <= 0) return Sweep::kNever;
  const double closest = closing / velocity.squaredNorm();
  const double spare = radius * radius - (offset + closest * velocity).squaredNorm();
  if (spare < 0) return Sweep::kNever;
  return std::max(0.0, closest - std::sqrt(spare / velocity.squaredNorm()));
}

}  // namespace

Sweep::Sweep(const Probe& probe, const Point& ground_origin_m)
    : probe_(probe),
      ground_origin_m_(ground_origin_m),
      start_(probe.origin_m - ground_origin_m),
      direction_(probe.direction.cast<double>().normalized()),
      inverse_direction_(direction_.cwiseInverse()),
      radius_m_(probe.radius_m),
      reach_m_(probe.length_m),
      valid_(std::isfinite(start_.sum() + direction_.sum() + radius_m_ + reach_m_) &&
             radius_m_ >= 0 && reach_m_ >= 0) {}

double Sweep::GrazeM() const {
  if (boxes_ <= kExactBoxes) return 0;
  const int doublings = (boxes_ - kExactBoxes) / kBoxesPerDoubling;
  return radius_m_ * std::min(std::ldexp(kLeastGrazeRadii, doublings), kMostGrazeRadii);
}

// The centre's squared distance from the box is convex along the way, so Newton's method never
// steps past the contact.
FOOTFALL_FLATTEN double Sweep::RoundedDistanceTo(const Point& low, const Point& high) {
  constexpr int kNewtonSteps = 4;
  double distance_m = DistanceTo(low, high);
  if (distance_m == kNever) return kNever;
  const double radius_m = radius_m_ + kMarginM - GrazeM();
  for (int step = 0; step < kNewtonSteps; ++step) {
    const Point centre = start_ + direction_ * distance_m;
    const Point to_box = centre.cwiseMax(low).cwiseMin(high) - centre;
    const double excess = to_box.squaredNorm() - radius_m * radius_m;
    if (excess <= radius_m * kMarginM) break;
    const double closing = 2 * to_box.dot(direction_);
    if (closing <= 0) return kNever;
    distance_m += excess / closing;
    if (distance_m > reach_m_) return kNever;
  }
  return distance_m;
}

// Flattened, since g++ otherwise leaves Eigen's small products as calls.
FOOTFALL_FLATTEN void Sweep::Offer(const Triangle& triangle, uint32_t tag) {
  // Nothing is met before the triangle's plane. A triangle without an area is only its edges.
  double earliest_m = 0;
  std::optional<int> edges = 0b111;
  const Point area_normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
  if (const double squared_area = area_normal.squaredNorm(); squared_area > 0) {
    // Heights over the plane are multiplied by the area, so that a miss takes no root.
    const double side = (start_ - triangle[0]).dot(area_normal);
    const double sign = std::copysign(1.0, side);
    const double closing = -sign * direction_.dot(area_normal);
    const double lowest = std::max(std::abs(side) - std::max(closing, 0.0) * reach_m_, 0.0);
    const double widest_m = radius_m_ + kMarginM;
    if (lowest * lowest > widest_m * widest_m * squared_area) return;

    const double area = std::sqrt(squared_area);
    if (const double gap = std::abs(side) - radius_m_ * area; gap > 0) {
      if (closing <= 0) return;
      earliest_m = gap / closing;
      if (earliest_m > reach_m_) return;
    }
    // The sphere cuts a disc from the plane, which is widest where it is lowest.
    const Point centre = start_ + direction_ * earliest_m;
    edges = EdgesFacing(triangle, area_normal, centre, End(),
                        widest_m * widest_m - lowest * lowest / squared_area);
    if (edges == 0) {
      const Point outward = area_normal * (sign / area);
      return Keep(earliest_m, centre - outward * radius_m_, outward, tag);
    }
  }
  if (!edges || radius_m_ == 0) return;
  for (int i = 0; i < 3; ++i) {
    if ((*edges >> i & 1) != 0) OfferEdge(triangle[i], triangle[(i + 1) % 3], earliest_m, tag);
    if ((*edges & (1 << i | 1 << (i + 2) % 3)) != 0) OfferCorner(triangle[i], earliest_m, tag);
  }
}

void Sweep::OfferEdge(const Point& from, const Point& to, double earliest_m, uint32_t tag) {
  const Point edge = to - from;
  if (edge.squaredNorm() == 0) return;
  const Point per_edge = edge / edge.squaredNorm();
  const double along = (start_ - from).dot(per_edge);
  const double along_per_m = direction_.dot(per_edge);
  const Point across = start_ - from - edge * along;
  const Point across_per_m = direction_ - edge * along_per_m;
  const double distance_m = std::max(earliest_m, TimeToCome(radius_m_, across, across_per_m));
  if (distance_m > reach_m_) return;
  if (const double share = along + along_per_m * distance_m; share >= 0 && share <= 1) {
    Keep(distance_m, from + edge * share, across + across_per_m * distance_m, tag);
  }
}

void Sweep::OfferCorner(const Point& corner, double earliest_m, uint32_t tag) {
  const Point offset = start_ - corner;
  const double distance_m = std::max(earliest_m, TimeToCome(radius_m_, offset, direction_));
  if (distance_m <= reach_m_) Keep(distance_m, corner, offset + direction_ * distance_m, tag);
}

void Sweep::Keep(double distance_m, const Point& point, const Point& outward, uint32_t tag) {
  if (distance_m == 0) StartInside();
  if (contact_ == Contact::kStartedInside || (distance_m == reach_m_ && tag >= tag_)) return;
  contact_ = Contact::kHit;
  reach_m_ = distance_m;
  point_ = point;
  outward_ = outward;
  tag_ = tag;
}

Sample Sweep::ToSample() const {
  Sample sample{.creature = probe_.creature, .probe = probe_.id, .contact = contact_};
  if (hit()) {
    sample.point_m = ground_origin_m_ + point_;
    sample.normal = outward_.normalized().cast<float>();
  }
  return sample;
}

}  // namespace footfall
