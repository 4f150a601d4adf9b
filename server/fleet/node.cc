#include "server/fleet/node.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/fleet/redis_store.h"
#include "server/metronome.h"
#include "server/observing/log.h"

namespace footfall {
namespace {

constexpr std::chrono::seconds kStorePatience{5};
constexpr std::chrono::seconds kLeavingPatience{10};  // For a store that is away.
constexpr double kAdoptionRateHz = 20;

absl::Status BetweenNodes(const WorldName& name) {
  return absl::UnavailableError(
      absl::StrCat("world \"", name.world, "\" is moving to another node; try again"));
}

absl::Status NotJoined() { return absl::UnavailableError("the node is starting; try again"); }

}  // namespace

absl::Status Node::OpenStore() {
  FOOTFALL_ASSIGN_OR_RETURN(store_address_, RedisAddress::From(host_.options.fleet));
  redis_ = std::make_shared<Redis>(store_address_, kStorePatience);
  absl::StatusOr<std::unique_ptr<Store>> store = OpenRedisStore(redis_);
  FOOTFALL_RETURN_IF_ERROR(WithPrefix(store_address_.url + ": ", store.status()));
  host_.lender = &library_.emplace(**store, host_.options);
  keeper_.Share(*std::move(store));
  return absl::OkStatus();
}

absl::Status Node::Join(const std::string& address) {
  const std::string id = NewNodeId(address);
  registry_.emplace(redis_, id);
  tenure_.emplace(store_address_, id, host_.options.fleet.lease_s, host_.metrics);
  FOOTFALL_RETURN_IF_ERROR(tenure_->Begin());
  joined_ = true;
  adopter_ = StartMetronome(
      kAdoptionRateHz, [this] { Adopt(); }, [] {});
  Log(LogLevel::kInfo, "joined the fleet", {{"node", id}, {"store", store_address_.url}});
  return absl::OkStatus();
}

absl::StatusOr<Place> Node::Find(Tenant& tenant, const std::string& world) {
  if (!joined_) return NotJoined();
  const WorldName name = {tenant.name, world};
  const auto turn = turns_.Await(name);
  if (auto here = tenant.worlds.Find(world); here.ok() && (*here)->lease()->Check().ok())
    return Place{std::move(here)};
  FOOTFALL_ASSIGN_OR_RETURN(std::string owner, Bring(name, Want::kTake));
  if (IsUnreadable(name)) {
    return Place{absl::DataLossError(
        absl::StrCat("world \"", world, "\" has no checkpoint that its node can read"))};
  }
  FOOTFALL_RETURN_IF_ERROR(FinishIfGone(name));  // Only then is it sure not to come back.
  return Place{tenant.worlds.Find(world), std::move(owner)};
}

absl::Status Node::Found(Tenant& tenant, const std::string& world, Founder create) {
  const WorldName name = {tenant.name, world};
  const auto turn = turns_.Await(name);
  FOOTFALL_RETURN_IF_ERROR(FinishIfGone(name));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string owner, Bring(name, Want::kFound));
  if (!owner.empty() || IsUnreadable(name)) return WorldExists(world);
  if (leaving_) return absl::UnavailableError("the node is stopping; try again");
  absl::Status status = create(tenure_->Find(name));
  if (!status.ok()) FinishIfGone(name).IgnoreError();  // The next round tries again.
  return status;
}

absl::Status Node::Destroy(Tenant& tenant, const std::string& world) {
  const WorldName name = {tenant.name, world};
  const auto turn = turns_.Await(name);
  FOOTFALL_ASSIGN_OR_RETURN(const std::string owner, Bring(name, Want::kTake));
  if (!owner.empty()) return BetweenNodes(name);
  if (!IsUnreadable(name)) FOOTFALL_RETURN_IF_ERROR(tenant.worlds.Destroy(world));
  SetUnreadable(name, false);
  return FinishIfGone(name);
}

absl::StatusOr<std::vector<v1::WorldInfo>> Node::List(Tenant& tenant) {
  if (!joined_) return NotJoined();
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<v1::WorldInfo> worlds, registry_->Summaries(tenant.name));
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<v1::WorldInfo> own, Placement::List(tenant));
  for (const v1::WorldInfo& info : own) {
    const auto stored = std::ranges::lower_bound(worlds, info.name(), {}, &v1::WorldInfo::name);
    if (stored != worlds.end() && stored->name() == info.name()) *stored = info;
  }
  return worlds;
}

void Node::KeepHouse() {
  for (const WorldName& name : tenure_->Names()) {
    if (TenantOf(name)->worlds.Contains(name.world)) continue;
    const auto turn = turns_.Await(name);
    if (!FinishIfGone(name).ok()) break;
  }
  library_->Tidy(tenants_, *registry_);
}

absl::Status Node::Leave() {
  StopAdopting();
  leaving_ = true;
  std::set<WorldName> names = turns_.UnderWay();  // Those may still bring a world.
  names.merge(tenure_->Names());
  const HostClock::time_point deadline = HostClock::now() + kLeavingPatience;
  absl::Status status;
  for (const WorldName& name : names) {
    const auto turn = turns_.Await(name);
    status.Update(HandOver(name, deadline));
  }
  tenure_->End();
  return status;
}

// A node that is busy loading one world leaves the next to others, which spreads them.
void Node::Adopt() {
  if (!Lease::CheckGoodUntil(tenure_->until()).ok()) return DismissWatchers();
  std::set<WorldName> names = tenure_->TakeDoubts();
  if (const auto orphans = registry_->Orphans(); orphans.ok())
    names.insert(orphans->begin(), orphans->end());
  for (const WorldName& name : names) {
    const auto turn = turns_.Await(name);
    Bring(name, Want::kTake).IgnoreError();  // It comes up again.
  }
}

// Each stream finds that the lease has lapsed, and ends, so that its caller looks for another node.
void Node::DismissWatchers() {
  for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
    for (const SharedWorld& world : tenant->worlds.List()) world->broadcast().RingAll();
  }
}

absl::StatusOr<std::string> Node::Bring(const WorldName& name, Want want) {
  using Standing = Registry::Standing;
  const Lease::Time until = tenure_->until();
  FOOTFALL_RETURN_IF_ERROR(Lease::CheckGoodUntil(until));
  FOOTFALL_ASSIGN_OR_RETURN(const Standing standing,
                            registry_->Seek(name, leaving_ ? Want::kLook : want));
  if (const std::shared_ptr<const Lease> held = tenure_->Find(name)) {
    if (held->epoch() == standing.epoch) return "";
    host_.metrics.lost_leases.Increment();
    Log(LogLevel::kWarning, "lost a world's lease",
        {{"tenant", name.tenant}, {"world", name.world}});
    GiveUp(name);
  }
  if (standing.kind == Standing::kWait) return BetweenNodes(name);
  if (standing.kind < Standing::kHeld) return standing.owner;
  if (leaving_ && standing.kind == Standing::kHeld) return BetweenNodes(name);
  FOOTFALL_RETURN_IF_ERROR(Load(name, standing, until));
  return "";
}

absl::Status Node::Load(const WorldName& name, const Registry::Standing& standing,
                        Lease::Time until) {
  const std::shared_ptr<const Lease> lease = tenure_->Hold(name, standing.epoch, until);
  if (standing.kind == Registry::Standing::kFounded) return absl::OkStatus();
  const bool handed_over = standing.kind == Registry::Standing::kReleased;
  const HostClock::time_point start = HostClock::now();
  absl::Status status = keeper_.Take(*TenantOf(name), name.world, lease, handed_over);
  if (absl::IsDataLoss(status)) {
    SetUnreadable(name, true);
    return absl::OkStatus();
  }
  if (!status.ok()) {
    tenure_->Drop(name);  // The next renewal shows that it is still this node's to load.
    return status;
  }
  Metrics& metrics = host_.metrics;
  metrics.takeover_s.Observe(std::chrono::duration<double>(HostClock::now() - start).count());
  (handed_over ? metrics.handovers_taken : metrics.failures_taken).Increment();
  return absl::OkStatus();
}

absl::Status Node::HandOver(const WorldName& name, HostClock::time_point deadline) {
  const std::shared_ptr<Tenant> tenant = TenantOf(name);
  const absl::StatusOr<SharedWorld> world = tenant->worlds.Find(name.world);
  if (!world.ok()) return FinishIfGone(name);
  (*world)->Stop(BetweenNodes(name));
  absl::Status status = keeper_.HandOver(tenant, *world);
  while (absl::IsUnavailable(status) && HostClock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    status = keeper_.HandOver(tenant, *world);
  }
  GiveUp(name);
  if (status.ok())
    Log(LogLevel::kInfo, "handed a world over", {{"tenant", name.tenant}, {"world", name.world}});
  return status;
}

absl::Status Node::FinishIfGone(const WorldName& name) {
  const std::shared_ptr<Tenant> tenant = TenantOf(name);
  const std::shared_ptr<const Lease> lease = tenure_->Find(name);
  if (!lease || tenant->worlds.Contains(name.world) || IsUnreadable(name)) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(keeper_.Keep(tenant, name.world));  // So that no write is under way.
  FOOTFALL_RETURN_IF_ERROR(registry_->Finish(name, lease->epoch()));
  tenure_->Drop(name);
  return absl::OkStatus();
}

void Node::GiveUp(const WorldName& name) {
  SetUnreadable(name, false);
  tenure_->Drop(name);
  TenantOf(name)->worlds.Evict(name.world, BetweenNodes(name));
}

bool Node::IsUnreadable(const WorldName& name) {
  const std::lock_guard lock(mutex_);
  return unreadable_.contains(name);
}

void Node::SetUnreadable(const WorldName& name, bool unreadable) {
  const std::lock_guard lock(mutex_);
  unreadable_.erase(name);
  if (unreadable) unreadable_.insert(name);
}

std::shared_ptr<Tenant> Node::TenantOf(const WorldName& name) {
  return tenants_.Open(name.tenant, Admission::kAlways).value();
}

}  // namespace footfall
