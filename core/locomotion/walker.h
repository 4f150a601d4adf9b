// All that a creature knows about where it is and how it steps. A substep of walking is split by
// how often its work is done:
//   1. `AdvanceGait`, in lanes, advances pace and phase, and marks the feet that are due.
//   2. `PlanSteps`, in scalar code, lifts and lands those feet, probes, and writes their plans.
//   3. `EvaluateGait`, in lanes, places the feet and moves the trunk, from the root and the plans.
#pragma once

#include <array>
#include <vector>

#include "core/locomotion/feet/foot.h"
#include "core/locomotion/feet/placement.h"
#include "core/locomotion/root/travel.h"
#include "core/locomotion/schedule/pace.h"
#include "core/locomotion/substep.h"
#include "core/locomotion/trunk/posture.h"
#include "core/locomotion/trunk/surroundings.h"
#include "core/locomotion/trunk/trunk_motion.h"

namespace footfall {

struct Walker {
  void Visit(auto& field) {
    field("travel", travel);
    field("pace", pace);
    field("feet", feet, kMaxLegs);
    field("posture", posture);
    field("carriage", trunk_motion);
    field("surroundings", surroundings);
    field("airborne", airborne);
    field("flown", flown_s, kNotNegative);
    field("fall_speed", fall_speed_mps);
    field("recheck_in", recheck_in_s);
    field("rechecks", rechecks);
    field("home_shifts", home_shifts_m, kMaxLegs);
  }

  std::vector<Foot> feet;
  Travel travel;
  Pace pace;
  bool airborne = false;
  float flown_s = 0;  // Since it left the ground.
  float fall_speed_mps = 0;
  float recheck_in_s = 0;
  uint32_t rechecks = 0;
  TrunkPosture posture;
  TrunkMotion trunk_motion;
  Surroundings surroundings;
  // How far a posture or a bent body moves each foot's home. Most walkers have none.
  std::vector<Vec3> home_shifts_m;
};

// What step 1 leaves for step 2. Bit i is leg i, and only then is its entry set.
struct DueFeet {
  struct Lift {
    float ago_s;  // Before the end of the substep.
    float phase;
    bool dragged;  // Off the ground, before its time.
    bool paired;   // It waits for its partner to land.
  };

  uint32_t lands = 0;
  uint32_t lifts = 0;
  uint32_t plans = 0;    // Something about its plan needs a look.
  uint32_t reaims = 0;   // The gait now wants it to land somewhere else.
  uint32_t changed = 0;  // By step 2, so that step 3 must read it again.
  std::array<float, kMaxLegs> landed_ago_s;
  std::array<Lift, kMaxLegs> lift;
};

// One creature's substep.
struct WalkJob {
  WalkJob(Walker& its_walker, const Substep& its_substep, bool is_shown)
      : walker(its_walker), substep(its_substep), shown(is_shown) {}

  Walker& walker;
  Substep substep;
  // A trunk that is not shown does not sway or look for ceilings, and keeps only the height that
  // steps depend on.
  bool shown;
  bool plans = true;    // Otherwise it follows the plans of another.
  bool clocked = true;  // Otherwise no gait's clock lifts its feet.
  DueFeet due;
};

// Stands a creature at a place, with no memory of any other.
void Reset(Walker& walker, const ScaledBody& body, const Place& place, PlatformId platform);

// Makes it differ from other creatures, in the same way on every run.
void SeedLife(Pace& pace, const GaitTable& gaits, CreatureId id);

// Takes a sample in the world's frame.
void ApplySample(Walker& walker, const Sample& sample, const ScaledBody& body, Prober& prober);

// Comes between the root's move and step 1.
void BeginSubstep(Walker& walker, bool airborne, const Substep& substep);

// Step 2.
void PlanSteps(WalkJob& job, bool airborne);

inline uint32_t AllLegs(const Walker& walker) { return (1u << walker.feet.size()) - 1; }

inline GroundPlane GroundUnderBody(const Walker& walker) {
  return {Moved(walker.travel.place.position_m, Vec3(0, walker.posture.level_m.value, 0)),
          walker.posture.gradient.value};
}

}  // namespace footfall
