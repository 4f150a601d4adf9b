// One server's part in a fleet: it takes worlds that have no owner, says who has the others, and
// hands its own over when it stops. Safe on any thread.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "server/fleet/shared_library.h"
#include "server/fleet/tenure.h"
#include "server/fleet/turns.h"
#include "server/hosting/placement.h"
#include "server/keeping/keeper.h"

namespace footfall {

class Node final : public Placement {
 public:
  Node(Tenants& tenants, Keeper& keeper, Host& host)
      : tenants_(tenants), keeper_(keeper), host_(host) {}

  absl::Status OpenStore();

  // Once the server listens. Until then, calls on worlds are UNAVAILABLE.
  absl::Status Join(const std::string& address);

  absl::StatusOr<Place> Find(Tenant& tenant, const std::string& world) override;
  absl::Status Found(Tenant& tenant, const std::string& world, Founder create) override;
  absl::Status Destroy(Tenant& tenant, const std::string& world) override;
  absl::StatusOr<std::vector<v1::WorldInfo>> List(Tenant& tenant) override;

  // After each round of checkpoints: ends the leases of worlds that have expired.
  void KeepHouse();

  // From now on it takes a world only for a caller.
  void StopAdopting() { adopter_ = {}; }

  // Hands its worlds over, one by one so that each pauses only for its own sake. It takes no more.
  absl::Status Leave();

 private:
  using Want = Registry::Want;

  void Adopt();
  void DismissWatchers();

  // These need the world's turn. The first gives the id of another node that owns the world, or
  // else an empty one: then it is here, or nowhere.
  absl::StatusOr<std::string> Bring(const WorldName& name, Want want);
  absl::Status Load(const WorldName& name, const Registry::Standing& standing, Lease::Time until);
  absl::Status HandOver(const WorldName& name, HostClock::time_point deadline);
  absl::Status FinishIfGone(const WorldName& name);
  void GiveUp(const WorldName& name);

  bool IsUnreadable(const WorldName& name);
  void SetUnreadable(const WorldName& name, bool unreadable);
  std::shared_ptr<Tenant> TenantOf(const WorldName& name);

  Tenants& tenants_;
  Keeper& keeper_;
  Host& host_;
  RedisAddress store_address_;
  std::shared_ptr<Redis> redis_;
  std::optional<SharedLibrary> library_;
  std::optional<Registry> registry_;
  std::optional<Tenure> tenure_;
  std::atomic<bool> joined_ = false;
  std::atomic<bool> leaving_ = false;
  Turns turns_;
  std::mutex mutex_;
  std::set<WorldName> unreadable_;  // It keeps their leases, or they would go round the fleet.
  std::jthread adopter_;            // Last, so that it stops first.
};

}  // namespace footfall
