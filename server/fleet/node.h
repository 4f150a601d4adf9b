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

#include "server/fleet/lease_set.h"
#include "server/store/restore.h"
#include "server/store/world_locator.h"

namespace footfall {

class Node final : public WorldLocator {
 public:
  using WorldLocator::WorldLocator;

  absl::Status OpenStore() override;

  // Until then, calls on worlds are UNAVAILABLE.
  absl::Status Join(const std::string& address) override;

  void ExpireSharedAssets(const std::set<RecordKey>& in_use,
                          std::optional<std::chrono::seconds> idle) override;

  // Ends the leases of worlds that could not be created.
  void EndUnusedLeases() override;

  void StopAdopting() override { adopter_ = {}; }

  // Hands its worlds over, one by one so that each pauses only for its own sake. It takes no more.
  absl::Status Leave(const absl::Status& reason) override;

 private:
  using Want = Registry::Want;
  using Standing = Registry::Standing;

  absl::StatusOr<WorldLocation> Locate(Tenant& tenant, const WorldName& name) override;
  absl::StatusOr<SharedWorld> Add(Tenant& tenant, const WorldName& name, InitialState initial,
                                  const Assets& assets) override;
  absl::Status Remove(Tenant& tenant, const WorldName& name) override;
  void NoteUnloaded(const WorldName& name, v1::WorldInfo info) override;
  bool IsUnloaded(const WorldName& name) override;
  absl::StatusOr<std::vector<v1::WorldInfo>> ListStored(const std::string& tenant) override;

  void Adopt();
  void DismissWatchers();

  // These need the world's name to be locked. The first asks the store how the world stands, and
  // loads it or gives it up to match.
  absl::StatusOr<Standing> Bring(const WorldName& name, Want want);
  absl::Status Load(const WorldName& name, const Standing& standing, Lease::Time until);
  absl::Status HandOver(const WorldName& name, HostClock::time_point deadline);
  absl::Status FinishIfGone(const WorldName& name);
  void GiveUp(const WorldName& name);

  absl::Status Unreadable(const WorldName& name);  // DATA_LOSS, or OK.
  void SetUnreadable(const WorldName& name, const absl::Status& status);
  std::shared_ptr<Tenant> TenantOf(const WorldName& name);

  std::shared_ptr<Redis> redis_;
  std::optional<StoreAssetLoader> asset_loader_;
  std::optional<Registry> registry_;
  std::optional<LeaseSet> leases_;
  std::atomic<bool> joined_ = false;
  std::atomic<bool> leaving_ = false;
  std::mutex mutex_;
  std::map<WorldName, absl::Status> unreadable_;  // It keeps their leases, or they would go round.
  std::jthread adopter_;                          // Last, so that it stops first.
};

}  // namespace footfall
