// All that a caller has set on one creature's controls and channels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/controls/grip.h"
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

// Shares from 0 to 1. They are eased even where a grip is not, so that the trunk answers gently.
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
  void Obey(const CreatureInput& input, const Rig& rig, const Place& root);
  void Advance(const Rig& rig, float dt_s);

  // Call `Match` for the controls of each of `switches`, and then `FinishSwitches`.
  std::span<const Switch> switches() const { return switches_; }
  void Match(const GripChange& change, const Rig& rig, const Place& root);
  void FinishSwitches(const Rig& rig, const Place& root);

  bool idle() const {
    return grips.empty() && settings.empty() && switches_.empty() && legs.empty();
  }
  Hold HoldOn(int control, const Place& root) const;
  std::optional<float> ValueOf(int channel, const Rig& rig) const;

  // After a restore, finds each name again. Returns false if the state does not fit the rig.
  bool Rebind(const Rig& rig);

  void Visit(auto& field) {
    field("grips", grips, kMaxControls);
    field("settings", settings, kMaxControls);
    field("legs", legs, kMaxLegs);
  }

  std::vector<Grip> grips;  // Ordered by control.
  std::vector<Setting> settings;
  std::vector<LegInHand> legs;  // Empty until anything is set.

 private:
  static constexpr int kMaxControls = 4 * kMaxJoints;

  const Grip* Find(int control) const;
  Grip& Take(int control, const Rig& rig);
  void Set(int channel, std::optional<float> value, const Rig& rig);
  void Turn(int channel, std::optional<float> value, const Rig& rig, const Place& root);
  void Change(const GripChange& change, const Rig& rig, const Place& root);

  std::vector<Switch> switches_;
  std::vector<GripChange> after_switches_;
};

}  // namespace footfall
