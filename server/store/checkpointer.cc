#include "server/store/checkpointer.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "server/store/records.h"
#include "server/store/restore.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

// Each write waits for the disk, so worlds share one.
constexpr size_t kBatchBytes = size_t{16} << 20;

// How long a round waits, for all of its worlds together, for ticks that are under way.
constexpr std::chrono::milliseconds kTickPatience{100};

// It waits for a tick that is under way.
absl::StatusOr<WorldCheckpoint> CheckpointOf(ServedWorld& world) {
  std::optional<WorldCheckpoint> checkpoint = world.RequestCheckpoint(/*stored_revision=*/0).get();
  if (!checkpoint) return absl::AbortedError("the world has been closed");
  return *std::move(checkpoint);
}

}  // namespace

absl::StatusOr<v1::WorldInfo> Checkpointer::Claim(ServedWorld& world) {
  return world.Claim([&](auto take_checkpoint) {
    if (!writer_.store()) return absl::OkStatus();
    return RefusalFor(WriteNow(world, take_checkpoint(), {writer_, host_.metrics}));
  });
}

absl::Status Checkpointer::SetGround(ServedWorld& world, std::shared_ptr<const HostedGround> ground,
                                     GroundCharge charge) {
  CheckpointBatch batch(writer_, host_.metrics);
  batch.change().needs_room = ground != nullptr;
  return world.SetGround(std::move(ground), std::move(charge), [&](auto take_checkpoint) {
    if (!writer_.store()) return absl::OkStatus();
    return RefusalFor(WriteNow(world, take_checkpoint(), std::move(batch)));
  });
}

absl::StatusOr<SharedWorld> Checkpointer::Create(Tenant& tenant, const std::string& name,
                                                 InitialState initial, const Assets& assets) {
  const auto write = [&](const SharedWorld& world) {
    if (!writer_.store()) return absl::OkStatus();
    const auto tracked =
        std::make_shared<TrackedWorld>(world, WorldRecords(), writer_.generation());
    CheckpointBatch batch(writer_, host_.metrics);
    batch.change().needs_room = true;
    FOOTFALL_ASSIGN_OR_RETURN(WorldCheckpoint first, CheckpointOf(*world));
    absl::Status status = batch.Add(tracked, std::unique_lock(tracked->mutex), std::move(first),
                                    LeaseAfter::kKept, &assets);
    if (status.ok()) status = batch.Write();
    if (status.ok()) Track(tracked);
    return RefusalFor(status);
  };
  absl::StatusOr<SharedWorld> world;
  FOOTFALL_RETURN_IF_ERROR(tenant.library.Add(assets, Admission::kWithinLimits, [&] {
    world = tenant.worlds.Create(name, std::move(initial), Admission::kWithinLimits, write);
    return world.status();
  }));
  return world;
}

absl::Status Checkpointer::Load(Tenant& tenant, const std::string& name,
                                std::shared_ptr<const Lease> lease, bool handed_over) {
  const uint64_t generation = writer_.generation();
  FOOTFALL_ASSIGN_OR_RETURN(
      std::optional<LoadedCheckpoint> loaded,
      ReadWorld(*writer_.store(), {tenant.name, name}, handed_over, tenant.library, host_));
  if (!loaded) return absl::OkStatus();
  const uint64_t tick = loaded->initial.session.world().tick();
  loaded->initial.lease = std::move(lease);
  const auto track = [&](const SharedWorld& world) {
    world->MarkDurable(tick);
    Track(std::make_shared<TrackedWorld>(world, std::move(loaded->stored), generation));
    return absl::OkStatus();
  };
  return tenant.worlds.Create(name, std::move(loaded->initial), Admission::kAlways, track).status();
}

absl::Status Checkpointer::Destroy(Tenant& tenant, const std::string& name, uint64_t lease_epoch) {
  if (const std::shared_ptr<TrackedWorld> tracked = Tracked({tenant.name, name})) {
    const std::lock_guard lock(tracked->mutex);
    const absl::Status removed = writer_.RemoveWorld(tracked->name, lease_epoch);
    tracked->gone |= removed.ok();
    if (IsStoreFault(removed)) writer_.SuspectLoss();  // It may have been applied all the same.
    FOOTFALL_RETURN_IF_ERROR(RefusalFor(removed));
  } else {
    FOOTFALL_RETURN_IF_ERROR(RefusalFor(writer_.RemoveWorld({tenant.name, name}, lease_epoch)));
  }
  tenant.worlds.Remove(
      name, absl::NotFoundError(absl::StrCat("world \"", name, "\" has been destroyed")));
  return absl::OkStatus();
}

absl::StatusOr<v1::WorldInfo> Checkpointer::Unload(Tenant& tenant, ServedWorld& world,
                                                   double idle_s) {
  store::v1::UnloadedWorld mark;
  const auto write = [&](auto take_checkpoint) {
    WorldCheckpoint last = take_checkpoint();
    last.info.set_durable_tick(last.info.tick());
    last.info.clear_node();
    last.info.clear_lease_epoch();
    *mark.mutable_info() = last.info;
    mark.mutable_rigs()->Assign(last.uses.rigs.begin(), last.uses.rigs.end());
    mark.mutable_clips()->Assign(last.uses.clips.begin(), last.uses.clips.end());
    mark.set_last_used_s(UnixTimeS() - idle_s);
    last.unloaded = mark;
    absl::Status written =
        WriteNow(world, std::move(last), {writer_, host_.metrics}, LeaseAfter::kEnded);
    // If only the reply was lost, another node may take the world. If not, it is loaded again.
    return world.lease() && absl::IsUnavailable(written) ? absl::OkStatus() : written;
  };
  const absl::Status reason = absl::UnavailableError("the world has just been unloaded; try again");
  FOOTFALL_RETURN_IF_ERROR(world.StopIfWritten(write, reason, HostClock::now() + kTickPatience));
  tenant.worlds.Remove(world.name(), reason);
  return mark.info();
}

absl::Status Checkpointer::HandOver(ServedWorld& world) {
  FOOTFALL_ASSIGN_OR_RETURN(WorldCheckpoint last, CheckpointOf(world));
  return WriteNow(world, std::move(last), {writer_, host_.metrics}, LeaseAfter::kHandedOver);
}

absl::Status Checkpointer::WriteRound() {
  if (!writer_.store()) return absl::OkStatus();
  const double start_s = UnixTimeS();
  const uint64_t generation = writer_.generation();
  const bool owed = owes_writes_.exchange(false);
  absl::Status status = generation == written_generation_ ? absl::OkStatus() : WriteAssetsAgain();
  if (status.ok()) written_generation_ = generation;
  // After a failure each goes alone, so that one which cannot be written holds back no other.
  status.Update(WriteWorlds(owed ? 0 : kBatchBytes));
  host_.metrics.store_round_s.Observe(UnixTimeS() - start_s);
  if (status.ok()) host_.metrics.stored_at_s.Set(start_s);
  return status;
}

absl::Status Checkpointer::WriteLastRound(HostClock::time_point deadline) {
  absl::Status status = WriteRound();
  if (owes_writes()) status = WriteRound();
  while (lagging_ && HostClock::now() < deadline) status = WriteRound();
  if (lagging_) status.Update(InALongTick(lagging_->world));
  return status;
}

void Checkpointer::Track(const std::shared_ptr<TrackedWorld>& tracked) {
  const std::lock_guard lock(mutex_);
  tracked_[tracked->name] = tracked;
}

std::shared_ptr<TrackedWorld> Checkpointer::Tracked(const WorldName& name) {
  const std::lock_guard lock(mutex_);
  const auto found = tracked_.find(name);
  return found == tracked_.end() ? nullptr : found->second;
}

std::vector<std::shared_ptr<TrackedWorld>> Checkpointer::AllTracked() {
  const std::lock_guard lock(mutex_);
  std::erase_if(tracked_, [](const auto& entry) { return entry.second->world.expired(); });
  std::vector<std::shared_ptr<TrackedWorld>> all;
  all.reserve(tracked_.size());
  for (const auto& [name, tracked] : tracked_) all.push_back(tracked);
  return all;
}

absl::Status Checkpointer::WriteNow(ServedWorld& world, WorldCheckpoint checkpoint,
                                    CheckpointBatch batch, LeaseAfter lease_after) {
  const std::shared_ptr<TrackedWorld> tracked = Tracked({world.library().tenant(), world.name()});
  if (!tracked || tracked->world.lock().get() != &world)
    return absl::AbortedError("the world has left this server");
  FOOTFALL_RETURN_IF_ERROR(
      batch.Add(tracked, std::unique_lock(tracked->mutex), std::move(checkpoint), lease_after));
  absl::Status status = batch.Write();
  if (!status.ok()) owes_writes_ = true;
  return status;
}

absl::Status Checkpointer::WriteAssetsAgain() {
  for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
    const Library::Ids ids = tenant->library.HeldIds();
    const Assets assets = tenant->library.Held(ids.rigs, ids.clips);
    FOOTFALL_RETURN_IF_ERROR(writer_.Write({}, {&assets, 1}));
  }
  return absl::OkStatus();
}

absl::Status Checkpointer::WriteWorlds(size_t batch_bytes) {
  absl::Status status;
  CheckpointBatch batch(writer_, host_.metrics);
  // Gives whether the store is still worth trying.
  const auto write = [&] {
    const absl::Status written = batch.Write();
    if (written.ok()) return true;
    owes_writes_ = true;
    status.Update(written);
    return !absl::IsUnavailable(writer_.store()->CheckWritable());
  };
  const auto add_if_ready = [&](const std::shared_ptr<TrackedWorld>& tracked) {
    if (tracked->requested.wait_until(HostClock::time_point()) != std::future_status::ready)
      return false;
    status.Update(AddRequested(tracked, batch));
    return true;
  };

  lagging_.reset();
  std::vector<std::shared_ptr<TrackedWorld>> busy;
  for (const std::shared_ptr<TrackedWorld>& tracked : AllTracked()) {
    if (tracked->requested.valid()) {
      lagging_ = tracked->name;  // What it will give may be old by then.
    } else if (!tracked->Request(writer_.generation())) {
      continue;
    }
    if (!add_if_ready(tracked)) busy.push_back(tracked);
    if (batch.bytes() > batch_bytes && !write()) return status;
  }
  if (!write()) return status;

  const HostClock::time_point deadline = HostClock::now() + kTickPatience;
  for (const std::shared_ptr<TrackedWorld>& tracked : busy) tracked->requested.wait_until(deadline);
  for (const std::shared_ptr<TrackedWorld>& tracked : busy) {
    if (!add_if_ready(tracked)) lagging_ = tracked->name;
    if (batch.bytes() > batch_bytes && !write()) return status;
  }
  write();
  return status;
}

absl::Status Checkpointer::AddRequested(const std::shared_ptr<TrackedWorld>& tracked,
                                        CheckpointBatch& batch) {
  std::optional<WorldCheckpoint> checkpoint = tracked->requested.get();
  if (!checkpoint) return absl::OkStatus();
  absl::Status status =
      batch.Add(tracked, std::unique_lock(tracked->mutex), *std::move(checkpoint));
  if (absl::IsAborted(status)) return absl::OkStatus();  // It has just left.
  if (IsStoreFault(status)) owes_writes_ = true;
  if (!std::exchange(tracked->unwritable, !status.ok()) && !status.ok()) {
    Log(LogLevel::kError, "a world cannot be checkpointed, and keeps its last checkpoint",
        {{"tenant", tracked->name.tenant},
         {"world", tracked->name.world},
         {"cause", std::string(status.message())}});
  }
  if (!status.ok()) host_.metrics.store_failures.Increment();
  return status;
}

}  // namespace footfall
