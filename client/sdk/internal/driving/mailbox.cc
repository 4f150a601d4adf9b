#include "client/sdk/internal/driving/mailbox.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace footfall {

absl::Status Mailbox::CheckOpen() {
  const std::lock_guard lock(mutex_);
  if (!failure_.ok()) return failure_;
  if (unsent_.size() >= kMaxUnsentTicks) {
    return absl::ResourceExhaustedError(absl::StrCat(
        kMaxUnsentTicks, " ticks that are too large to merge are waiting to be sent; try later"));
  }
  if (results_.size() < kMaxUnpolledResults) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(kMaxUnpolledResults, " results are waiting; call Poll"));
}

// A tick that has room in the window never merges, however late the link's thread is to take it.
// So a game that keeps within the window gets the same ticks on every run.
double Mailbox::Post(UnsentTick tick) {
  const std::lock_guard lock(mutex_);
  const double dt_s = tick.inputs().dt_s;
  if (in_flight_ + std::ssize(unsent_) > window_) {
    UnsentTick& last = unsent_.back();
    const double before_s = last.inputs().dt_s;
    if ((last.CanAbsorb(tick) || unsent_.size() >= kManyUnsentTicks) &&
        last.HasRoomFor(tick, limits_)) {
      last.Absorb(std::move(tick));
      return last.inputs().dt_s - before_s;
    }
  }
  unsent_.push_back(std::move(tick));
  return dt_s;
}

void Mailbox::Collect(Update& update) {
  update.results.clear();
  const std::lock_guard lock(mutex_);
  update.results.swap(results_);
  update.outage = outage_;
  update.status = failure_;
}

bool Mailbox::WaitUntilAnswered(std::chrono::microseconds at_most) {
  std::unique_lock lock(mutex_);
  const auto all_answered = [this] { return in_flight_ == 0 && unsent_.empty(); };
  answered_.wait_for(lock, at_most, [&] { return all_answered() || !failure_.ok(); });
  return all_answered();
}

std::optional<UnsentTick> Mailbox::Take() {
  const std::lock_guard lock(mutex_);
  if (unsent_.empty() || in_flight_ == window_) return std::nullopt;
  std::optional<UnsentTick> tick = std::move(unsent_.front());
  unsent_.pop_front();
  ++in_flight_;
  return tick;
}

void Mailbox::Deliver(std::shared_ptr<const TickResult> result) {
  {
    const std::lock_guard lock(mutex_);
    results_.push_back(std::move(result));
    --in_flight_;
    outage_ = absl::OkStatus();
  }
  answered_.notify_one();
}

void Mailbox::SetLimits(const TickLimits& limits) {
  const std::lock_guard lock(mutex_);
  limits_ = limits;
}

void Mailbox::ReportOutage(absl::Status why) {
  const std::lock_guard lock(mutex_);
  outage_ = std::move(why);
}

void Mailbox::Fail(absl::Status why) {
  {
    const std::lock_guard lock(mutex_);
    failure_ = std::move(why);
  }
  answered_.notify_one();
}

}  // namespace footfall
