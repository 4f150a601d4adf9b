// What a world starts from, and what is taken from one so that it can start again.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "footfall/store/v1/store.pb.h"
#include "footfall/v1/world_service.pb.h"
#include "proto/archive/capture.h"
#include "server/play/lobby.h"
#include "server/watch/broadcast.h"
#include "server/worlds/lease.h"

namespace footfall {

struct InitialState {
  WorldSettings settings;
  Session session;
  store::v1::Lobby lobby;  // Creatures that it gives to no player are nobody's.
  EventHistory events;
  std::vector<uint64_t> recordings;    // The ids of those that may resume.
  std::shared_ptr<const Lease> lease;  // Null outside a fleet.
};

// Only what had to be copied between two ticks.
struct WorldCheckpoint {
  uint64_t revision = 0;  // Rises with every change to the world.
  v1::WorldInfo info;
  WorldSettings settings;
  Dependencies uses;
  SnapshotDraft snapshot;
  std::vector<Sample> hosted_answers;
  std::vector<KeptReply> replies;
  store::v1::Lobby lobby;
  EventHistory events;
  std::vector<uint64_t> recordings;
  bool claims = false;                               // It gives out an epoch.
  std::optional<store::v1::UnloadedWorld> unloaded;  // Set if the world then leaves memory.
};

inline void WriteSettings(const WorldSettings& settings, v1::ArchiveHeader& header) {
  header.set_rate_hz(settings.rate_hz);
  header.set_allows_shoves(settings.allows_shoves);
  header.set_history_s(settings.history_s);
}

inline WorldSettings SettingsIn(const v1::ArchiveHeader& header) {
  return {header.rate_hz(), header.allows_shoves(), header.history_s()};
}

}  // namespace footfall
