#include "server/keeping/keeper.h"

#include <algorithm>

#include "core/status_macros.h"
#include "server/keeping/records.h"
#include "server/keeping/restore.h"
#include "server/observing/log.h"

namespace footfall {
namespace {

// Each write waits for the disk, so worlds share one.
constexpr size_t kBatchBytes = size_t{16} << 20;

// Nothing if it has gone.
std::optional<std::string> RecordInLibrary(const RecordKey& key, Library& library) {
  if (key.kind == RecordKind::kRig) {
    const absl::StatusOr<SharedRig> rig = library.HeldRig(key.number);
    return rig.ok() ? std::optional(RecordOf(**rig)) : std::nullopt;
  }
  const absl::StatusOr<SourcedClip> clip = library.HeldClip(key.number);
  return clip.ok() ? std::optional(RecordOf(*clip)) : std::nullopt;
}

}  // namespace

absl::Status Keeper::Open(std::unique_ptr<Store> store) {
  const std::lock_guard lock(mutex_);
  FOOTFALL_ASSIGN_OR_RETURN(worlds_, RestoreAll(*store, tenants_, host_));
  store_ = std::move(store);
  metrics_.store_open.Set(1);
  metrics_.stored_at_s.Set(UnixTimeS());
  return absl::OkStatus();
}

void Keeper::Share(std::unique_ptr<Store> store) {
  const std::lock_guard lock(mutex_);
  store_ = std::move(store);
  shared_ = true;
  metrics_.store_open.Set(1);
  metrics_.stored_at_s.Set(UnixTimeS());
}

absl::Status Keeper::Keep(const std::shared_ptr<Tenant>& tenant, const std::string& world) {
  const std::lock_guard lock(mutex_);
  if (!store_ || (failing_ && !shared_)) return absl::OkStatus();
  NoteArrivals();
  Batch batch;
  absl::Status status;
  if (const absl::StatusOr<SharedWorld> found = tenant->worlds.Find(world); found.ok()) {
    status = AddWorld(tenant->name, *found, batch);
  } else {
    AddRemoval({tenant->name, world}, batch);
  }
  status.Update(Commit(std::move(batch), {&tenant, 1}));
  if (!status.ok()) Report(status);
  if (status.ok() || !shared_) return absl::OkStatus();
  return absl::UnavailableError("the node cannot write to its store just now; try again");
}

absl::Status Keeper::KeepWorld(const std::shared_ptr<Tenant>& tenant, const ServedWorld& world) {
  FOOTFALL_RETURN_IF_ERROR(Keep(tenant, world.name()));
  return world.lease() ? world.lease()->Check() : absl::OkStatus();
}

absl::Status Keeper::Take(Tenant& tenant, const std::string& world,
                          std::shared_ptr<const Lease> lease, bool handed_over) {
  const WorldName name = {tenant.name, world};
  FOOTFALL_ASSIGN_OR_RETURN(ReadWorld read,
                            ReadSharedWorld(*store_, name, handed_over, tenant.library, host_));
  if (read.kept.records.empty()) return absl::OkStatus();
  if (!read.seed) return absl::DataLossError("the world has no checkpoint that this node can read");
  read.seed->lease = std::move(lease);
  const std::lock_guard lock(arrivals_mutex_);
  FOOTFALL_ASSIGN_OR_RETURN(arrivals_[name], StartWorld(name, std::move(read), tenant));
  return absl::OkStatus();
}

absl::Status Keeper::HandOver(const std::shared_ptr<Tenant>& tenant, const SharedWorld& world) {
  const std::lock_guard lock(mutex_);
  Batch batch;
  FOOTFALL_RETURN_IF_ERROR(AddWorld(tenant->name, world, batch, /*last=*/true));
  return Commit(std::move(batch), {&tenant, 1});
}

absl::Status Keeper::KeepAll() {
  const std::lock_guard lock(mutex_);
  NoteArrivals();
  for (const auto& [name, keys] : unwritten_) tenants_.Open(name, Admission::kAlways).IgnoreError();
  const std::vector<std::shared_ptr<Tenant>> tenants = tenants_.All();
  if (!store_) {
    for (const auto& tenant : tenants) tenant->library.TakeChanges();
    return absl::OkStatus();
  }
  const double start_s = UnixTimeS();
  absl::Status status = RemoveGoneWorlds(tenants);  // First, since that makes room.
  if (failing_) {  // Each alone, so that one which cannot be written holds back no other.
    for (const auto& tenant : tenants) status.Update(WriteWorlds({&tenant, 1}, 0));
  } else {
    status.Update(WriteWorlds(tenants, kBatchBytes));
  }
  metrics_.store_round_s.Observe(UnixTimeS() - start_s);
  if (status.ok()) metrics_.stored_at_s.Set(start_s);
  Report(status);
  return status;
}

void Keeper::NoteArrivals() {
  const std::lock_guard lock(arrivals_mutex_);
  for (auto& [name, kept] : std::exchange(arrivals_, {})) worlds_[name] = std::move(kept);
}

absl::Status Keeper::RemoveGoneWorlds(TenantList tenants) {
  std::set<WorldName> gone;
  for (const auto& [name, kept] : worlds_) gone.insert(name);
  for (const auto& tenant : tenants) {
    for (const SharedWorld& world : tenant->worlds.List())
      gone.erase({tenant->name, world->name()});
  }
  Batch batch;
  for (const WorldName& name : gone) AddRemoval(name, batch);
  return Commit(std::move(batch), {});
}

absl::Status Keeper::WriteWorlds(TenantList tenants, size_t batch_bytes) {
  absl::Status status;
  Batch batch;
  for (const auto& tenant : tenants) {
    for (const SharedWorld& world : tenant->worlds.List()) {
      status.Update(AddWorld(tenant->name, world, batch));
      if (batch.bytes > batch_bytes) status.Update(Commit(std::exchange(batch, {}), tenants));
    }
  }
  status.Update(Commit(std::move(batch), tenants));
  return status;
}

// The checkpoint before stays, with its ground, in case this one is damaged.
absl::Status Keeper::AddWorld(const std::string& tenant, const SharedWorld& world, Batch& batch,
                              bool last) {
  NoteArrivals();
  const auto key = [&](RecordKind kind, uint64_t number) {
    return RecordKey{tenant, kind, world->name(), number};
  };
  const auto put = [&](const RecordKey& record, std::string bytes) {
    batch.bytes += bytes.size();
    batch.change.puts.emplace_back(record, std::move(bytes));
  };
  const KeptWorld& stored = worlds_[{tenant, world->name()}];
  const KeptWorld before = stored.world.lock() == world ? stored : KeptWorld{};
  std::optional<WorldCheckpoint> checkpoint = world->Checkpoint(last ? 0 : before.revision);
  if (!checkpoint) return absl::OkStatus();
  if (!last) checkpoint->events.kept.clear();  // They are large, and a crash loses others anyway.

  uint64_t number = 1;
  for (const RecordKey& record : stored.records) number = std::max(number, record.number + 1);
  const std::shared_ptr<const HostedGround> ground = checkpoint->uses.ground;
  KeptWorld after = {.world = world,
                     .revision = checkpoint->revision,
                     .checkpoint_number = number,
                     .ground = ground};
  if (ground) after.ground_number = ground == before.ground.lock() ? before.ground_number : number;
  for (const KeptWorld* kept : {&before, static_cast<const KeptWorld*>(&after)}) {
    if (kept->checkpoint_number != 0)
      after.records.insert(key(RecordKind::kCheckpoint, kept->checkpoint_number));
    if (kept->ground_number != 0)
      after.records.insert(key(RecordKind::kGround, kept->ground_number));
  }
  const uint64_t tick = checkpoint->info.tick();
  checkpoint->info.set_durable_tick(tick);
  const std::string summary = checkpoint->info.SerializeAsString();
  FOOTFALL_ASSIGN_OR_RETURN(std::string bytes,
                            RecordOf(*std::move(checkpoint), after.ground_number));
  put(key(RecordKind::kCheckpoint, number), std::move(bytes));
  if (after.ground_number == number) put(key(RecordKind::kGround, number), RecordOf(*ground));
  std::ranges::set_difference(stored.records, after.records,
                              std::back_inserter(batch.change.removals));
  if (shared_)
    batch.change.fences.push_back(
        {{tenant, world->name()}, world->lease()->epoch(), summary, last});
  batch.worlds.push_back({{tenant, world->name()}, std::move(after), tick});
  return absl::OkStatus();
}

void Keeper::AddRemoval(const WorldName& name, Batch& batch) {
  const auto kept = worlds_.find(name);
  if (kept == worlds_.end() || kept->second.unopened) return;
  // In a fleet it may live on with another node. If not, its records go with its lease.
  if (!shared_) std::ranges::copy(kept->second.records, std::back_inserter(batch.change.removals));
  batch.worlds.push_back({name});
}

void Keeper::AddLibrary(Tenant& tenant, Batch& batch) {
  const Library::Ids changes = tenant.library.TakeChanges();
  std::set<RecordKey>& keys = unwritten_[tenant.name];
  for (const uint64_t id : changes.rigs) keys.insert({tenant.name, RecordKind::kRig, "", id});
  for (const uint64_t id : changes.clips) keys.insert({tenant.name, RecordKind::kClip, "", id});
  for (const RecordKey& key : keys) {
    std::optional<std::string> bytes = RecordInLibrary(key, tenant.library);
    if (bytes) {
      batch.bytes += bytes->size();
      batch.change.puts.emplace_back(key, *std::move(bytes));
    } else if (!shared_) {  // Other nodes may be using it.
      batch.change.removals.push_back(key);
    }
  }
}

// The libraries are read after the worlds, so no checkpoint is written before a rig that it uses.
absl::Status Keeper::Commit(Batch batch, TenantList tenants) {
  for (const auto& tenant : tenants) AddLibrary(*tenant, batch);
  if (!batch.change.puts.empty() || !batch.change.removals.empty())
    FOOTFALL_RETURN_IF_ERROR(store_->Write(batch.change));
  for (const auto& tenant : tenants) unwritten_.erase(tenant->name);
  metrics_.stored_bytes.Increment(static_cast<double>(batch.bytes));
  for (Batch::World& written : batch.worlds) {
    if (written.after.records.empty()) {
      worlds_.erase(written.name);
      continue;
    }
    metrics_.checkpoints.Increment();
    if (const SharedWorld world = written.after.world.lock()) world->MarkDurable(written.tick);
    worlds_[written.name] = std::move(written.after);
  }
  return absl::OkStatus();
}

void Keeper::Report(const absl::Status& status) {
  if (!status.ok()) metrics_.store_failures.Increment();
  if (std::exchange(failing_, !status.ok()) == !status.ok()) return;
  if (status.ok()) return Log(LogLevel::kInfo, "the store is up to date again");
  Log(LogLevel::kError, "cannot write to the store; each round tries again",
      {{"cause", std::string(status.message())}});
}

}  // namespace footfall
