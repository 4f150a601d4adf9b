// What Redis knows of who owns each world, as one node asks it. Safe on any thread, but only one
// may renew.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "footfall/v1/world_service.pb.h"
#include "server/fleet/redis.h"
#include "server/store/store.h"

namespace footfall {

// A node's id is its address and a random mark, so one that starts again is another node.
std::string NewNodeId(const std::string& address);
inline std::string AddressOfNode(const std::string& id) { return id.substr(0, id.rfind('#')); }

class Registry {
 public:
  enum class Want : uint8_t { kLook, kTake, kLoad, kFound };

  struct Standing {
    enum Kind : uint8_t {
      kNone,       // There is no such world.
      kElsewhere,  // With `owner`.
      kWait,       // It has no live owner, and this node may not take it now.
      kUnloaded,   // It is only in the store, and the node has not asked to load it.
      kHeld,  // The rest mean that it is this node's, under `epoch`. This, that it was already.
      kForgotten,  // It was already, and the store had lost that.
      kFounded,
      kReleased,  // It was handed over or unloaded.
      kOrphaned,  // Its owner's lease ran out.
    };

    Kind kind = kNone;
    uint64_t epoch = 0;
    std::string owner;
  };

  struct Renewal {
    uint64_t live_nodes = 0;
    bool forgotten = false;  // The store had lost the last renewal, and so perhaps other writes.
    std::map<WorldName, uint64_t> epochs;  // Of the worlds that are this node's.
  };

  Registry(std::shared_ptr<Redis> redis, std::string node)
      : redis_(std::move(redis)), node_(std::move(node)) {}

  // fleet.lua says what each does.
  absl::StatusOr<Renewal> Renew(std::chrono::milliseconds lease);
  absl::Status Leave();
  absl::StatusOr<Standing> Seek(const WorldName& name, Want want, uint64_t held_epoch = 0);
  absl::StatusOr<std::vector<WorldName>> Orphans();
  absl::StatusOr<std::vector<v1::WorldInfo>> Summaries(const std::string& tenant);
  absl::Status Tidy(const std::set<RecordKey>& in_use, std::chrono::milliseconds idle);

 private:
  const std::shared_ptr<Redis> redis_;
  const std::string node_;
  std::string lease_end_ = "0";  // By the store's clock. Only `Renew` uses it.
};

}  // namespace footfall
