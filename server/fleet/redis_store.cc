#include "server/fleet/redis_store.h"

#include <atomic>
#include <deque>

#include "core/status_macros.h"
#include "server/fleet/redis_names.h"
#include "server/observing/log.h"

namespace footfall {
namespace {

constexpr size_t kMaxRedisValueBytes = size_t{512} << 20;

class RedisStore final : public Store {
 public:
  explicit RedisStore(std::shared_ptr<Redis> redis) : redis_(std::move(redis)) {}

  absl::Status Write(const StoreChange& change) override {
    std::deque<std::string> texts;
    Redis::Words words;
    const auto add = [&](const auto& word) {
      words.push_back(texts.emplace_back(absl::StrCat(word)));
    };
    add(++serial_);
    add(change.fences.size());
    for (const Fence& fence : change.fences) {
      add(RedisName(fence.name));
      add(fence.epoch);
      add(fence.summary);
      add(fence.release);
    }
    add(change.removals.size());
    for (const RecordKey& key : change.removals) add(RedisName(key));
    add(change.puts.size());
    for (const auto& [key, bytes] : change.puts) {
      if (bytes.size() > kMaxRedisValueBytes)
        return absl::ResourceExhaustedError(RedisName(key) +
                                            " is past the 512 MiB that Redis takes");
      add(RedisName(key));
      words.push_back(bytes);
    }
    return redis_->Run("write", "", words).status();
  }

  absl::StatusOr<std::vector<RecordKey>> List(const std::optional<WorldName>& of) override {
    FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply names,
                              redis_->Run("records", "", {of ? RedisName(*of) + "/" : ""}));
    std::vector<RecordKey> keys;
    for (const std::string& name : names) {
      FOOTFALL_ASSIGN_OR_RETURN(keys.emplace_back(), RecordNamed(name));
    }
    return keys;
  }

  absl::StatusOr<std::string> Read(const RecordKey& key) override {
    FOOTFALL_ASSIGN_OR_RETURN(Redis::Reply found,
                              redis_->Command({"HGET", kRecordsKey, RedisName(key)}));
    if (found.empty()) return absl::NotFoundError("the record is missing");
    return std::move(found[0]);
  }

 private:
  const std::shared_ptr<Redis> redis_;
  std::atomic<uint64_t> serial_ = 0;
};

// A hosted Redis may keep its settings to itself.
void WarnOfUnsafeSettings(Redis& redis) {
  for (const auto& [setting, needed] : {std::pair("appendonly", "yes"),
                                        {"appendfsync", "always"},
                                        {"maxmemory-policy", "noeviction"}}) {
    const absl::StatusOr<Redis::Reply> reply = redis.Command({"CONFIG", "GET", setting});
    if (!reply.ok() || reply->empty() || reply->back() == needed) continue;
    Log(LogLevel::kWarning, "Redis may lose leases and checkpoints that it has acknowledged",
        {{"setting", setting}, {"is", reply->back()}, {"needs", needed}});
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(std::shared_ptr<Redis> redis) {
  const std::string own_format = absl::StrCat(kStoreFormat);
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply format,
                            redis->Command({"HGET", kFleetKey, "format"}));
  if (format.empty()) {
    FOOTFALL_RETURN_IF_ERROR(redis->Command({"HSETNX", kFleetKey, "format", own_format}).status());
  } else if (format[0] != own_format) {
    return absl::FailedPreconditionError(
        absl::StrCat("the store has format ", format[0], ", and this release reads ", own_format));
  }
  WarnOfUnsafeSettings(*redis);
  return std::make_unique<RedisStore>(std::move(redis));
}

}  // namespace footfall
