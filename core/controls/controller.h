// All that a caller has set on one creature's controls and channels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/controls/control_target.h"
#include "core/rig/rig.h"

namespace footfall {

struct Setting {
  void Visit(auto& field) {
    field("name", name_hash);
    field("value", value);
  }

  uint64_t name_hash = 0;
  int channel = 0;
  float value = 0;
};

// Shares from 0 to 1. They are eased even where a control target is not, so that the trunk answers
// gently.
struct LegInHand {
  void Visit(auto& field) {
    field("taken", taken, Within{-2000, 2000});
    field("pulls", pulls);
    field("rolled", rolled);
    field("roll", roll_rad);
  }

  Spring<float> taken;   // From the gait, by any control.
  Spring<float> pulls;   // On the body, by its IK control.
  Spring<float> rolled;  // By its channel,
  float roll_rad = 0;    // to this angle.
};

class Controller {
 public:
  // A switch waits for the tick's pose, which its controls are then matched to.
  struct Switch {
    int part = 0;
    float value = 0;
  };

  // `input` has passed its check.
  void ApplyInput(const CreatureInput& input, const Rig& rig, const BodyFrame& root);
  void Advance(const Rig& rig, float dt_s);

  // Call `Match` for the controls of each of `switches`, and then `FinishSwitches`.
  std::span<const Switch> switches() const { return switches_; }
  void Match(const TargetChange& change, const Rig& rig, const BodyFrame& root);
  void FinishSwitches(const Rig& rig, const BodyFrame& root);

  // For a follower, whose authority has already applied the rules of switches.
  void Mirror(const TargetChange& change, const Rig& rig, const BodyFrame& root);
  void Mirror(int channel, std::optional<float> value, const Rig& rig);

  bool idle() const {
    return control_targets.empty() && settings.empty() && switches_.empty() && legs.empty();
  }
  Hold HoldOn(int control, const BodyFrame& root) const;
  std::optional<float> ValueOf(int channel, const Rig& rig) const;

  // After a restore, finds each name again. Returns false if the state does not fit the rig.
  bool Rebind(const Rig& rig);

  void Visit(auto& field) {
    field("grips", control_targets, kMaxControls);
    field("settings", settings, kMaxControls);
    field("legs", legs, kMaxLegs);
  }

  std::vector<ControlTarget> control_targets;  // Ordered by control.
  std::vector<Setting> settings;
  std::vector<LegInHand> legs;  // Empty until anything is set.

 private:
  static constexpr int kMaxControls = 4 * kMaxJoints;

  const ControlTarget* Find(int control) const;
  ControlTarget& Take(int control, const Rig& rig);
  void Set(int channel, std::optional<float> value, const Rig& rig);
  void Turn(int channel, std::optional<float> value, const Rig& rig, const BodyFrame& root);
  void Change(const TargetChange& change, const Rig& rig, const BodyFrame& root);

  std::vector<Switch> switches_;
  std::vector<TargetChange> after_switches_;
};

}  // namespace footfall
