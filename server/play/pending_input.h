// What a player has asked of one creature since the last tick. Each input is checked as it comes,
// so that the world refuses nothing that was merged.
#pragma once

#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "core/math/convention.h"
#include "core/world/inputs.h"
#include "footfall/v1/tick.pb.h"
#include "proto/wire/layers.h"

namespace footfall {

class PendingInput {
 public:
  // A bad channel or control takes along only the other channels and controls of that input. Any
  // other fault refuses the whole of it.
  absl::Status Add(const v1::CreatureInput& message, Convention convention, const Rig& rig,
                   FindClip find_clip);

  // Refuses one that would take the sum past what the world accepts.
  absl::Status AddImpulse(const Impulse& impulse, const Rig& rig);

  bool has_intent() const { return orders_.intent.has_value(); }
  void Stop() { orders_.intent = Intent{}; }

  // One input applies its channels before its controls, so a channel that was set after a control
  // starts another, for as long as `spare_inputs` lasts.
  void MoveTo(TickInputs& tick, CreatureId id, int& spare_inputs);

 private:
  CreatureInput orders_;  // Without channels and controls.
  std::vector<std::variant<ChannelInput, ControlInput>> settings_;  // In the order of asking.
};

}  // namespace footfall
