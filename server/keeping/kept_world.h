// What the store holds under one world's name.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "server/hosting/served_world.h"
#include "server/keeping/store.h"

namespace footfall {

struct KeptWorld {
  std::weak_ptr<ServedWorld> world;
  bool unopened = false;  // No checkpoint could be loaded. They stay until the name is used again.
  std::set<RecordKey> records;

  // Of its newest sound checkpoint.
  uint64_t revision = 0;
  uint64_t checkpoint_number = 0;
  uint64_t ground_number = 0;
  std::weak_ptr<const HostedGround> ground;
};

using KeptWorlds = std::map<WorldName, KeptWorld>;

}  // namespace footfall
