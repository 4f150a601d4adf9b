#include "server/store/checkpoint_batch.h"

#include <span>

#include "core/status_macros.h"

namespace footfall {

bool TrackedWorld::Request(uint64_t store_generation) {
  const std::shared_ptr<ServedWorld> served = world.lock();
  std::unique_lock lock(mutex);
  if (!served || gone) return false;
  const uint64_t stored_revision = in_doubt || generation != store_generation ? 0 : stored.revision;
  lock.unlock();
  requested = served->RequestCheckpoint(stored_revision);
  return true;
}

absl::Status CheckpointBatch::Add(std::shared_ptr<TrackedWorld> tracked,
                                  std::unique_lock<std::mutex> lock, WorldCheckpoint checkpoint,
                                  LeaseAfter lease_after, const Assets* new_assets) {
  const std::shared_ptr<ServedWorld> world = tracked->world.lock();
  if (!world || tracked->gone) return absl::AbortedError("the world has left this server");
  if (checkpoint.revision < tracked->stored.revision) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(AllowForLoss(*tracked));

  v1::WorldInfo info = checkpoint.info;
  info.set_durable_tick(info.tick());
  Assets assets = new_assets != nullptr
                      ? *new_assets
                      : world->library().Held(checkpoint.uses.rigs, checkpoint.uses.clips);
  const size_t puts_before = change_.puts.size();
  FOOTFALL_ASSIGN_OR_RETURN(
      WorldRecords after,
      AddCheckpoint(tracked->name, tracked->stored, std::move(checkpoint), assets, change_));
  for (const auto& [key, bytes] : std::span(change_.puts).subspan(puts_before))
    bytes_ += bytes.size();
  assets_.push_back(std::move(assets));
  if (const std::shared_ptr<const Lease>& lease = world->lease())
    change_.fences.push_back(
        {tracked->name, lease->epoch(), info.SerializeAsString(), lease_after});
  worlds_.push_back({std::move(tracked), std::move(lock), std::move(after), info.tick(),
                     lease_after != LeaseAfter::kKept});
  return absl::OkStatus();
}

absl::Status CheckpointBatch::Write() {
  CheckpointBatch batch = std::exchange(*this, {*writer_, *metrics_});
  absl::Status status = writer_->Write(std::move(batch.change_), batch.assets_);
  for (World& written : batch.worlds_) {
    TrackedWorld& tracked = *written.tracked;
    tracked.in_doubt = !status.ok();
    if (!status.ok()) {
      tracked.stored.keys.merge(written.after.keys);
      continue;
    }
    tracked.stored = std::move(written.after);
    tracked.gone = written.leaves;
    if (const auto world = tracked.world.lock()) world->MarkDurable(written.tick);
    metrics_->checkpoints.Increment();
  }
  return status;
}

// A store that has gone back in time may lack the ground, and have records that were removed since.
absl::Status CheckpointBatch::AllowForLoss(TrackedWorld& tracked) const {
  const uint64_t generation = writer_->generation();
  if (tracked.generation == generation) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<RecordKey> keys,
                            writer_->store()->List(tracked.name));
  tracked.stored.AddKeys(keys);
  tracked.stored.ground.reset();
  tracked.in_doubt = true;
  tracked.generation = generation;
  return absl::OkStatus();
}

}  // namespace footfall
