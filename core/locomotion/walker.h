// The Decide half of locomotion: all that a creature knows about where it is and how it steps.
#pragma once

#include <vector>

#include "core/locomotion/feet/foot.h"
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
    field("fall_speed", fall_speed_mps);
    field("recheck_in", recheck_in_s);
    field("rechecks", rechecks);
  }

  std::vector<Foot> feet;
  Travel travel;
  Pace pace;
  Posture posture;
  TrunkMotion trunk_motion;
  Surroundings surroundings;
  bool airborne = false;
  float fall_speed_mps = 0;
  float recheck_in_s = 0;
  uint32_t rechecks = 0;
};

// Stands a creature at a place, with no memory of any other.
void Reset(Walker& walker, const BodyMetrics& body, const Place& place, PlatformId platform);

// Takes a sample in the world's frame.
void ApplySample(Walker& walker, const Sample& sample, const BodyMetrics& body, Prober& prober);

// Brings the legs and the trunk up to date with a root that has just moved. A trunk that is not
// `shown` does not sway or look for ceilings, and keeps only the height that steps depend on.
void Walk(Walker& walker, bool airborne, bool shown, const Substep& substep);

}  // namespace footfall
