#include "server/fleet/node.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/exhaustion.h"
#include "server/fleet/redis_store.h"
#include "server/periodic_thread.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

constexpr std::chrono::seconds kStorePatience{5};
constexpr std::chrono::seconds kLeavingPatience{10};  // For a store that is away.
constexpr std::chrono::milliseconds kHandOverPoll{100};
constexpr double kAdoptionRateHz = 20;

absl::Status BetweenNodes(const WorldName& name) {
  return absl::UnavailableError(
      absl::StrCat("world \"", name.world, "\" is moving to another node; try again"));
}

absl::Status NotJoined() { return absl::UnavailableError("the node is starting; try again"); }

}  // namespace

absl::Status Node::OpenStore() {
  FOOTFALL_ASSIGN_OR_RETURN(const RedisAddress address, RedisAddress::From(host_.options.fleet));
  redis_ = std::make_shared<Redis>(address, kStorePatience);
  absl::StatusOr<std::unique_ptr<Store>> store = OpenRedisStore(redis_);
  FOOTFALL_RETURN_IF_ERROR(WithPrefix(address.url + ": ", store.status()));
  host_.asset_loader = &asset_loader_.emplace(**store);
  checkpointer_.writer().Open(*std::move(store));
  return absl::OkStatus();
}

absl::Status Node::Join(const std::string& address) {
  const std::string id = NewNodeId(address);
  registry_.emplace(redis_, id);
  leases_.emplace(redis_->address(), id, checkpointer_.writer(), host_);
  FOOTFALL_RETURN_IF_ERROR(leases_->Begin());
  joined_ = true;
  adopter_ = StartPeriodicThread(
      kAdoptionRateHz, [this] { Adopt(); }, [] {});
  Log(LogLevel::kInfo, "joined the fleet", {{"node", id}, {"store", redis_->address().url}});
  return absl::OkStatus();
}

void Node::ExpireSharedAssets(const std::set<RecordKey>& in_use,
                              std::optional<std::chrono::seconds> idle) {
  constexpr std::chrono::seconds kTimeToChangeHands{
      300};  // Meanwhile no node holds a world's rigs.
  constexpr std::chrono::years kNever{1000};
  registry_->Tidy(in_use, idle.value_or(kNever) + kTimeToChangeHands)
      .IgnoreError();  // It comes round again.
}

void Node::EndUnusedLeases() {
  const std::set<WorldName> leased = leases_->Names();
  const std::set<WorldName> busy = names_.Locked();  // Loading one may take long.
  for (const WorldName& name : leased) {
    if (busy.contains(name) || TenantOf(name)->worlds.Contains(name.world)) continue;
    const auto lock = names_.Lock(name);
    if (!FinishIfGone(name).ok()) break;
  }
}

// One that is in a long tick goes after the others, or not at all. Its lease ends all the same, and
// it then goes on from its last checkpoint.
absl::Status Node::Leave(const absl::Status& /*reason*/) {
  StopAdopting();
  leaving_ = true;
  std::set<WorldName> names = names_.Locked();  // Those may still bring a world.
  names.merge(leases_->Names());
  const HostClock::time_point start = HostClock::now();
  absl::Status status;
  for (bool last_pass = false; !names.empty() && !last_pass;) {
    last_pass = HostClock::now() >= start + kLastTickPatience;
    std::erase_if(names, [&](const WorldName& name) {
      const auto lock = names_.Lock(name);
      const absl::Status handed_over = HandOver(name, start + kLeavingPatience);
      if (absl::IsDeadlineExceeded(handed_over)) return false;
      status.Update(handed_over);
      return true;
    });
  }
  for (const WorldName& name : names) {
    status.Update(InALongTick(name.world));
    GiveUp(name);
  }
  leases_->End();
  return status;
}

absl::StatusOr<WorldLocation> Node::Locate(Tenant& tenant, const WorldName& name) {
  if (!joined_) return NotJoined();
  if (auto here = tenant.worlds.Find(name.world); here.ok() && (*here)->lease()->Check().ok())
    return WorldLocation{std::move(here)};
  FOOTFALL_ASSIGN_OR_RETURN(Standing standing, Bring(name, Want::kTake));
  if (standing.kind == Standing::kUnloaded) {
    if (absl::Status room = tenant.worlds.CheckRoomToLoad(); !room.ok()) return WorldLocation{room};
    FOOTFALL_ASSIGN_OR_RETURN(standing, Bring(name, Want::kLoad));
  }
  if (absl::Status damage = Unreadable(name); !damage.ok()) return WorldLocation{damage};
  FOOTFALL_RETURN_IF_ERROR(FinishIfGone(name));  // Only then is it sure not to come back.
  return WorldLocation{tenant.worlds.Find(name.world), std::move(standing.owner)};
}

absl::StatusOr<SharedWorld> Node::Add(Tenant& tenant, const WorldName& name, InitialState initial,
                                      const Assets& assets) {
  FOOTFALL_RETURN_IF_ERROR(FinishIfGone(name));
  if (IsUnloaded(name)) return WorldExists(name.world);
  FOOTFALL_ASSIGN_OR_RETURN(const Standing standing, Bring(name, Want::kFound));
  if (!standing.owner.empty() || !Unreadable(name).ok()) return WorldExists(name.world);
  if (leaving_) return absl::UnavailableError("the node is stopping; try again");
  initial.lease = leases_->Find(name);
  absl::StatusOr<SharedWorld> world =
      checkpointer_.Create(tenant, name.world, std::move(initial), assets);
  if (!world.ok()) FinishIfGone(name).IgnoreError();  // The next round tries again.
  return world;
}

absl::Status Node::Remove(Tenant& tenant, const WorldName& name) {
  FOOTFALL_ASSIGN_OR_RETURN(const Standing standing, Bring(name, Want::kLoad));
  if (!standing.owner.empty()) return BetweenNodes(name);
  if (!tenant.worlds.Contains(name.world) && Unreadable(name).ok())
    return NoSuchWorld(name.tenant, name.world);
  FOOTFALL_RETURN_IF_ERROR(checkpointer_.Destroy(tenant, name.world, standing.epoch));
  GiveUp(name);
  return absl::OkStatus();
}

void Node::NoteUnloaded(const WorldName& name, v1::WorldInfo /*info*/) { leases_->Drop(name); }

bool Node::IsUnloaded(const WorldName& name) {
  const absl::StatusOr<Standing> standing = Bring(name, Want::kTake);
  return standing.ok() && standing->kind == Standing::kUnloaded;
}

absl::StatusOr<std::vector<v1::WorldInfo>> Node::ListStored(const std::string& tenant) {
  if (!joined_) return NotJoined();
  return registry_->Summaries(tenant);
}

// A node that is busy loading one world leaves the next to others, which spreads them.
void Node::Adopt() {
  if (!Lease::CheckGoodUntil(leases_->until()).ok()) return DismissWatchers();
  std::set<WorldName> names = leases_->TakeDoubts();
  if (const auto orphans = registry_->Orphans(); orphans.ok())
    names.insert(orphans->begin(), orphans->end());
  for (const WorldName& name : names) {
    const auto lock = names_.Lock(name);
    Bring(name, Want::kTake).IgnoreError();  // It comes up again.
  }
}

// Each stream finds that the lease has lapsed, and ends, so that its caller looks for another node.
void Node::DismissWatchers() {
  for (const std::shared_ptr<Tenant>& tenant : tenants_.All()) {
    for (const SharedWorld& world : tenant->worlds.List()) world->broadcast().WakeAll();
  }
}

absl::StatusOr<Node::Standing> Node::Bring(const WorldName& name, Want want) {
  const Lease::Time until = leases_->until();
  FOOTFALL_RETURN_IF_ERROR(Lease::CheckGoodUntil(until));
  const std::shared_ptr<const Lease> held = leases_->Find(name);
  const bool in_memory = held && TenantOf(name)->worlds.Contains(name.world);
  absl::StatusOr<Standing> standing =
      registry_->Seek(name, leaving_ ? Want::kLook : want, in_memory ? held->epoch() : 0);
  if (absl::IsResourceExhausted(standing.status())) return RefusalFor(standing.status());
  FOOTFALL_RETURN_IF_ERROR(standing.status());
  if (standing->kind == Standing::kForgotten) checkpointer_.writer().SuspectLoss();
  if (held) {
    if (held->epoch() == standing->epoch) return standing;
    host_.metrics.lost_leases.Increment();
    Log(LogLevel::kWarning, "lost a world's lease",
        {{"tenant", name.tenant}, {"world", name.world}});
    GiveUp(name);
  }
  if (standing->kind == Standing::kWait) return BetweenNodes(name);
  if (standing->kind < Standing::kHeld) return standing;
  if (leaving_ && standing->kind == Standing::kHeld) return BetweenNodes(name);
  FOOTFALL_RETURN_IF_ERROR(Load(name, *standing, until));
  return standing;
}

absl::Status Node::Load(const WorldName& name, const Standing& standing, Lease::Time until) {
  const std::shared_ptr<const Lease> lease = leases_->Hold(name, standing.epoch, until);
  if (standing.kind == Standing::kFounded) return absl::OkStatus();
  const bool handed_over = standing.kind == Standing::kReleased;
  const HostClock::time_point start = HostClock::now();
  absl::Status status = CatchExhaustion(
      [&] { return checkpointer_.Load(*TenantOf(name), name.world, lease, handed_over); });
  if (!status.ok() && !absl::IsDataLoss(status)) {
    leases_->Drop(name);  // The next renewal shows that it is still this node's to load.
    return status;
  }
  SetUnreadable(name, status);
  Metrics& metrics = host_.metrics;
  metrics.takeover_s.Observe(std::chrono::duration<double>(HostClock::now() - start).count());
  (handed_over ? metrics.handovers_taken : metrics.failures_taken).Increment();
  return absl::OkStatus();
}

absl::Status Node::HandOver(const WorldName& name, HostClock::time_point deadline) {
  const absl::StatusOr<SharedWorld> world = TenantOf(name)->worlds.Find(name.world);
  if (!world.ok()) return FinishIfGone(name);
  (*world)->Stop(BetweenNodes(name));
  if (!(*world)->AwaitIdle(HostClock::now() + kHandOverPoll)) return InALongTick(name.world);
  absl::Status status = checkpointer_.HandOver(**world);
  while ((absl::IsUnavailable(status) || absl::IsAborted(status)) && HostClock::now() < deadline) {
    std::this_thread::sleep_for(kHandOverPoll);
    Bring(name, Want::kLook).IgnoreError();  // A store that has come back may have lost the world.
    if ((*world)->closed()) break;
    status = checkpointer_.HandOver(**world);
  }
  GiveUp(name);
  if (status.ok())
    Log(LogLevel::kInfo, "handed a world over", {{"tenant", name.tenant}, {"world", name.world}});
  return status;
}

absl::Status Node::FinishIfGone(const WorldName& name) {
  const std::shared_ptr<const Lease> lease = leases_->Find(name);
  if (!lease || TenantOf(name)->worlds.Contains(name.world) || !Unreadable(name).ok())
    return absl::OkStatus();
  const absl::Status status = checkpointer_.writer().RemoveWorld(name, lease->epoch());
  if (!status.ok() && !absl::IsAborted(status)) return status;
  leases_->Drop(name);
  return absl::OkStatus();
}

void Node::GiveUp(const WorldName& name) {
  SetUnreadable(name, absl::OkStatus());
  leases_->Drop(name);
  TenantOf(name)->worlds.Remove(name.world, BetweenNodes(name));
}

absl::Status Node::Unreadable(const WorldName& name) {
  const std::lock_guard lock(mutex_);
  const auto found = unreadable_.find(name);
  return found == unreadable_.end() ? absl::OkStatus() : found->second;
}

void Node::SetUnreadable(const WorldName& name, const absl::Status& status) {
  const std::lock_guard lock(mutex_);
  unreadable_.erase(name);
  if (!status.ok()) unreadable_[name] = status;
}

std::shared_ptr<Tenant> Node::TenantOf(const WorldName& name) {
  return tenants_.Open(name.tenant, Admission::kAlways).value();
}

}  // namespace footfall
