// A foot's way through the air from one foothold to the next.
#pragma once

#include <optional>

#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/ground/ground_cache.h"

namespace footfall {

// How a swing stands above the straight line between its footholds. Times are shares of the swing.
template <typename Real>
struct BasicArch {
  bool operator==(const BasicArch&) const = default;

  Real height_m = 0;
  Real rising = 0.4f;
  Real falling = 0.6f;
  // Beside an obstacle the foot goes straight up before it sets off, or arrives and comes down.
  Real wait_before = 0;
  Real wait_after = 0;
};

template <typename Real>
struct BasicSwing {
  bool operator==(const BasicSwing&) const = default;

  Real progress = 0;        // From 0 to 1.
  Real cycles = 0.4f;       // How much of the gait's cycle it takes,
  Real own_duration_s = 0;  // unless this is set: a foot that finds ground does not wait.
  Real commanded_s = 0;     // The duration of a step that the caller asked for.
  BasicArch<Real> arch;
  Real softness = 0;  // From 0 to 1, how gently it sets off and arrives.
  Real lift_roll_rad = 0;
  Real lift_roll_rate_rad = 0;  // Per whole swing.
  Real curl_rad = 0;            // How far the foot hangs toes down on the way.
  Real curl_lag = 0;            // The share of the way by which that leaves its toe behind.
  Real bow_rad = 0;             // The turn of the arc along which it goes.
  Real landing_roll_rad = 0;
};

struct Swing : BasicSwing<float> {
  struct SavedArch {
    void Visit(auto& field) {
      field("height", swing.arch.height_m);
      field("rising", swing.arch.rising);
      field("falling", swing.arch.falling);
      field("wait_before", swing.arch.wait_before);
      field("wait_after", swing.arch.wait_after);
      field("obstructed", swing.obstructed);
    }

    Swing& swing;
  };

  bool operator==(const Swing&) const = default;

  // Reshapes the arch, from its natural form, so that the whole sole clears the known ground.
  void ClearGround(const GroundCache& ground_cache, const Foothold& from, const Foothold& to,
                   const Sole& sole, float leg_m);

  void Visit(auto& field) {
    SavedArch saved_arch = {*this};
    field("progress", progress, kLooseShare);
    field("cycles", cycles, kLooseShare);
    field("own_duration", own_duration_s);
    field("commanded", commanded_s);
    field("arch", saved_arch);
    field("curve_scale", curve_scale_m);
    field("softness", softness, kLooseShare);
    field("lift_roll", lift_roll_rad);
    field("lift_roll_rate", lift_roll_rate_rad);
    field("curl", curl_rad);
    field("curl_lag", curl_lag, kLooseShare);
    field("bow", bow_rad, Within{-4, 4});
    field("landing_roll", landing_roll_rad);
  }

  std::optional<float> curve_scale_m;  // Set if it follows the rig's lift curve, over the arch.
  bool obstructed = false;             // Whether the ground has shaped the arch.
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
