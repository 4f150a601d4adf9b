// The names of worlds and records in Redis. No name of a tenant or a world holds a slash or a
// space.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "server/store/store.h"

namespace footfall {

inline std::string RedisName(const WorldName& name) { return name.tenant + "/" + name.world; }

inline std::string RedisName(const RecordKey& key) {
  return absl::StrCat(key.tenant, "/", key.world, "/", static_cast<int>(key.kind), "/", key.number);
}

inline WorldName WorldNamed(absl::string_view text) {
  std::pair<std::string, std::string> parts = absl::StrSplit(text, '/');
  return {std::move(parts.first), std::move(parts.second)};
}

inline absl::StatusOr<RecordKey> RecordNamed(absl::string_view text) {
  const std::vector<std::string> parts = absl::StrSplit(text, '/');
  int kind = 0;
  uint64_t number = 0;
  if (parts.size() != 4 || !absl::SimpleAtoi(parts[2], &kind) ||
      !absl::SimpleAtoi(parts[3], &number))
    return absl::DataLossError(absl::StrCat("the store has a record named \"", text, "\""));
  return RecordKey{parts[0], static_cast<RecordKind>(kind), parts[1], number};
}

}  // namespace footfall
