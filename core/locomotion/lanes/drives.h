// The signals that drive the trunk, the arms and the tail. Each is from about -1 to 1.
#pragma once

#include "core/locomotion/lanes/trunk.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Half-lives.
inline constexpr float kQuickBeats = 0.13f;
inline constexpr float kGentleBeats = 0.45f;

// What the legs of one end of the body are doing.
struct Girdle {
  Float vault = 0;    // Highest in the middle of each stance.
  Float support = 0;  // Positive over the left foot.
  Float load = 0;     // Highest when both feet are down together, as in a gallop.
  Float limp = 0;     // Highest over a lame foot.
  Float impact = 0;   // Highest just after each plant of a heavy body.
  Float scissor = 0;  // How far the left foot is ahead of the right, in legs.
  Float reach = 0;    // How far both are ahead of home, in legs.
};

// What a body does while it stands.
struct Idling {
  Float breath = 0;  // Positive with full lungs, and larger after a run.
  Float weight = 0;  // Positive on the left foot.
  Float drift = 0;   // Forwards.
  Float wag = 0;
};

// All are zero on the ground.
struct Flight {
  Float airborne = 0;
  Float rising = 0;
  Float flail = 0;  // So that a long fall does not freeze.
};

struct Drives {
  // It also moves on the trunk's breath and its momentum.
  Drives(const LaneWalk& walk, const PlacedFoot* placed, LaneTrunk& trunk);

  Girdle hind = {};
  Girdle front = {};
  Idling idling;
  Flight flight;
  // The body's forward acceleration in g, as loose parts feel it: late, and with an overshoot.
  Float push;
  Float path_turn_rad;  // Over the length of the body.
  Float suppleness;
  Damping quickly;
  Damping gently;
};

// The weight in a walk: the trunk bobs, sways, twists and leans.
void MoveTrunk(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk);
void SwingTail(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk);
void SwingArms(const LaneWalk& walk, const Drives& drives, LaneTrunk& trunk);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
