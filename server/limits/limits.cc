#include "server/limits/limits.h"

#include <algorithm>

#include "core/skeleton/skeleton.h"
#include "core/world/inputs.h"
#include "proto/wire/inputs.h"

namespace footfall {

std::span<const LimitRow> LimitTable() {
  constexpr int kMillion = 1'000'000;
  constexpr int kBillion = 1000 * kMillion;
  constexpr auto kInvalid = absl::StatusCode::kInvalidArgument;
  constexpr auto kNoRefusal = absl::StatusCode::kOk;
  static constexpr LimitRow kTable[] = {
      {&Limits::message_mib, "--max-message-mib", "MiB in a request message", 256},
      {&Limits::joints, "--max-joints", "joints in a skeleton", kMaxJoints, kInvalid},
      {&Limits::depth, "--max-depth", "joints in a line of descent", kMaxJoints, kInvalid},
      {&Limits::creatures, "--max-creatures", "creatures in a world", kMaxCreatures},
      {&Limits::stimuli, "--max-stimuli", "stimuli in a tick", kMaxStimuli, kInvalid},
      {&Limits::samples, "--max-samples", "samples in a tick", kMaxSamplesPerTick, kInvalid},
      {&Limits::triangles, "--max-triangles", "triangles in a world's meshes", kBillion},
      {&Limits::hosted_hz, "--max-hosted-hz", "ticks a second in a hosted world", 240, kInvalid},
      {&Limits::hosted_worlds, "--max-hosted-worlds", "hosted worlds in the server", kMillion},
      {&Limits::tenants, "--max-tenants", "tenants", kMillion},
      {&Limits::worlds, "--max-worlds", "worlds for a tenant", kMillion},
      {&Limits::rigs, "--max-rigs", "rigs for a tenant", kMillion},
      {&Limits::clips, "--max-clips", "clips for a tenant", kMillion},
      {&Limits::tenant_mib, "--max-tenant-mib", "MiB of memory for a tenant", kBillion},
      {&Limits::calls, "--max-calls", "open calls for a tenant, apart from Play and Watch", 4000},
      {&Limits::streams, "--max-streams", "Play and Watch streams for a tenant", kMillion},
      {&Limits::calls_per_s, "--max-calls-per-s", "new calls a second for a tenant", kBillion},
      {&Limits::commands_per_s, "--max-commands-per-s",
       "requests a second on a Play or Watch stream", kBillion},
      {&Limits::ticks_per_s, "--max-ticks-per-s",
       "ticks a second on a Drive stream, which is then slowed", kBillion, kNoRefusal},
      {&Limits::world_idle_s, "--max-world-idle-s",
       "seconds that a world is kept without a call or a stream; 0 for ever with a store, or else "
       "a day",
       kBillion, kNoRefusal},
      {&Limits::rig_idle_s, "--max-rig-idle-s",
       "seconds that an unused rig or clip is kept; 0 for ever with a store, or else a week",
       kBillion, kNoRefusal},
  };
  return kTable;
}

const LimitRow& RowOf(Limit limit) {
  return *std::ranges::find(LimitTable(), limit, &LimitRow::limit);
}

}  // namespace footfall
