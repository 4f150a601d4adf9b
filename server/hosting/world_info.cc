#include "server/hosting/world_info.h"

namespace footfall {

absl::Status DescribeWorld(ServedWorld& world, v1::WorldInfo& info) {
  return world.Read([&](const Session& session) { DescribeWorld(world, session, info); });
}

void DescribeWorld(ServedWorld& world, const Session& session, v1::WorldInfo& info) {
  info.set_name(world.name());
  info.set_rate_hz(world.settings().rate_hz);
  info.set_allows_shoves(world.settings().allows_shoves);
  info.set_history_s(world.settings().history_s);
  info.set_tick(session.world().tick());
  info.set_epoch(session.epoch());
  info.set_time_s(session.world().time_s());
  info.set_creature_count(session.world().creature_count());
  info.set_has_ground(session.ground() != nullptr);
  if (const std::optional<uint64_t> tick = world.durable_tick()) info.set_durable_tick(*tick);
  info.set_watcher_count(world.broadcast().watcher_count());
  if (!world.lease()) return;
  info.set_node(world.lease()->node());
  info.set_lease_epoch(world.lease()->epoch());
}

}  // namespace footfall
