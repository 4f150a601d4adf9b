// The handles by which a game or an animator takes a part of a creature in hand.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/math/types.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

inline constexpr int kNoControl = -1;

enum class ControlKind : uint8_t {
  kNull,      // Groups the controls of one chain, on the bone that carries it. It cannot be set.
  kFk,        // Turns a bone, and all that hangs from it. The body's also moves it.
  kIk,        // Places and turns the end of a limb.
  kPole,      // A point that the limb's knee or elbow points at.
  kHeel,      // Turns the foot about the back of its sole.
  kBall,      // Turns the foot about the place where its toes bend, and leaves them flat.
  kToe,       // Turns the foot about the tip of its toes.
  kEffector,  // Pulls on a joint through the full-body solver.
  kReach,     // The target of a reach chain's last joint.
};

enum class BodySide : uint8_t { kCentre, kLeft, kRight };

// At rest every control has the root's axes, so a rotation is a turn away from the rest pose.
// Lengths are in the skeleton's units.
struct Control {
  std::string name;
  ControlKind kind = ControlKind::kFk;
  BodySide side = BodySide::kCentre;
  uint32_t colour = 0;                // sRGB, as 0xRRGGBB: one for each side.
  bool generated = true;              // From the skeleton, and not declared in the spec.
  bool moves = false;                 // Whether it takes a position,
  bool turns = false;                 // and a rotation.
  int joint = kNoJoint;               // While nobody holds it, it rides on this joint.
  int parent = kNoControl;            // An earlier control.
  Vec3 rest_position = Vec3::Zero();  // In the root's frame.
  Vec3 offset = Vec3::Zero();         // From its parent, or from the root, at rest.
};

enum class ChannelType : uint8_t {
  kSwitch,  // 0 or 1.
  kNumber,
};

// A named value.
struct Channel {
  std::string name;
  ChannelType type = ChannelType::kNumber;
  float min = 0;
  float max = 1;
  std::optional<float> default_value;  // Without one, the creature itself decides until it is set.
  bool generated = true;
  int control = kNoControl;  // The one that it belongs with.
};

}  // namespace footfall
