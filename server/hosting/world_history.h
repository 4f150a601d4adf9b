// What a world's creatures looked like in its last moments. Safe on any thread.
#pragma once

#include "core/history/history.h"
#include "proto/session/session.h"

namespace footfall {

class WorldHistory {
 public:
  explicit WorldHistory(double span_s) : history_(span_s) {}

  void OnTick(const Session& /*session*/) {}
  void Clear() {}

 private:
  History history_;
};

}  // namespace footfall
