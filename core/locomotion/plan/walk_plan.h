// All that step 2 decides. Given these and the roots, steps 1 and 3 need no ground.
#pragma once

#include <optional>

#include "core/locomotion/walker.h"

namespace footfall {

// From where a foot goes, to where, over what, and how it rolls.
struct FootPlan {
  // How far the foot has come. A follower moves this on by itself.
  struct Progress {
    float phase = 0;
    float swung = 0;
    float stood_s = 0;
    float strike_rad = 0;
    float lifts_in_s = 0;
    Inertializer blend;

    bool operator==(const Progress&) const { return true; }  // It makes no plan a new one.
  };

  bool operator==(const FootPlan&) const = default;

  Foot::Mode mode = Foot::Mode::kPlanted;
  bool sits_out = false;
  float leap = 0;
  Foothold hold;
  std::optional<Foothold> next;
  Swing swing;
  std::optional<Spot> put;
  Progress progress;
};

// What the trunk must know beside the feet.
struct TrunkPlan {
  // A follower's own tempo would drift, so this comes with each new plan of a foot.
  struct Progress {
    float clock = 0;
    Spring<float> hurry;
    float life_clock = 0;

    bool operator==(const Progress&) const { return true; }
  };

  bool operator==(const TrunkPlan&) const = default;

  bool stepping = false;
  bool airborne = false;
  float tread_m = 0;
  Obstacle ceiling;
  Obstacle hump;
  Progress progress;
};

// These read a walker between ticks.
FootPlan PlanOf(const Foot& foot);
TrunkPlan PlanOf(const Walker& walker);

// Step 2 of a walker that follows another's plans: it lands its feet, and decides nothing.
void FollowPlans(const std::optional<TrunkPlan>& plan, WalkJob& job);

// This comes after that.
void Adopt(const FootPlan& plan, float dt_s, Foot& foot);

}  // namespace footfall
