// What a climber's trunk might run into: a wall ahead, the floor behind, and an edge beneath.
#pragma once

#include <array>

#include "core/climbing/anchor.h"

namespace footfall {

// In the world. A body's anchor is measured at the middle of its trunk.
class TrunkRoom {
 public:
  static constexpr int kProbes = 5;

  // Asks one of its questions, in turn.
  void Look(const Anchor& body, bool moves, const Substep& substep);
  void ApplySample(const Sample& sample);
  void Ride(std::span<const PlatformMove> moves);

  // The move that takes the trunk out of all that it knows.
  Vec3 WayOut(const Anchor& body, const ScaledBody& sizes) const;

  const Obstacle& ahead() const { return seen_[0]; }
  const Obstacle& behind() const { return seen_[1]; }

  void Visit(auto& field) {
    field("seen", seen_);
    field("first_probe", first_probe_);
    field("asked", asked_);
  }

 private:
  std::array<Obstacle, kProbes> seen_;  // The last three are beneath.
  uint64_t first_probe_ = 0;            // Any earlier one was asked somewhere else.
  uint32_t asked_ = 0;
};

}  // namespace footfall
