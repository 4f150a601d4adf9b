#include "server/store/idle_sweeper.h"

#include <algorithm>

#include "core/status_macros.h"
#include "server/store/restore.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

using std::chrono::days;
using std::chrono::seconds;

// Less than the time that a fleet allows beside an expiry time, whatever flags its nodes have.
constexpr seconds kLongestStoreSweepPeriod{120};

// Without a store, what is never removed would be a leak.
std::optional<seconds> ExpiryTime(int flag_s, seconds without_a_store, const Host& host) {
  if (flag_s > 0) return seconds(flag_s);
  return host.options.has_store() ? std::nullopt : std::optional(without_a_store);
}

}  // namespace

IdleSweeper::IdleSweeper(Tenants& tenants, WorldLocator& locator, StoreWriter& writer, Host& host)
    : tenants_(tenants),
      locator_(locator),
      writer_(writer),
      host_(host),
      unload_after_(host.options.unload_idle_s),
      worlds_expire_after_(ExpiryTime(host.options.limits.world_idle_s, days(1), host)),
      assets_expire_after_(ExpiryTime(host.options.limits.rig_idle_s, days(7), host)) {}

void IdleSweeper::Sweep() {
  for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
    SweepWorlds(*tenant);
    if (assets_expire_after_) continue;  // They stay loaded, which is how their age is known.
    writer_.DropUnused(tenant->library, HostClock::now() - unload_after_,
                       [](const RecordKey& /*key*/) { return false; });
  }
  if (HostClock::now() >= next_store_sweep_) SweepStore();
  tenants_.DropEmpty();
}

void IdleSweeper::SweepWorlds(Tenant& tenant) {
  for (const SharedWorld& world : tenant.worlds.List()) {
    // It is loaded again, so that it holds its rigs.
    if (world->crashed() && writer_.store()) locator_.Find(tenant, world->name()).IgnoreError();
  }
  const bool unloads =
      writer_.store() && unload_after_ < worlds_expire_after_.value_or(Duration::max());
  const Duration idle = unloads ? unload_after_ : *worlds_expire_after_;
  for (const std::string& world : tenant.worlds.Sweep(HostClock::now() - idle)) {
    if (!unloads) {
      if (locator_.DestroyIfIdle(tenant, world, idle)) NoteExpired(tenant, world);
    } else if (locator_.UnloadIfIdle(tenant, world, idle)) {
      host_.metrics.unloaded_worlds.Increment();
      Log(LogLevel::kInfo, "unloaded an idle world", {{"tenant", tenant.name}, {"world", world}});
    }
  }
}

void IdleSweeper::SweepStore() {
  const Duration shortest = std::min(worlds_expire_after_.value_or(Duration::max()),
                                     assets_expire_after_.value_or(Duration::max()));
  next_store_sweep_ = HostClock::now() + std::min(shortest / 4, kLongestStoreSweepPeriod);
  const absl::StatusOr<std::set<RecordKey>> needed = SweepUnloadedWorlds();
  const std::optional<Duration> expire_after = needed.ok() ? assets_expire_after_ : std::nullopt;

  const bool shared = !host_.options.fleet.store.empty();  // Other nodes may be using them.
  std::set<RecordKey> in_use = needed.value_or(std::set<RecordKey>());
  for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
    if (expire_after) {
      const size_t dropped = writer_.DropUnused(
          tenant->library, HostClock::now() - *expire_after,
          [&](const RecordKey& key) { return !shared && !in_use.contains(key); });
      host_.metrics.expired_rigs.Increment(static_cast<double>(dropped));
    }
    for (const RecordKey& key : KeysOf(tenant->name, tenant->library.HeldIds())) in_use.insert(key);
  }
  locator_.ExpireSharedAssets(in_use, expire_after);
}

absl::StatusOr<std::set<RecordKey>> IdleSweeper::SweepUnloadedWorlds() {
  std::set<RecordKey> in_use;
  if (!writer_.store() || (!worlds_expire_after_ && !assets_expire_after_)) return in_use;
  absl::Status unread;
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<RecordKey> keys, writer_.store()->List({}));
  for (const RecordKey& key : keys) {
    if (key.kind != RecordKind::kUnloaded) continue;
    const absl::StatusOr<store::v1::UnloadedWorld> mark = ReadUnloadedWorld(*writer_.store(), key);
    if (absl::IsUnavailable(mark.status())) return mark.status();
    if (!absl::IsNotFound(mark.status())) unread.Update(mark.status());
    if (!mark.ok()) continue;
    const std::chrono::duration<double> idle(UnixTimeS() - mark->last_used_s());
    if (worlds_expire_after_ && idle >= *worlds_expire_after_) {
      FOOTFALL_ASSIGN_OR_RETURN(const auto tenant, tenants_.Open(key.tenant, Admission::kAlways));
      if (locator_.DestroyIfUnloaded(*tenant, key.world)) {
        NoteExpired(*tenant, key.world);
        continue;
      }
    }
    const Library::Ids ids = {{mark->rigs().begin(), mark->rigs().end()},
                              {mark->clips().begin(), mark->clips().end()}};
    for (const RecordKey& asset : KeysOf(key.tenant, ids)) in_use.insert(asset);
  }
  FOOTFALL_RETURN_IF_ERROR(unread);
  return in_use;
}

void IdleSweeper::NoteExpired(const Tenant& tenant, const std::string& world) {
  host_.metrics.expired_worlds.Increment();
  Log(LogLevel::kInfo, "removed an idle world", {{"tenant", tenant.name}, {"world", world}});
}

}  // namespace footfall
