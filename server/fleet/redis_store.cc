#include "server/fleet/redis_store.h"

#include <array>
#include <atomic>
#include <deque>

#include "absl/strings/match.h"
#include "core/status_macros.h"
#include "server/fleet/redis_names.h"

namespace footfall {
namespace {

constexpr size_t kMaxRedisValueBytes = size_t{512} << 20;
constexpr std::array kLeaseWords = {"kept", "handed over", "ended"};  // In the order of the enum.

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
    add(change.needs_room);
    add(change.fences.size());
    for (const Fence& fence : change.fences) {
      add(RedisName(fence.name));
      add(fence.epoch);
      add(fence.summary);
      add(kLeaseWords.at(static_cast<size_t>(fence.lease_after)));
    }
    add(change.removals.size());
    for (const RecordKey& key : change.removals) add(RedisName(key));
    add(change.puts.size());
    for (const auto& [key, bytes] : change.puts) {
      if (bytes.size() > kMaxRedisValueBytes)
        return absl::OutOfRangeError(RedisName(key) + " is past the 512 MiB that Redis takes");
      add(RedisName(key));
      words.push_back(bytes);
    }
    return redis_->Run("write", "", words).status();
  }

  absl::Status RemoveWorld(const WorldName& name, uint64_t lease_epoch) override {
    return redis_->Run("finish", "", {RedisName(name), absl::StrCat(lease_epoch)}).status();
  }

  absl::Status CheckWritable() override { return redis_->Run("room", "").status(); }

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

absl::Status MayLoseWrites(absl::string_view because) {
  return absl::FailedPreconditionError(
      absl::StrCat("Redis may lose writes that it has acknowledged, since ", because,
                   ". Mend that, or accept such losses with --allow-lossy-store"));
}

absl::Status CheckKeepsWrites(Redis& redis) {
  for (const auto& [setting, needed] : {std::pair("appendonly", "yes"),
                                        {"appendfsync", "always"},
                                        {"no-appendfsync-on-rewrite", "no"},
                                        {"maxmemory-policy", "noeviction"}}) {
    const absl::StatusOr<Redis::Reply> reply = redis.Command({"CONFIG", "GET", setting});
    if (!reply.ok() || reply->empty())
      return MayLoseWrites(absl::StrCat("CONFIG GET does not show that ", setting, " is ", needed));
    if (reply->back() != needed)
      return MayLoseWrites(absl::StrCat(setting, " is ", reply->back(), " and not ", needed));
  }
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply info, redis.Command({"INFO", "replication"}));
  if (absl::StrContains(info.at(0), "connected_slaves:0")) return absl::OkStatus();
  return MayLoseWrites("it has a replica, which could take over without the last of them");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(std::shared_ptr<Redis> redis) {
  const std::string own_format = absl::StrCat(kStoreFormat);
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply format,
                            redis->Command({"HGET", kFleetKey, "format"}));
  if (!redis->address().may_lose_writes) FOOTFALL_RETURN_IF_ERROR(CheckKeepsWrites(*redis));
  if (format.empty()) {
    FOOTFALL_RETURN_IF_ERROR(redis->Command({"HSETNX", kFleetKey, "format", own_format}).status());
  } else if (format[0] != own_format) {
    return absl::FailedPreconditionError(
        absl::StrCat("the store has format ", format[0], ", and this release reads ", own_format));
  }
  return std::make_unique<RedisStore>(std::move(redis));
}

}  // namespace footfall
