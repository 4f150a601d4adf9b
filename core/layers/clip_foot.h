// A foot that a clip moves: it is raised or lowered to the ground, and locked while it is down.
#pragma once

#include "core/layers/clip_leg.h"
#include "core/locomotion/feet/placement.h"
#include "core/locomotion/ground/foothold.h"
#include "core/locomotion/trunk/posture.h"

namespace footfall {

// Where a walking clip has a foot in its step.
enum class StepStage : uint8_t { kUnknown, kSwing, kEdgeOfStance, kMidStance };

// What a clip's foot has from the ground, and when it lifts and lands.
struct ClipFootPlan {
  bool down = false;
  double since_s = 0;  // When it last lifted or landed, on the world's clock.
  Foothold hold;
  float swing_s = 1;
  float clearance_m = 0;
};

// What a foot is told in one substep.
struct ClipStride {
  int leg;
  const ClipLeg& clip;
  const Travel& root;
  const Place& root_before;  // When the substep began.
  GroundPlane plane;         // Under the body.
  bool locks;
  bool airborne;
  StepStage stage;
  const ClipFootPlan* plan;  // If it follows another foot, and asks for no ground.
};

struct ClipFoot {
  // Returns the foot in the root's frame.
  FootPose Follow(const ClipStride& stride, const Substep& substep);

  void Visit(auto& field) {
    field("started", started);
    field("down", down);
    field("planted", planted);
    field("foot", sole_before);
    field("toe", toe_before);
    field("height", height_before_m);
    field("yaw", yaw_rad);
    field("escape", escape_m);
    field("stretched", stretched);
    field("swung", swung);
    field("has_stood", has_stood);
    field("left_from", left_from_m);
    field("hold", hold);
    field("survey", ground_cache);
    field("slip", slip_m);
    field("ground", ground_m);
    field("normal", normal);
    field("since", since_s, kNotNegative);
    field("swing", swing_s);
    field("landing", landing_m);
    field("impact", impact_mps);
    field("recheck_in", recheck_in_s);
  }

  bool started = false;
  bool down = false;      // The clip has put it down,
  bool planted = false;   // and it has met the ground.
  BoneFrame sole_before;  // The clip's, a substep ago.
  BoneFrame toe_before;
  float height_before_m = 0;
  float yaw_rad = 0;       // The root's, then.
  float escape_m = 0;      // How far the clip has lately moved it faster than the body.
  bool stretched = false;  // The body has had to sink for it.
  bool swung = false;      // Since it lifted. Until then, a brush with the floor is no landing.
  bool has_stood = true;   // Through the middle of this stance.
  Vec3 left_from_m = Vec3::Zero();  // In the root's frame.
  Foothold hold;                    // Where it stands, or will land.
  GroundCache ground_cache;
  Spring<Vec3> slip_m;     // From where the clip has it, in the world's axes.
  Spring<float> ground_m;  // Above the root.
  Spring<Vec3> normal = {Vec3::UnitY()};
  float since_s = 0;  // The last lift or landing.
  // A clip is taken to repeat its last step, which needs no look ahead into it.
  float swing_s = 0;
  Vec3 landing_m = Vec3::Zero();  // In the root's frame.
  float impact_mps = 0;
  float recheck_in_s = 0;

  // Snapshots need neither: the first is found anew in each substep, and only followers have the
  // second.
  float clearance_m = 0;         // In a swing, how far it keeps above the plane of `hold`.
  Vec3 astray_m = Vec3::Zero();  // What is left of the way from where it landed to its plan.

 private:
  void Start(const ClipStride& stride, const Substep& substep);
  void LiftOrLand(const ClipStride& stride, const Vec3& moved_m, const Substep& substep);
  void FollowPlan(const ClipStride& stride, const Vec3& moved_m, const Substep& substep);
  void Lift(const ClipStride& stride, const Vec3& moved_m, const Substep& substep);
  void Land(const ClipStride& stride, const Substep& substep);
  void Press(const ClipStride& stride, float height_m, const Substep& substep);
  void LookUnder(const ClipStride& stride, const Point& place_m, const Substep& substep);
  float LookAhead(const ClipStride& stride, const Point& place_m, const Point& aim_m,
                  const Substep& substep);
  void Stand(const ClipStride& stride, const Point& place_m, const Substep& substep);
  void Swing(const ClipStride& stride, const Point& place_m, const Substep& substep);
};

}  // namespace footfall
