// The evolving state of one foot. It is in the world's frame unless it says otherwise.
#pragma once

#include <cstdint>
#include <optional>

#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/ground/ground_cache.h"
#include "core/locomotion/plan/swing.h"
#include "core/locomotion/schedule/reactive/step_request.h"
#include "core/math/inertializer.h"

namespace footfall {

// Where a gliding foot is, in the root's frame.
struct Skid {
  void Visit(auto& field) {
    field("point", point_m);
    field("yaw", yaw_rad);
  }

  Spring<Vec3> point_m;
  Spring<float> yaw_rad;
};

// What changes in every substep.
template <typename Real>
struct BasicFoot {
  // In cycles since it landed. It lifts at its duty factor. Below zero it sits out a turn.
  Real phase = 0;
  Spring<Real> lameness;
  Real aimed_s = 0;  // Since the aim of its next step was last checked.
  Real stood_s = 0;
  Real strike_rad = 0;  // The part of its roll on landing that comes down as it takes the weight.
  Real stance_roll_rad = 0;
  Real stance_roll_radps = 0;
  Real heel_raise_rad = 0;      // Beyond its plan's roll, to ease its ankle.
  Real lift_pelvis_drop_m = 0;  // How far the hip had to come down for it, when it last stood.
  // Where bending the trunk put its hip, in the root's frame.
  BasicVec3<Real> hip_shift_m = Vec3::Zero();
};

struct Foot : BasicFoot<float> {
  enum class Mode : uint8_t {
    kPlanted,
    kSwinging,
    kLoose,  // It hangs from the body or is tucked under it: in a jump, or over a ledge.
  };

  bool planted() const { return mode == Mode::kPlanted; }
  bool swinging() const { return mode == Mode::kSwinging; }
  bool loose() const { return mode == Mode::kLoose; }
  bool commanded() const { return swinging() && swing.commanded_s > 0; }
  void DropCommand() {
    if (step_request) step_request.Edit().command.reset();
  }

  void Visit(auto& field) {
    field("mode", mode, Mode::kLoose);
    field("phase", phase, kLooseShare);
    field("lameness", lameness);
    field("hold", hold);
    field("next", next);
    field("has_next", has_next);
    field("aimed", aimed_s);
    field("survey", ground_cache);
    field("swing", swing);
    field("stood", stood_s);
    field("strike", strike_rad);
    field("stance_roll", stance_roll_rad);
    field("stance_roll_rate", stance_roll_radps);
    field("heel_raise", heel_raise_rad, Within{-4, 4});
    field("leap", leap);
    field("lift_sag", lift_pelvis_drop_m);
    field("hip_shift", hip_shift_m);
    field("blend", blend);
    field("tucking", tucking_s);
    field("urge", step_request);
    field("skid", skid);
  }

  Mode mode = Mode::kPlanted;
  bool has_next = false;
  float leap = 0;  // In a jump: 1 if it reaches ahead, and -1 if it trails.

  Foothold hold;  // Where it stands, or last stood.
  Foothold next;  // Where it will land, if `has_next`.
  Swing swing;
  Inertializer blend;  // Of its point, normal, yaw, roll and freedom.

  std::optional<Skid> skid;  // A gliding foot counts as planted, on a foothold that moves.
  float tucking_s = 0;       // Until a foot that was left behind is in, and may reach out again.
  Boxed<StepRequest> step_request;  // Only reactive feet have one.
  GroundCache ground_cache;
};

}  // namespace footfall
