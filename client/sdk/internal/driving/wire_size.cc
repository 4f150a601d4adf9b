#include "client/sdk/internal/driving/wire_size.h"

#include <string>

namespace footfall {
namespace {

constexpr size_t kNumberWireBytes = 12;    // Or a name's tag and length.
constexpr size_t kItemWireBytes = 128;     // A sample is the largest, with every field set.
constexpr size_t kHeaderWireBytes = 1024;  // A tick's own fields, and the states that it wants.

size_t MostWireBytes(const JointMask& mask) {
  size_t bytes = kItemWireBytes;  // With the item that it is in.
  for (const std::string& name : mask.joints) bytes += kNumberWireBytes + name.size();
  for (const std::string& name : mask.except) bytes += kNumberWireBytes + name.size();
  return bytes;
}

}  // namespace

size_t MostWireBytes(const CreatureInput& input) {
  const size_t items = 1 + input.style.has_value() + (input.look_at || input.impulse) +
                       (input.leap || input.mouth_at) + (input.root && input.root->tilted()) +
                       input.controls.size() + input.steps.size() + input.blows.size();
  size_t bytes = kItemWireBytes * items + sizeof(float) * input.pose.size();
  for (const ChannelInput& channel : input.channels)
    bytes += kNumberWireBytes + channel.name.size();
  for (const ControlInput& control : input.controls) bytes += control.name.size();
  for (const Blow& blow : input.blows) bytes += blow.joint.size();
  for (const Action& action : input.actions) bytes += MostWireBytes(action.mask);
  for (const Handover& handover : input.handovers) bytes += MostWireBytes(handover.mask);
  if (input.base)
    bytes += MostWireBytes(input.base->mask) + 2 * kNumberWireBytes * input.base->clips.size();
  return bytes;
}

size_t MostWireBytes(const TickInputs& inputs) {
  size_t bytes = kHeaderWireBytes +
                 kNumberWireBytes * (inputs.despawns.size() + inputs.removed_platforms.size()) +
                 kItemWireBytes * (inputs.platforms.size() + inputs.spawns.size() +
                                   inputs.samples.size() + inputs.stimuli.size());
  for (const CreatureInput& input : inputs.creatures) bytes += MostWireBytes(input);
  return bytes;
}

}  // namespace footfall
