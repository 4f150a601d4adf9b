// Step 1 of walking: how fast the legs go, when each foot is due, and where it should land.
#pragma once

#include "core/locomotion/lanes/lane_walker.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// All of step 1. It writes back what step 2 reads.
void AdvanceGait(LaneWalk& walk);

// prediction.cc

struct PredictedMove {
  Vec3 moved_m;
  Float turned_rad;
};

Vec3 Believable(const Vec3& acceleration_mps2);
Motion MotionIn(const BasicTravel<Float>& travel, Float seconds);
PredictedMove PredictMove(const BasicTravel<Float>& travel, Float seconds);

// pace.cc and reactive_pace.cc

// Of the fastest foot's home, since a body that turns on the spot also has to step.
struct Speeds {
  Float any_mps;
  Float sideways_mps;
  Float turn_radps;
};

// Chooses the gait, and eases the rest of the pace towards what it and the speed ask for.
void UpdatePace(LaneWalk& walk);
void FollowReactiveTempo(const Speeds& speeds, Float stride, LaneWalk& walk);
Float PauseAfter(const BasicPace<Float>& pace, Float swing_s);

// 1 for a body that goes forwards, and 0 for one that does not.
Float Forwards(const LaneWalker& walker);
Vec3 HomeOf(const LaneWalker& walker, const LegMetrics& limb, const Motion& motion);

// timing.cc

// A lame leg spares itself. Its partner comes down early and stays down late to make up for it.
struct Limp {
  Float duty;
  Float early;
};

Limp LimpOf(const LaneWalker& walker, const LaneFoot& foot);

// Where a leg's phase should be, by the clock.
Float DuePhase(const LaneWalker& walker, const LaneFoot& foot);

// A planted leg's phase runs fast or slow to catch up with the clock.
Float StanceRate(const LaneWalker& walker, const LaneFoot& foot);
Float ReactiveSwingS(const LaneWalker& walker, const LaneFoot& foot);
StepTiming TimingOf(const LaneWalker& walker, const LaneFoot& foot);
Mask LiftsSoon(Mask stepping, Float lifts_in_s, Float probe_delay_s, Float dt_s);

// Moves a swing on by `seconds`, and writes it back. Gives how long ago it landed, or less than
// zero.
Float AdvanceSwing(const LaneWalker& walker, LaneFoot& foot, Float seconds);

// leash.cc

// The share of its stance for which a foot is ahead of its hip. One that rolls can trail farther.
Float LeadOf(const LaneWalker& walker, const LegMetrics& limb);
Float LeashOf(const LaneWalker& walker);

// The seconds for which a planted foot can stay where it is.
Float CanWait(const LaneWalker& walker, const LaneFoot& foot);

// Whether it must lift now, whatever the other feet do.
Mask IsDraggedOff(const LaneWalker& walker, const LaneFoot& foot);

// aim.cc

struct StepAim {
  Vec3 point_m;
  Float yaw_rad;
};

// The feet that an aim must keep clear of. A single lane loads one only when it is asked for.
class OtherFeet {
 public:
  explicit OtherFeet(std::span<const LaneFoot> loaded = {}) : loaded_(loaded) {}

  HWY_INLINE auto With(const LaneWalker& walker, int leg, const auto& use) const {
    return loaded_.empty() ? use(LaneFoot(walker, leg)) : use(loaded_[leg]);
  }

 private:
  std::span<const LaneFoot> loaded_;
};

// Under its hip, as that will be early in the next stance.
StepAim AimOf(const LaneWalker& walker, int leg, const StepTiming& timing, OtherFeet others);
Vec3 UphillShift(const LaneWalker& walker);
Float StepUrgency(const LaneWalker& walker, const LaneFoot& foot, OtherFeet others);

// Marks the feet whose plans step 2 must look at.
void MarkStalePlans(LaneWalk& walk);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
