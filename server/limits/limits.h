// What an operator can limit. The table in limits.cc gives each its flag and its meaning.
#pragma once

#include <span>

#include "absl/status/status.h"

namespace footfall {

struct Limits {
  int message_mib = 32;
  int joints = 512;
  int depth = 512;
  int creatures = 100'000;
  int stimuli = 4096;
  int samples = 1'000'000;
  int triangles = 8'000'000;
  int hosted_hz = 240;
  int hosted_worlds = 2048;
  int tenants = 1024;
  int worlds = 4096;
  int rigs = 4096;
  int clips = 65'536;
  int tenant_mib = 8192;
  int calls = 512;
  int streams = 16'384;
  int calls_per_s = 10'000;
  int commands_per_s = 5000;
  int ticks_per_s = 20'000;
  // With zero, what is stored is kept for ever. Without a store, these are then a day and a week.
  int world_idle_s = 0;
  int rig_idle_s = 0;
};

using Limit = int Limits::*;

struct LimitRow {
  Limit limit;
  const char* flag;
  const char* what;  // Follows the number, as in "512 joints in a skeleton".
  int highest;       // That the flag may give.
  absl::StatusCode code = absl::StatusCode::kResourceExhausted;  // OK if nothing is refused.
};

std::span<const LimitRow> LimitTable();
const LimitRow& RowOf(Limit limit);

}  // namespace footfall
