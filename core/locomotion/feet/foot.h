// The evolving state of one foot. It is in the world's frame unless it says otherwise.
#pragma once

#include <cstdint>
#include <optional>

#include "core/locomotion/feet/placement.h"
#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/ground/ground_cache.h"
#include "core/locomotion/plan/swing.h"
#include "core/locomotion/schedule/reactive/step_request.h"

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

struct Foot {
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
    field("leap", leap);
    field("lift_sag", lift_pelvis_drop_m);
    field("hip_shift", hip_shift_m);
    field("blend", blend);
    field("placement", placement);
    field("tucking", tucking_s);
    field("urge", step_request);
    field("skid", skid);
  }

  Mode mode = Mode::kPlanted;
  bool has_next = false;
  // In cycles since it landed. It lifts at its duty factor. Below zero it sits out a turn.
  float phase = 0;
  Spring<float> lameness;

  Foothold hold;      // Where it stands, or last stood.
  Foothold next;      // Where it will land, if `has_next`.
  float aimed_s = 0;  // Since the aim for that was last checked.
  Swing swing;

  float stood_s = 0;
  float strike_rad = 0;  // The part of its roll on landing that comes down as it takes the weight.
  float stance_roll_rad = 0;
  float stance_roll_radps = 0;
  float leap = 0;                   // In a jump: 1 if it reaches ahead, and -1 if it trails.
  float lift_pelvis_drop_m = 0;     // How far the hip had to come down for it, when it last stood.
  Vec3 hip_shift_m = Vec3::Zero();  // Where bending the trunk put its hip, in the root's frame.

  float tucking_s = 0;  // Until a foot that was left behind is in, and may reach out again.

  std::optional<Skid> skid;  // A gliding foot counts as planted, on a foothold that moves.
  Inertializer blend;
  Placement placement;
  Point home_m = Point::Zero();  // Where it belongs, at the root's height. Found anew each substep.

  Boxed<StepRequest> step_request;  // Only reactive feet have one.
  GroundCache ground_cache;
};

}  // namespace footfall
