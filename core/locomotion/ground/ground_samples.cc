#include "core/locomotion/ground/ground_samples.h"

#include <iterator>
#include <utility>

namespace footfall {
namespace {

// Enough for the first stair that a small crowd meets. Past that, the stock grows with the need.
constexpr size_t kStockedBuffers = 64;
constexpr int kMostIdleTicks = 45;

}  // namespace

std::unique_ptr<SampleBuffer> SampleBufferPool::Take() {
  const size_t turn = taken_++;
  if (turn >= ready_.size()) return std::make_unique<SampleBuffer>();
  return std::move(ready_[ready_.size() - 1 - turn]);
}

void SampleBufferPool::GiveBack(std::unique_ptr<SampleBuffer> buffer) {
  const size_t turn = given_back_++;
  if (turn < returned_.size()) returned_[turn] = std::move(buffer);
}

void SampleBufferPool::Collect() {
  ready_.resize(ready_.size() - std::min(taken_.exchange(0), ready_.size()));
  const size_t given_back = given_back_.exchange(0);
  std::move(returned_.begin(), returned_.begin() + std::min(given_back, returned_.size()),
            std::back_inserter(ready_));
  if (given_back > returned_.size()) returned_.resize(2 * given_back);
}

void SampleBufferPool::EndTick() {
  Collect();
  idle_ticks_ = ready_.size() > 2 * kStockedBuffers ? idle_ticks_ + 1 : 0;
  if (idle_ticks_ < kMostIdleTicks) return;
  ready_.resize(kStockedBuffers);
  ready_.shrink_to_fit();
}

void SampleBufferPool::StockFor(size_t new_feet) {
  Collect();
  ready_.reserve(4 * kStockedBuffers);
  returned_.resize(std::max(returned_.size(), kStockedBuffers));
  for (; new_feet > 0 && ready_.size() < kStockedBuffers; --new_feet) {
    ready_.push_back(std::make_unique<SampleBuffer>());
  }
}

size_t SampleBufferPool::bytes() const {
  return ready_.size() * sizeof(SampleBuffer) +
         (ready_.capacity() + returned_.capacity()) * sizeof(SampleBuffer*);
}

GroundSample& GroundSamples::Add(SampleBufferPool& spares) {
  if (!buffer_ && size_ == own_.size()) {
    buffer_ = spares.Take();
    std::ranges::copy(own_, buffer_->begin());
  }
  if (size_ == kMaxGroundSamples) {
    std::shift_left(begin(), end(), 1);
    --size_;
  }
  return begin()[size_++] = {};
}

}  // namespace footfall
