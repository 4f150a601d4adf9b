// The manner in which a creature walks. Only the first five fields of `GaitSpec` are ever filled
// in, so that a preset can still be changed in a printed spec.
#pragma once

#include <optional>
#include <vector>

#include "core/rig/spec/layers_spec.h"

namespace footfall {

inline constexpr int kMaxGaitRows = 4;

// The spec's other fields apply on top of it.
enum class GaitPreset { kHeavy, kProud, kSneaking, kMechanical };

enum class GaitKind { kWalk, kRun, kTrot, kCanter, kGallop, kWave, kRipple, kTripod };

// Changes one row of the body's gait table.
struct GaitRowSpec {
  GaitKind kind = GaitKind::kWalk;
  std::optional<float> from_froude;  // It takes over from the slower gaits at this v²/(g·h).
  std::optional<float> duty;         // The share of a cycle that a foot is down.
  std::optional<float> fast_duty;    // The same at the gait's top speed, if that differs.
  std::vector<float> footfalls;      // When each of the spec's legs lands, in cycles.
};

// Factors on the size of each curve that the steps drive.
struct GaitCurvesSpec {
  std::optional<float> sway;
  std::optional<float> hips;
  std::optional<float> shoulders;
  std::optional<float> back;
  std::optional<float> nod;
  std::optional<float> tail;
  std::optional<float> feet;  // Their roll from heel to toe, and the fold of a paw.
  std::optional<float> follow_through;
};

// How the body is carried, at rest and on the move.
struct PostureSpec {
  std::optional<float> height;    // A factor on that of the hips.
  std::optional<float> lean_deg;  // Forwards.
  std::optional<float> neck_deg;  // Upwards, as is the next.
  std::optional<float> tail_deg;
  std::optional<float> elbow_deg;  // More bend.
  std::vector<JointTurn> turns;    // From the rest pose, in the place of Footfall's own.
};

struct GaitSpec {
  // Factors on what the leg's length and the Froude number give.
  std::optional<float> stride;
  std::optional<float> lift;
  std::optional<float> bob;
  std::optional<float> arm_swing;
  // The roll at which the foot's pivot passes from the ball to the tip of the toe.
  std::optional<float> toe_break_deg;

  std::optional<GaitPreset> preset;
  std::vector<GaitRowSpec> table;
  GaitCurvesSpec curves;
  PostureSpec posture;
  std::optional<float> weight;  // How far it dips after a plant, beyond what its size gives.
  // Factors, each off at 0.
  std::optional<float> idle;            // On breathing, shifts of weight and the tail, at rest.
  std::optional<float> variety;         // On how cycles, and creatures, differ from each other.
  std::optional<float> root_smoothing;  // On the time that it takes to follow a jerk of its root.
  std::optional<int> seed;              // With a creature's id, it chooses all that varies.
};

}  // namespace footfall
