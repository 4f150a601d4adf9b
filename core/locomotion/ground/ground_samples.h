// A foot's downward probes and their answers. Smooth ground takes a few, which the foot has room
// for. Rough ground takes a whole buffer, which it borrows from its world.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/math/field_limits.h"
#include "core/math/types.h"
#include "core/world/probe.h"

namespace footfall {

inline constexpr int kMaxGroundSamples = 40;

struct GroundSample {
  enum class State : uint8_t { kAsked, kAskAgain, kHit, kMiss, kBuried };

  // Level, from the point to where it was asked for.
  Vec3 to_asked_m() const { return {to_asked_xz_m.x(), 0, to_asked_xz_m.y()}; }
  void set_to_asked_m(const Vec3& offset_m) { to_asked_xz_m = {offset_m.x(), offset_m.z()}; }
  Point asked_at() const { return Moved(point_m, to_asked_m()); }

  void Visit(auto& field) {
    field("serial", serial);
    field("point", point_m);
    field("to_asked_xz", to_asked_xz_m);
    field("normal", normal, kUnitLength);
    field("surface", surface);
    field("platform", platform);
    field("age", age_s);
    field("state", state, State::kBuried);
    field("attempt", attempt);
    field("follows_sweep", follows_sweep);
  }

  Point point_m = Point::Zero();  // Of the hit, or else where the ground was expected.
  Eigen::Vector2f to_asked_xz_m = Eigen::Vector2f::Zero();
  Vec3 normal = Vec3::UnitY();
  uint32_t serial = 0;  // Of its probe. Zero once answered.
  uint32_t surface = 0;
  PlatformId platform = kNoPlatform;
  float age_s = 0;  // Since it was last asked.
  State state = State::kAsked;
  uint8_t attempt = 0;         // A probe that starts inside something tries lower, and then higher.
  bool follows_sweep = false;  // It is for the top of what a sweep met.
};

using SampleBuffer = std::array<GroundSample, kMaxGroundSamples>;

// The buffers that no foot of a world is using. Which one a foot gets changes no bit.
class SampleBufferPool {
 public:
  // The tasks of a tick may call these two at the same time.
  std::unique_ptr<SampleBuffer> Take();
  void GiveBack(std::unique_ptr<SampleBuffer> buffer);

  // Neither of these may run beside a task. The first makes what was given back ready to be taken,
  // and frees what has long been more than enough.
  void EndTick();
  void StockFor(size_t new_feet);

  size_t bytes() const;

 private:
  void Collect();

  std::vector<std::unique_ptr<SampleBuffer>> ready_;
  std::vector<std::unique_ptr<SampleBuffer>> returned_;  // One that finds no place here is freed.
  int idle_ticks_ = 0;  // For which it has had far more than was needed.
  std::atomic<size_t> taken_ = 0;
  std::atomic<size_t> given_back_ = 0;
};

// The oldest comes first.
class GroundSamples {
 public:
  GroundSample* begin() { return buffer_ ? buffer_->data() : own_.data(); }
  const GroundSample* begin() const { return buffer_ ? buffer_->data() : own_.data(); }
  GroundSample* end() { return begin() + size_; }
  const GroundSample* end() const { return begin() + size_; }
  size_t size() const { return size_; }

  // Forgets the oldest if there is no more room.
  GroundSample& Add(SampleBufferPool& spares);

  void EraseIf(const auto& unwanted) {
    size_ = static_cast<uint8_t>(std::remove_if(begin(), end(), unwanted) - begin());
  }

  void GiveBackUnusedBuffer(SampleBufferPool& spares) {
    if (!buffer_ || size_ > own_.size()) return;
    std::copy(begin(), end(), own_.begin());
    spares.GiveBack(std::move(buffer_));
  }

  size_t borrowed_bytes() const { return buffer_ ? sizeof(SampleBuffer) : 0; }

  // For a snapshot's reader.
  void clear() { size_ = 0; }
  GroundSample& emplace_back() {
    SampleBufferPool none;
    return Add(none);
  }

 private:
  std::unique_ptr<SampleBuffer> buffer_;
  uint8_t size_ = 0;
  std::array<GroundSample, 6> own_;  // A heel, a toe and a flank, for each of two footholds.
};

}  // namespace footfall
