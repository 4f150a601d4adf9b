#include "core/history/history.h"

#include <utility>

namespace footfall {

void History::Add(std::shared_ptr<const PosedTick> tick) {
  const double from_s = tick->time_s - span_s_;
  ticks_.push_back(std::move(tick));
  while (ticks_.size() > 1 && ticks_[1]->time_s <= from_s) ticks_.pop_front();
}

}  // namespace footfall
