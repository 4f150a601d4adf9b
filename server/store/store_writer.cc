#include "server/store/store_writer.h"

#include <utility>

#include "core/status_macros.h"
#include "server/store/records.h"
#include "server/telemetry/log.h"

namespace footfall {

std::vector<RecordKey> KeysOf(const std::string& tenant, const Library::Ids& ids) {
  std::vector<RecordKey> keys;
  keys.reserve(ids.rigs.size() + ids.clips.size());
  for (const uint64_t id : ids.rigs) keys.push_back({tenant, RecordKind::kRig, "", id});
  for (const uint64_t id : ids.clips) keys.push_back({tenant, RecordKind::kClip, "", id});
  return keys;
}

bool IsStoreFault(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsResourceExhausted(status) ||
         absl::IsDataLoss(status);
}

// The store's own words may hold its path, so they go only to the log.
absl::Status RefusalFor(const absl::Status& write) {
  if (absl::IsOutOfRange(write)) return absl::ResourceExhaustedError(write.message());
  if (absl::IsResourceExhausted(write))
    return absl::UnavailableError("the server's store is full, so nothing has changed");
  if (!IsStoreFault(write) && !absl::IsAborted(write)) return write;
  return absl::UnavailableError(
      "the server cannot write to its store just now, so nothing has changed; try again");
}

void StoreWriter::Open(std::unique_ptr<Store> store) {
  store_ = std::move(store);
  host_.metrics.store_open.Set(1);
  host_.metrics.stored_at_s.Set(UnixTimeS());
}

absl::Status StoreWriter::Write(StoreChange change, std::span<const Assets> assets) {
  if (!store_) return absl::OkStatus();
  const std::lock_guard lock(write_mutex_);
  if (const uint64_t now = generation_; std::exchange(assets_generation_, now) != now)
    stored_assets_.clear();
  std::set<RecordKey> added;
  const auto add = [&](RecordKey key, const auto& asset) {
    if (!stored_assets_.contains(key) && added.insert(key).second)
      change.puts.emplace_back(std::move(key), RecordOf(asset));
  };
  for (const Assets& some : assets) {
    for (const SharedRig& rig : some.rigs) add({some.tenant, RecordKind::kRig, "", rig->id}, *rig);
    for (const SourcedClip& clip : some.clips)
      add({some.tenant, RecordKind::kClip, "", clip.clip->id}, clip);
  }
  if (change.puts.empty() && change.removals.empty()) return absl::OkStatus();

  FOOTFALL_RETURN_IF_ERROR(Noted(store_->Write(change)));
  stored_assets_.merge(added);
  for (const auto& [key, bytes] : change.puts)
    host_.metrics.stored_bytes.Increment(static_cast<double>(bytes.size()));
  return absl::OkStatus();
}

absl::Status StoreWriter::RemoveWorld(const WorldName& name, uint64_t lease_epoch) {
  return store_ ? Noted(store_->RemoveWorld(name, lease_epoch)) : absl::OkStatus();
}

absl::Status StoreWriter::Register(Library& library, const Assets& assets) {
  return library.Add(assets, Admission::kWithinLimits, [&] {
    return RefusalFor(Write({.needs_room = true}, {&assets, 1}));
  });
}

void StoreWriter::NoteStored(const RecordKey& key) {
  const std::lock_guard lock(write_mutex_);
  stored_assets_.insert(key);
}

// Under one lock, or a rig that is registered again meanwhile would be taken for stored.
size_t StoreWriter::DropUnused(Library& library, HostClock::time_point unused_since,
                               absl::FunctionRef<bool(const RecordKey&)> expires) {
  const std::lock_guard lock(write_mutex_);
  const std::vector<RecordKey> dropped = KeysOf(library.tenant(), library.DropUnused(unused_since));
  StoreChange change;
  for (const RecordKey& key : dropped) {
    stored_assets_.erase(key);
    if (expires(key)) change.removals.push_back(key);
  }
  if (store_ && !change.removals.empty())
    Noted(store_->Write(change)).IgnoreError();  // They are loaded at the next start, to age again.
  return dropped.size();
}

void StoreWriter::SuspectLoss() { ++generation_; }

absl::Status StoreWriter::CheckHealth(const absl::Status& last_round) {
  if (!store_) return absl::OkStatus();
  absl::Status status = store_->CheckWritable();
  if (!status.ok()) host_.metrics.store_failures.Increment();
  Report(status.ok() && IsStoreFault(last_round) ? last_round : status);
  return status;
}

absl::Status StoreWriter::Noted(absl::Status write) {
  if (!write.ok()) host_.metrics.store_failures.Increment();
  if (IsStoreFault(write)) Report(write);
  return write;
}

void StoreWriter::Report(const absl::Status& status) {
  const std::lock_guard lock(report_mutex_);
  if (std::exchange(reported_, status.code()) == status.code()) return;
  if (status.ok()) {
    Log(LogLevel::kInfo, "the store takes writes again");
  } else {
    Log(LogLevel::kError, "cannot write to the store, so changes are refused",
        {{"cause", std::string(status.message())}});
  }
  const bool full = absl::IsResourceExhausted(status);
  if (!status.ok())
    host_.readiness.Set(full ? Readiness::kStoreFull : Readiness::kStoreFails, true);
  if (!full) host_.readiness.Set(Readiness::kStoreFull, false);
  if (full || status.ok()) host_.readiness.Set(Readiness::kStoreFails, false);
}

}  // namespace footfall
