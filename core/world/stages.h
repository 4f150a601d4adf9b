// The stages of a tick by name, so that a caller with a clock can time them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace footfall {

enum class TickStage : uint8_t {
  kInputs,
  kBodies,
  kSights,
  kWalk,
  kGaze,
  kGoals,
  kTrunk,
  kFullBody,
  kControls,
  kFeet,
  kEyes,
  kSprings,
  kJoints,
  kOutputs,
  kNone,  // The thread has left the tick, or is waiting for others.
};

inline constexpr std::array<std::string_view, static_cast<int>(TickStage::kNone)> kTickStageNames =
    {"inputs",    "bodies",   "sights", "walk", "gaze",    "goals",  "trunk",
     "full_body", "controls", "feet",   "eyes", "springs", "joints", "outputs"};

// Told whenever a thread passes from one stage to another, on that thread. This one does nothing.
class StageWatch {
 public:
  virtual ~StageWatch() = default;
  virtual void Enter(TickStage /*stage*/) const {}
};

}  // namespace footfall
