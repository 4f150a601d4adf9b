// Finds where a foot can take hold, round any corner. Three probes make an arc about the body: out
// to a wall, down to the floor, and back in under a ledge. The first that hits is the grip.
#pragma once

#include <array>

#include "core/climbing/anchor.h"

namespace footfall {

struct Grip {
  void Visit(auto& field) {
    field("face", face);
    field("surface", surface);
  }

  Obstacle face;  // In the world.
  uint32_t surface = 0;
};

class GripSearch {
 public:
  enum class Arc : uint8_t { kOut, kDown, kUnder };
  static constexpr int kArcs = 3;

  // Asks unless it already has, for much the same place. `aim_m` is the flat ground's, and `body`
  // is measured at the middle of the trunk.
  void Look(int leg, const Point& aim_m, const Anchor& body, const Substep& substep);
  void ApplySample(Arc of, const Sample& sample, Prober& prober);
  void Ride(std::span<const PlatformMove> moves);

  void Visit(auto& field) {
    field("answered", answered);
    field("arc", arc, Arc::kUnder);
    field("grip", grip);
    field("first_probe", first_probe_);
    field("awaited", awaited_);
    field("asked_at", asked_at_m_);
    field("asked_ago", asked_ago_s_);
    field("hits", hits_);
  }

  // Of the last search that came to an end.
  bool answered = false;
  Arc arc = Arc::kDown;
  Grip grip;  // Its face is not known if all three missed.

 private:
  uint64_t first_probe_ = 0;
  uint8_t awaited_ = 0;  // Bit i is arc i.
  Point asked_at_m_ = Point::Zero();
  float asked_ago_s_ = 0;
  std::array<Grip, kArcs> hits_;
};

}  // namespace footfall
