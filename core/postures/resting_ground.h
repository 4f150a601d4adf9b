// The plane that a trunk would lie on. On stairs that is the one through their edges.
#pragma once

#include <array>
#include <optional>

#include "core/locomotion/walker.h"

namespace footfall {

// In the root's frame.
class RestingGround {
 public:
  static constexpr int kSamples = 5;

  // Takes the ground to be as the feet have it, until it has asked.
  void Restart(const Walker& walker);

  // Probes under the trunk, and eases the plane to what it knows.
  void Follow(const TrunkPose& trunk, const Walker& walker, const Substep& substep);
  void ApplySample(const Sample& sample, const Walker& walker, const ScaledBody& body);

  float HeightAt(const Vec3& place_m) const {
    return plane.value.y() + Horizontal(plane.value).dot(place_m);
  }
  Vec3 normal() const { return Unit(Vec3::UnitY() - Horizontal(plane.value)); }

  void Visit(auto& field) {
    field("plane", plane);
    field("hits", hits_m_);
    field("first_probe", first_probe_);
    field("asked", asked_);
    field("ask_in", ask_in_s_);
  }

  Spring<Vec3> plane;  // Its rise along x, its height at the root, and its rise along z.

 private:
  void Ask(const TrunkPose& trunk, const Walker& walker, const Substep& substep);
  Vec3 Fit(const Walker& walker, const ScaledBody& body) const;

  std::array<std::optional<Vec3>, kSamples> hits_m_;
  uint64_t first_probe_ = 0;  // Any earlier one was asked somewhere else.
  uint32_t asked_ = 0;
  float ask_in_s_ = 0;
};

}  // namespace footfall
