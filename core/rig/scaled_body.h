// One creature's measurements: its rig's `BodyMetrics`, at its own size.
#pragma once

#include "core/compiler.h"
#include "core/rig/body_metrics.h"

namespace footfall {

// A limb is scaled each time that it is asked for, which is quicker than fetching a copy of it.
struct ScaledBody {
  ScaledBody(const BodyMetrics& metrics, float its_scale);

  int leg_count() const { return static_cast<int>(unscaled->legs.size()); }
  int arm_count() const { return static_cast<int>(unscaled->arms.size()); }
  const StepRules& steps() const { return unscaled->steps; }

  FOOTFALL_ALWAYS_INLINE Sole sole(int leg) const {
    Sole sole = unscaled->legs[leg].sole;
    Scale(sole.ankle_m, sole.heel_m, sole.ball_m, sole.toe_m, sole.back_m, sole.front_m,
          sole.half_width_m);
    return sole;
  }

  FOOTFALL_ALWAYS_INLINE LegMetrics leg(int index) const {
    LegMetrics leg = unscaled->legs[index];
    leg.sole = sole(index);
    Scale(leg.hip_m, leg.standing_home_m, leg.moving_home_m, leg.length_m, leg.shortest_m,
          leg.widest_m);
    return leg;
  }

  ArmMetrics arm(int index) const {
    ArmMetrics arm = unscaled->arms[index];
    Scale(arm.shoulder_m, arm.length_m, arm.palm_m);
    return arm;
  }

  const BodyMetrics* unscaled;
  float scale;
  float leg_m;
  float froude_height_m;
  float beat_s;  // sqrt(h/g): the unit of every duration.
  float travel_m;
  float top_m;
  float wheelbase_m;
  Vec3 hips_m;
  Vec3 head_m;
  Hull hull;

 private:
  FOOTFALL_ALWAYS_INLINE void Scale(auto&... lengths) const { ((lengths *= scale), ...); }
};

}  // namespace footfall
