// A few connections to a fleet's Redis. Safe on any thread.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <semaphore>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/options.h"

struct redisContext;

namespace footfall {

inline constexpr char kFleetKey[] = "footfall:fleet";
inline constexpr char kRecordsKey[] = "footfall:records";

struct RedisAddress {
  // Checks the URL, and reads the password.
  static absl::StatusOr<RedisAddress> From(const FleetOptions& options);

  std::string url;
  std::string host;
  int port = 0;
  std::string password;
  bool may_lose_writes = false;  // The operator has accepted that.
};

class Redis {
 public:
  using Words = std::vector<std::string_view>;
  using Reply = std::vector<std::string>;  // Flattened, with numbers as text. Nil is left out.

  // It gives up on a Redis that is silent for that long.
  Redis(RedisAddress address, std::chrono::milliseconds patience)
      : address_(std::move(address)), patience_(patience) {}

  const RedisAddress& address() const { return address_; }

  // Every error is UNAVAILABLE, apart from ABORTED for a stale fence and RESOURCE_EXHAUSTED for a
  // Redis that is full.
  absl::StatusOr<Reply> Command(const Words& words);

  // Runs an operation of fleet.lua.
  absl::StatusOr<Reply> Run(std::string_view operation, std::string_view node,
                            const Words& arguments = {});

 private:
  using Clock = std::chrono::steady_clock;
  using Context = std::shared_ptr<redisContext>;
  static constexpr int kMaxConnections = 8;

  absl::StatusOr<Context> Borrow();
  absl::StatusOr<Context> Connect();
  absl::StatusOr<Reply> Send(redisContext& context, const Words& words) const;

  const RedisAddress address_;
  const std::chrono::milliseconds patience_;
  std::counting_semaphore<kMaxConnections> seats_{kMaxConnections};

  std::mutex mutex_;
  std::vector<Context> idle_;
  absl::Status outage_;  // Given at once for a moment, so that callers do not each wait it out.
  Clock::time_point outage_until_;
};

}  // namespace footfall
