#include "server/fleet/lease_set.h"

#include <cmath>
#include <utility>

#include "core/status_macros.h"
#include "server/periodic_thread.h"
#include "server/telemetry/log.h"

namespace footfall {
namespace {

// A lease is renewed in each such part of its length. Its last part goes unused, for a tick that is
// under way and for clocks that run at different rates.
constexpr int kPartsOfALease = 6;

}  // namespace

LeaseSet::LeaseSet(const RedisAddress& store, const std::string& node, StoreWriter& writer,
                   Host& host)
    : address_(AddressOfNode(node)),
      length_(std::lround(1000 * host.options.fleet.lease_s)),
      may_lose_writes_(store.may_lose_writes),
      writer_(writer),
      metrics_(host.metrics),
      readiness_(host.readiness),
      registry_(std::make_shared<Redis>(store, length_ / 2), node) {}

absl::Status LeaseSet::Begin() {
  FOOTFALL_RETURN_IF_ERROR(Renew());
  metrics_.lease_valid.Set(1);
  renewer_ = StartPeriodicThread(
      kPartsOfALease / std::chrono::duration<double>(length_).count(), [this] { RenewAndReport(); },
      [] {});
  return absl::OkStatus();
}

void LeaseSet::End() {
  renewer_ = {};
  {
    const std::lock_guard lock(mutex_);
    until_ = {};
    for (const auto& [name, lease] : leases_) lease->Revoke();
  }
  registry_.Leave().IgnoreError();  // Then it runs out.
}

Lease::Time LeaseSet::until() const {
  const std::lock_guard lock(mutex_);
  return until_;
}

std::shared_ptr<const Lease> LeaseSet::Hold(const WorldName& name, uint64_t epoch,
                                            Lease::Time until) {
  const auto lease = std::make_shared<Lease>(address_, epoch, until);
  const std::lock_guard lock(mutex_);
  leases_[name] = lease;
  metrics_.leases.Set(static_cast<double>(leases_.size()));
  return lease;
}

void LeaseSet::Drop(const WorldName& name) {
  const std::lock_guard lock(mutex_);
  if (const auto held = leases_.extract(name)) held.mapped()->Revoke();
  metrics_.leases.Set(static_cast<double>(leases_.size()));
}

std::shared_ptr<const Lease> LeaseSet::Find(const WorldName& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = leases_.find(name);
  return found == leases_.end() ? nullptr : found->second;
}

std::set<WorldName> LeaseSet::Names() const {
  const std::lock_guard lock(mutex_);
  std::set<WorldName> names;
  for (const auto& [name, lease] : leases_) names.insert(name);
  return names;
}

std::set<WorldName> LeaseSet::TakeDoubts() {
  const std::lock_guard lock(mutex_);
  return std::exchange(doubts_, {});
}

// Time counts from the question, since the store counts from some moment after it. Only a lease
// that the answer names is extended, so one that lapsed goes on only if no other node has had the
// world.
absl::Status LeaseSet::Renew() {
  const Lease::Time until = Lease::Now() + length_ - length_ / kPartsOfALease;
  std::unique_lock lock(mutex_);
  const Leases asked_for = leases_;
  lock.unlock();
  FOOTFALL_ASSIGN_OR_RETURN(Registry::Renewal renewal, registry_.Renew(length_));
  metrics_.fleet_nodes.Set(static_cast<double>(renewal.live_nodes));
  // A Redis that may lose writes can do so at any restart, and keep the last renewal all the same.
  if (renewal.forgotten || (failing_ && may_lose_writes_)) writer_.SuspectLoss();
  if (renewal.forgotten)
    Log(LogLevel::kError, "the store has lost writes; what this node holds is written again");

  lock.lock();
  until_ = until;
  for (const auto& [name, lease] : leases_) {
    const auto granted = renewal.epochs.find(name);
    if (granted != renewal.epochs.end() && granted->second == lease->epoch()) {
      lease->ExtendTo(until);
      renewal.epochs.erase(granted);
    } else if (asked_for.contains(name) && asked_for.at(name) == lease) {
      lease->Revoke();
      doubts_.insert(name);
    }
  }
  for (const auto& [name, epoch] : renewal.epochs) doubts_.insert(name);
  return absl::OkStatus();
}

void LeaseSet::RenewAndReport() {
  const absl::Status status = Renew();
  const bool valid = Lease::CheckGoodUntil(until()).ok();
  metrics_.lease_valid.Set(valid ? 1 : 0);
  readiness_.Set(Readiness::kNoLease, !valid);
  if (std::exchange(failing_, !status.ok()) == !status.ok()) return;
  if (status.ok()) return Log(LogLevel::kInfo, "the lease has been renewed");
  Log(LogLevel::kError, "cannot renew the lease; worlds pause before it runs out",
      {{"cause", std::string(status.message())}});
}

}  // namespace footfall
