#pragma once

#include <memory>

#include "server/fleet/redis.h"
#include "tests/game/driving.h"
#include "tests/support/local_fleet.h"

namespace footfall {

// A link of the test's own, which takes that Redis however it is set up.
inline std::shared_ptr<Redis> RedisOf(const LocalFleet& fleet) {
  const FleetOptions options = {.store = fleet.store_url(),
                                .store_password = fleet.password_file(),
                                .allow_lossy_store = true};
  return std::make_shared<Redis>(RedisAddress::From(options).value(), kPatience);
}

inline void Configure(const LocalFleet& fleet, std::string_view setting, std::string_view value) {
  EXPECT_THAT(RedisOf(fleet)->Command({"CONFIG", "SET", setting, value}), Succeeds());
}

}  // namespace footfall
