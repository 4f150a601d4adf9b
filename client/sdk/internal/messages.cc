#include "client/sdk/internal/messages.h"

#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

namespace footfall {

WorldInfo ReadWorldInfo(const v1::WorldInfo& world) {
  return {.name = world.name(),
          .tick = world.tick(),
          .epoch = world.epoch(),
          .time_s = world.time_s(),
          .creature_count = static_cast<int>(world.creature_count()),
          .has_ground = world.has_ground(),
          .rate_hz = world.rate_hz(),
          .allows_shoves = world.allows_shoves(),
          .history_s = world.history_s(),
          .durable_tick = OptionalIf(world.has_durable_tick(), world.durable_tick()),
          .watcher_count = static_cast<int>(world.watcher_count()),
          .node = world.node(),
          .lease_epoch = world.lease_epoch()};
}

void ReadPose(const v1::CreaturePose& message, Pose& pose) {
  pose.id = message.id();
  pose.root = FromProto(message.root());
  pose.scale = message.scale();
  const float* floats = message.joints().data();
  pose.joints.assign(floats, floats + message.joints_size());
  pose.scales.clear();
  for (int i = 0; i + 3 <= message.scales_size(); i += 3) {
    pose.scales.emplace_back(message.scales().data() + i);
  }
  pose.gait = ReadGait(message.gait());
  pose.planted_legs = message.planted_legs();
  pose.missed_by_m = message.missed_by_m();
  pose.cut = message.cut();
}

}  // namespace footfall
