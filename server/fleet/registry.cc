#include "server/fleet/registry.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "server/fleet/redis_names.h"
#include "server/random_id.h"

namespace footfall {
namespace {

// In the order of their enums.
constexpr std::array kWantWords = {"look", "take", "load", "found"};
constexpr std::array kStandingWords = {"none",      "elsewhere", "wait",     "unloaded", "held",
                                       "forgotten", "founded",   "released", "orphaned"};

}  // namespace

std::string NewNodeId(const std::string& address) {
  return absl::StrFormat("%s#%016x", address, RandomId());
}

absl::StatusOr<Registry::Renewal> Registry::Renew(std::chrono::milliseconds lease) {
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply reply,
                            redis_->Run("renew", node_, {absl::StrCat(lease.count()), lease_end_}));
  Renewal renewal = {std::stoull(reply.at(0)), reply.at(2) == "1"};
  lease_end_ = reply.at(1);
  for (size_t i = 3; i < reply.size(); ++i) {
    const std::vector<std::string> holding = absl::StrSplit(reply[i], ' ');
    renewal.epochs[WorldNamed(holding.at(1))] = std::stoull(holding.at(2));
  }
  return renewal;
}

absl::Status Registry::Leave() { return redis_->Run("leave", node_).status(); }

absl::StatusOr<Registry::Standing> Registry::Seek(const WorldName& name, Want want,
                                                  uint64_t held_epoch) {
  FOOTFALL_ASSIGN_OR_RETURN(const Redis::Reply reply,
                            redis_->Run("seek", node_,
                                        {RedisName(name), kWantWords.at(static_cast<size_t>(want)),
                                         absl::StrCat(held_epoch)}));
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

absl::Status Registry::Tidy(const std::set<RecordKey>& in_use, std::chrono::milliseconds idle) {
  std::vector<std::string> texts = {absl::StrCat(idle.count())};
  for (const RecordKey& key : in_use) texts.push_back(RedisName(key));
  return redis_->Run("tidy", node_, {texts.begin(), texts.end()}).status();
}

}  // namespace footfall
