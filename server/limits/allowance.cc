#include "server/limits/allowance.h"

#include <algorithm>

#include "core/status_macros.h"

namespace footfall {

Allowance::Share& Allowance::Share::operator=(Share&& other) noexcept {
  Set(0);
  allowance_ = other.allowance_;
  amount_ = std::exchange(other.amount_, 0);
  return *this;
}

absl::Status Allowance::Share::Grow(size_t amount, Admission admission) {
  size_t used = allowance_->used_;
  do {
    if (admission == Admission::kWithinLimits && used + amount > allowance_->most_) {
      return allowance_->limiter_.Refuse(allowance_->limit_);
    }
  } while (!allowance_->used_.compare_exchange_weak(used, used + amount));
  amount_ += amount;
  allowance_->gauge_.Increment(static_cast<double>(amount));
  return absl::OkStatus();
}

void Allowance::Share::Set(size_t amount) {
  const size_t before = std::exchange(amount_, amount);
  if (amount == before) return;
  allowance_->used_ += amount - before;
  allowance_->gauge_.Increment(static_cast<double>(amount) - static_cast<double>(before));
}

absl::StatusOr<Allowance::Share> Allowance::Take(size_t amount, Admission admission) {
  Share share(*this);
  FOOTFALL_RETURN_IF_ERROR(share.Grow(amount, admission));
  return share;
}

size_t Allowance::room() const { return most_ - std::min(most_, used_.load()); }

}  // namespace footfall
