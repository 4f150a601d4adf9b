// The tempo of a creature's legs.
#pragma once

#include "core/math/field_limits.h"
#include "core/math/spring.h"
#include "core/rig/gait.h"

namespace footfall {

template <typename Real>
struct BasicPace {
  Real clock = 0;  // In cycles.
  Spring<Real> cycle_s = {1};
  Spring<Real> duty = {0.7f};
  Spring<Real> swing_s = {1};  // Of a reactive step.
  Spring<Real> hurry = {1};    // A factor on the clock, so that no foot is left behind.
  Spring<Real> bounce;         // As in GaitRow.
  Spring<Real> vigour;         // The root of the Froude number: 0.4 in a walk, 1 in a run.
  Spring<Real> height = {1};   // A factor on that of the hips, which a glide lowers.
  Real stance_travel_m = 0;    // The most that the body may pass over a planted foot.
  Real tread_m = 0;            // Of the stairs that it is on, the way that it goes, or zero.
  Real life_clock = 0;         // In life cycles. All that idles or varies is a wave of it.
  Real temper = 0;             // From -1 to 1, how its own tempo differs from others'.
};

struct Pace : BasicPace<float> {
  void Visit(auto& field) {
    field("gait", gait, Gait::kTripod);
    field("stepping", stepping);
    field("clock", clock);
    field("cycle", cycle_s);
    field("duty", duty, kSprungShare);
    field("swing", swing_s);
    field("hurry", hurry, Within{1, 100});
    field("bounce", bounce, kSprungShare);
    field("vigour", vigour);
    field("height", height);
    field("stance_travel", stance_travel_m);
    field("tread", tread_m);
    field("life_clock", life_clock, Within{-1, 1});
    field("temper", temper, Within{-1, 1});
    field("rotary", rotary);
  }

  Gait gait = Gait::kAuto;
  bool rotary = false;    // Its gallop is not a canter.
  bool stepping = false;  // Otherwise the clock stands.
};

// Of the step that a foot is taking, or will take next, if the tempo holds.
template <typename Real>
struct BasicStepTiming {
  Real lifts_in_s;  // Zero for a foot in the air.
  Real lands_in_s;
  Real swing_s;
  Real stance_s;
};
using StepTiming = BasicStepTiming<float>;

}  // namespace footfall
