#include "core/locomotion/ground/soundings.h"

#include <iterator>
#include <utility>

namespace footfall {
namespace {

// Enough for the first stair that a small crowd meets. Past that, the stock grows with the need.
constexpr size_t kStockedSheets = 64;
constexpr int kMostIdleTicks = 45;

}  // namespace

std::unique_ptr<Sheet> SpareSheets::Take() {
  const size_t turn = taken_++;
  if (turn >= ready_.size()) return std::make_unique<Sheet>();
  return std::move(ready_[ready_.size() - 1 - turn]);
}

void SpareSheets::GiveBack(std::unique_ptr<Sheet> sheet) {
  const size_t turn = given_back_++;
  if (turn < returned_.size()) returned_[turn] = std::move(sheet);
}

void SpareSheets::Collect() {
  ready_.resize(ready_.size() - std::min(taken_.exchange(0), ready_.size()));
  const size_t given_back = given_back_.exchange(0);
  std::move(returned_.begin(), returned_.begin() + std::min(given_back, returned_.size()),
            std::back_inserter(ready_));
  if (given_back > returned_.size()) returned_.resize(2 * given_back);
}

void SpareSheets::EndTick() {
  Collect();
  idle_ticks_ = ready_.size() > 2 * kStockedSheets ? idle_ticks_ + 1 : 0;
  if (idle_ticks_ < kMostIdleTicks) return;
  ready_.resize(kStockedSheets);
  ready_.shrink_to_fit();
}

void SpareSheets::StockFor(size_t new_feet) {
  Collect();
  ready_.reserve(4 * kStockedSheets);
  returned_.resize(std::max(returned_.size(), kStockedSheets));
  for (; new_feet > 0 && ready_.size() < kStockedSheets; --new_feet) {
    ready_.push_back(std::make_unique<Sheet>());
  }
}

size_t SpareSheets::bytes() const {
  return ready_.size() * sizeof(Sheet) +
         (ready_.capacity() + returned_.capacity()) * sizeof(Sheet*);
}

Sounding& Soundings::Add(SpareSheets& spares) {
  if (!sheet_ && size_ == own_.size()) {
    sheet_ = spares.Take();
    std::ranges::copy(own_, sheet_->begin());
  }
  if (size_ == kMaxSoundings) {
    std::shift_left(begin(), end(), 1);
    --size_;
  }
  return begin()[size_++] = {};
}

}  // namespace footfall
