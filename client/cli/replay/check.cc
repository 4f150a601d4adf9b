#include "client/cli/replay/check.h"

#include <algorithm>

#include "client/cli/terminal.h"
#include "core/status_macros.h"
#include "proto/archive/framing.h"
#include "server/thread_pool.h"

namespace footfall {

absl::StatusOr<Replay> RewoundReplay(std::istream& file) {
  file.clear();
  if (file.seekg(0)) return Replay(FramesFrom(file, v1::ARCHIVE_KIND_RECORDING));
  return absl::InvalidArgumentError("a recording is read more than once, so it cannot be a pipe");
}

absl::StatusOr<CheckedReplay> CheckReplay(std::istream& file) {
  FOOTFALL_RETURN_IF_ERROR(CheckFrames(file, v1::ARCHIVE_KIND_RECORDING));
  file.clear();
  Progress progress("Bytes played", file.tellg());
  FOOTFALL_ASSIGN_OR_RETURN(Replay replay, RewoundReplay(file));
  FOOTFALL_ASSIGN_OR_RETURN(Session session, replay.Open());
  const World& world = session.world();
  const double start_s = world.time_s();
  CheckedReplay checked = {.simulation_version = replay.archive().header().simulation_version(),
                           .start_tick = world.tick()};
  const ThreadPool threads(0);
  for (bool more = true; more;) {
    checked.most_creatures = std::max(checked.most_creatures, world.creature_count());
    progress.Update(file.tellg());
    FOOTFALL_ASSIGN_OR_RETURN(more, replay.Step(session, threads));
  }
  checked.ticks = world.tick() - checked.start_tick;
  checked.duration_s = world.time_s() - start_s;
  checked.rigs = replay.archive().rigs();
  checked.mismatch = replay.mismatch();
  return checked;
}

}  // namespace footfall
