// What step 2 decides. Given these and the roots, steps 1 and 3 need no ground.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/locomotion/plan/swing_shape.h"
#include "core/locomotion/walker.h"

namespace footfall {

// Where a foot goes, when, and over what. How it curls and rolls on the way follows from that.
struct StepPlan {
  int leg = 0;
  bool begins = false;  // Otherwise it changes the step that the foot was last given.
  Foot::Mode mode = Foot::Mode::kPlanted;
  double time_s = 0;  // When it was made, on the world's clock.
  Foothold foothold;  // Where it lands, or stands.
  float leap = 0;     // Of a loose foot.

  // Of a swing.
  float swing_s = 1;
  float progress = 0;  // At `time_s`.
  float cycles = 0.4f;
  bool catches = false;
  bool commanded = false;
  SwingGround ground;

  // A follower's own tempo would drift, so it comes with each swing.
  float clock = 0;
  Gait gait = Gait::kAuto;
  bool rotary = false;
  float tread_m = 0;
  float cycle_s = 0;  // Only on treads, where more than one cycle would fit.

  double lifts_s() const { return time_s - progress * swing_s; }
  double lands_s() const { return time_s + (1 - progress) * swing_s; }
};

// These read a walker between ticks.
StepPlan PlanOf(const Walker& walker, const ScaledBody& body, int leg, double time_s);
SwingGround GroundOfSwing(const Foot& foot);

// The steps that another walker has decided on.
struct WalkPlans {
  std::vector<StepPlan> steps;  // Those that are due by the end of this tick, in order.
  // Bit i is leg i.
  uint32_t commanded_legs = 0;  // Its last step was the caller's.
  uint32_t doubtful_legs = 0;  // Its next plan may have been lost, so it steps when the gait would.
  uint32_t guessed_legs = 0;   // It has done so, since its last plan.
  std::array<double, kMaxLegs> guessed_s = {};  // When.
  bool unseen = false;  // Nobody sees the feet, so there is nothing to ease from.
};

// Step 2 of a walker that follows another's plans: it lifts and lands its feet, and asks nothing.
void FollowPlans(WalkPlans& plans, WalkJob& job);

}  // namespace footfall
