#include "server/rpc/world_info.h"

namespace footfall {

void DescribeWorld(const ServedWorld& world, v1::WorldInfo& info) {
  world.Read([&](const Session& session) { DescribeWorld(world, session, info); });
}

void DescribeWorld(const ServedWorld& world, const Session& session, v1::WorldInfo& info) {
  info.set_name(world.key().name);
  info.set_rate_hz(world.settings().rate_hz);
  info.set_allows_shoves(world.settings().allows_shoves);
  info.set_tick(session.world().tick());
  info.set_epoch(session.epoch());
  info.set_time_s(session.world().time_s());
  info.set_creature_count(session.world().creature_count());
  info.set_has_ground(session.ground() != nullptr);
}

}  // namespace footfall
