// The leases that one node holds, and their renewal. Safe on any thread.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "server/fleet/registry.h"
#include "server/store/store_writer.h"
#include "server/worlds/lease.h"

namespace footfall {

class LeaseSet {
 public:
  // It has a connection and a thread of its own, so that no checkpoint delays a renewal.
  LeaseSet(const RedisAddress& store, const std::string& node, StoreWriter& writer, Host& host);

  absl::Status Begin();

  // Revokes every lease, and tells the store.
  void End();

  // Until then, the store gives no world of this node to another.
  Lease::Time until() const;

  // `until` must be from before the store was asked for the world.
  std::shared_ptr<const Lease> Hold(const WorldName& name, uint64_t epoch, Lease::Time until);
  void Drop(const WorldName& name);
  std::shared_ptr<const Lease> Find(const WorldName& name) const;  // Null if there is none.
  std::set<WorldName> Names() const;

  // The worlds on which the last renewal disagreed: lost ones, and grants whose reply was lost.
  std::set<WorldName> TakeDoubts();

 private:
  using Leases = std::map<WorldName, std::shared_ptr<Lease>>;

  absl::Status Renew();
  void RenewAndReport();

  const std::string address_;
  const std::chrono::milliseconds length_;
  const bool may_lose_writes_;
  StoreWriter& writer_;
  Metrics& metrics_;
  Readiness& readiness_;
  Registry registry_;
  bool failing_ = false;

  mutable std::mutex mutex_;
  Lease::Time until_{};
  Leases leases_;
  std::set<WorldName> doubts_;
  std::jthread renewer_;  // Last, so that it stops first.
};

}  // namespace footfall
