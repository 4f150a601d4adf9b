#include "server/worlds/world_history.h"

#include <utility>

#include "proto/session/sole_owner.h"

namespace footfall {

void WorldHistory::OnTick(const Session& session, size_t most_bytes) {
  if (span_s_ == 0) return;
  const TickOutputs& outputs = session.outputs();
  // A snapshot has been loaded, and nothing leads from the last tick to this one.
  if (outputs.tick != last_tick_ + 1) Clear();
  last_tick_ = outputs.tick;

  std::shared_ptr<PackedTick> tick = TakeSpare();
  tick->Pack(session.world(), outputs, ticks_.empty() ? nullptr : ticks_.back().get());
  Publish(std::move(tick), most_bytes);
}

void WorldHistory::Clear() {
  {
    const std::lock_guard lock(mutex_);
    history_ = History(span_s_);
  }
  ticks_.clear();
  spare_.reset();
  bytes_ = 0;
}

absl::StatusOr<History> WorldHistory::Read() const {
  if (span_s_ == 0) {
    return absl::FailedPreconditionError("the world was created with a history_s of 0");
  }
  const std::lock_guard lock(mutex_);
  return history_;
}

void WorldHistory::Publish(std::shared_ptr<PackedTick> tick, size_t most_bytes) {
  bytes_ += tick->bytes();
  ticks_.push_back(tick);
  const std::lock_guard lock(mutex_);
  history_.Keep(std::move(tick));
  while (ticks_.size() > history_.tick_count() || (bytes_ > most_bytes && ticks_.size() > 1)) {
    if (ticks_.size() == history_.tick_count()) history_.DropOldest();
    bytes_ -= ticks_.front()->bytes();
    spare_ = std::move(ticks_.front());
    ticks_.pop_front();
  }
}

// A query may still be reading it.
std::shared_ptr<PackedTick> WorldHistory::TakeSpare() {
  std::shared_ptr<PackedTick> spare = std::move(spare_);
  return IsSoleOwner(spare) ? spare : std::make_shared<PackedTick>();
}

}  // namespace footfall
