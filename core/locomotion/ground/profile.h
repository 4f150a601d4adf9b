// The ground along a line, seen from the side, as far as a ground cache tells it.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/locomotion/ground/ground_cache.h"

namespace footfall {

class Profile {
 public:
  static constexpr int kNoTread = -1;

  // A straight piece.
  struct Span {
    float HeightAt(float s_m) const { return height_m + slope * (s_m - from_m); }

    float from_m;
    float to_m;
    float height_m;  // At `from_m`.
    float slope;
    float cross_slope;  // Upwards to the line's left.
    // Spans of one tread join without a step. A span of none is in the way but bears no weight: a
    // wall, or the stretch in which an edge may lie. Over a hole there is no span at all.
    int tread;
    const GroundSample* ground_sample;
  };

  // Reads the ground samples near the line between two distances along it.
  Profile(const GroundCache& ground_cache, const Line& line, float from_m, float to_m, float leg_m);

  std::span<const Span> spans() const { return {spans_.data(), span_count_}; }
  bool Covers(float from_m, float to_m) const { return from_m >= from_m_ && to_m <= to_m_; }

  // Whether it is all one tread.
  bool smooth() const { return smooth_; }

  // The height at `at_m` of the lowest line of that slope that clears a stretch, or -infinity.
  float Clearing(float from_m, float to_m, float at_m, float slope) const;

 private:
  struct Knot;

  void Join(const Knot& back, const Knot& front, float leg_m);
  void Add(const Knot& knot, float slope, float from_m, float to_m, int tread);

  std::array<Span, 2 * kMaxGroundSamples + 2> spans_;
  size_t span_count_ = 0;
  float from_m_ = 1;
  float to_m_ = -1;
  int tread_ = 0;
  bool smooth_ = true;
};

}  // namespace footfall
