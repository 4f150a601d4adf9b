#include "server/fleet/registry.h"

#include <algorithm>
#include <array>
#include <random>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "server/fleet/redis_names.h"

namespace footfall {
namespace {

// In the order of their enums.
constexpr std::array kWantWords = {"look", "take", "found"};
constexpr std::array kStandingWords = {"none",    "elsewhere", "wait",    "held",
                                       "founded", "released",  "orphaned"};

}  // namespace

std::string NewNodeId(const std::string& address) {
  std::random_device random;
  return absl::StrFormat("%s#%08x%08x", address, random(), random());
}

absl::StatusOr<Registry::Renewal> Registry::Renew(std::chrono::milliseconds lease) {
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply reply,
                            redis_->Run("renew", node_, {absl::StrCat(lease.count())}));
  Renewal renewal = {std::stoull(reply.at(0))};
  for (size_t i = 1; i < reply.size(); ++i) {
    const std::vector<std::string> holding = absl::StrSplit(reply[i], ' ');
    renewal.epochs[WorldNamed(holding.at(1))] = std::stoull(holding.at(2));
  }
  return renewal;
}

absl::Status Registry::Leave() { return redis_->Run("leave", node_).status(); }

absl::StatusOr<Registry::Standing> Registry::Seek(const WorldName& name, Want want) {
  FOOTFALL_ASSIGN_OR_RETURN(
      const Redis::Reply reply,
      redis_->Run("seek", node_, {RedisName(name), kWantWords.at(static_cast<size_t>(want))}));
  const auto kind = static_cast<Standing::Kind>(std::ranges::find(kStandingWords, reply.at(0)) -
                                                kStandingWords.begin());
  if (kind >= Standing::kHeld) return Standing{kind, std::stoull(reply.at(1))};
  return Standing{.kind = kind, .owner = reply.at(1)};
}

absl::StatusOr<std::vector<WorldName>> Registry::Orphans() {
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply reply, redis_->Run("orphans", node_));
  std::vector<WorldName> names(reply.size());
  std::ranges::transform(reply, names.begin(), WorldNamed);
  return names;
}

absl::Status Registry::Finish(const WorldName& name, uint64_t epoch) {
  return redis_->Run("finish", node_, {RedisName(name), absl::StrCat(epoch)}).status();
}

absl::StatusOr<std::vector<v1::WorldInfo>> Registry::Summaries(const std::string& tenant) {
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply reply,
                            redis_->Run("summaries", node_, {tenant + "/"}));
  std::vector<v1::WorldInfo> worlds;
  for (const std::string& summary : reply) {
    if (!worlds.emplace_back().ParseFromString(summary.substr(summary.find(' ') + 1)))
      return absl::DataLossError("the store's summary of a world cannot be read");
  }
  return worlds;
}

absl::Status Registry::Tidy(const std::vector<RecordKey>& in_use, std::chrono::milliseconds idle) {
  std::vector<std::string> texts = {absl::StrCat(idle.count())};
  for (const RecordKey& key : in_use) texts.push_back(RedisName(key));
  return redis_->Run("tidy", node_, {texts.begin(), texts.end()}).status();
}

}  // namespace footfall
