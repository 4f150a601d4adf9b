// The tempo of a creature's legs.
#pragma once

#include "core/locomotion/root/travel.h"
#include "core/locomotion/substep.h"
#include "core/math/easing.h"

namespace footfall {

// Of the fastest foot's home, since a body that turns on the spot also has to step.
struct Speeds {
  float any_mps = 1e-6f;
  float sideways_mps = 1e-6f;
  float turn_radps = 1e-6f;
};

struct Pace {
  // Chooses the gait, and eases the rest towards what it and the speed ask for.
  // `overstep_m` is how far the ground has made the feet land ahead of their aims.
  void Update(const Travel& travel, const Vec3& gradient, float overstep_m, const Substep& substep);

  float cycles_per_s() const { return hurry.value / cycle_s.value; }
  // From 0 at rest to 1 at an easy walk.
  float striding() const { return Saturate(vigour.value / 0.3f); }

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
  }

  Gait gait = Gait::kAuto;
  bool stepping = false;  // Otherwise the clock stands.
  float clock = 0;        // In cycles.
  Spring<float> cycle_s = {1};
  Spring<float> duty = {0.7f};
  Spring<float> swing_s = {1};  // Of a reactive step.
  Spring<float> hurry = {1};    // A factor on the clock, so that no foot is left behind.
  Spring<float> bounce;         // As in GaitShape.
  Spring<float> vigour;         // The root of the Froude number: 0.4 in a walk, 1 in a run.
  Spring<float> height = {1};   // A factor on that of the hips, which a glide lowers.
  float stance_travel_m = 0;    // The most that the body may pass over a planted foot.
};

// Where a leg's sole belongs under a body that moves so, in the root's frame.
Vec3 HomeOf(const LegMetrics& leg, const BodyMetrics& body, const Motion& motion, const Pace& pace);

}  // namespace footfall
