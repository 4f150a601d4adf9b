// A foot's way through the air from one foothold to the next.
#pragma once

#include <optional>

#include "core/locomotion/feet/placement.h"
#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/ground/ground_cache.h"

namespace footfall {

// How a swing stands above the straight line between its footholds. Times are shares of the swing.
struct Arch {
  void Visit(auto& field) {
    field("height", height_m);
    field("rising", rising);
    field("falling", falling);
    field("wait_before", wait_before);
    field("wait_after", wait_after);
    field("obstructed", obstructed);
  }

  float height_m = 0;
  float rising = 0.4f;
  float falling = 0.6f;
  // Beside an obstacle the foot goes straight up before it sets off, or arrives and comes down.
  float wait_before = 0;
  float wait_after = 0;
  bool obstructed = false;  // Whether the ground has shaped it.
};

struct Swing {
  Placement At(float share, const Foothold& from, const Foothold& to, const LiftCurve& curve) const;

  // Reshapes the arch, from its natural form, so that the whole sole clears the surveyed ground.
  void ClearGround(const GroundCache& ground_cache, const Foothold& from, const Foothold& to,
                   const Sole& sole, float leg_m);

  void Visit(auto& field) {
    field("progress", progress, kLooseShare);
    field("cycles", cycles, kLooseShare);
    field("own_duration", own_duration_s);
    field("commanded", commanded_s);
    field("arch", arch);
    field("curve_scale", curve_scale_m);
    field("softness", softness, kLooseShare);
    field("lift_roll", lift_roll_rad);
    field("lift_roll_rate", lift_roll_rate_rad);
    field("curl", curl_rad);
    field("landing_roll", landing_roll_rad);
  }

  float progress = 0;        // From 0 to 1.
  float cycles = 0.4f;       // How much of the gait's cycle it takes,
  float own_duration_s = 0;  // unless this is set: a foot that finds ground does not wait.
  float commanded_s = 0;     // The duration of a step that the caller asked for.
  Arch arch;
  std::optional<float> curve_scale_m;  // Set if it follows the rig's lift curve, over the arch.
  float softness = 0;                  // From 0 to 1, how gently it sets off and arrives.
  float lift_roll_rad = 0;
  float lift_roll_rate_rad = 0;  // Per whole swing.
  float curl_rad = 0;            // How far the foot hangs toes down on the way.
  float landing_roll_rad = 0;
};

// The line from one foothold to another, and how far a sole reaches along it.
struct Way {
  Way(const Foothold& from, const Point& to_m, const Sole& sole);

  Line line;
  float length_m;
  float back_m;
  float front_m;
};

}  // namespace footfall
