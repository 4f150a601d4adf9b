#include "core/replication/following/playback_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/world/inputs.h"

namespace footfall::replication {
namespace {

struct ClockTuning {
  double late_trust = 0.03;        // Higher follows jitter. Lower is slow to see a longer way.
  double overdue_trust = 0.3;      // In a packet whose time has already been shown.
  double longest_silence_s = 0.5;  // It then stops, and does not guess on.
  double catch_up_s = 1;           // Lower changes the speed of what is shown.
  double most_ahead_s = 0.05;      // Past this it only guesses, and so waits sooner:
  double wait_s = 0.2;
  double longest_gap_s = 1;
  double resend_s = 0.25;  // How long a lost record takes to come again, on a slow network.
};
constexpr ClockTuning kPlayback;

}  // namespace

void PlaybackClock::Hear(double time_s, bool skips) {
  if (skips) skipped_s_ = time_s;
  if (heard_s_ >= time_s) return;
  heard_s_ = time_s;
  has_news_ = true;
}

// A packet that has just been heard came during `dt_s`, however long that was.
void PlaybackClock::Expect(double heard_s, double dt_s) {
  expected_s_ = std::min(expected_s_ + dt_s, heard_s + kPlayback.longest_silence_s);
  if (!std::exchange(has_news_, false)) return;
  const double late_s = now_s_ ? std::max(expected_s_ - heard_s, 0.0) : 0;
  const double trust = now_s_ > heard_s ? kPlayback.overdue_trust : kPlayback.late_trust;
  expected_s_ = heard_s + late_s * (1 - trust);
}

PlaybackClock::Advance PlaybackClock::Step(double dt_s, double delay_s) {
  owed_s_ += dt_s;
  if (!heard_s_ || owed_s_ < 4 * kMinTickS) return {};
  dt_s = std::min(std::exchange(owed_s_, 0), kMaxTickS);
  Expect(*heard_s_, dt_s);
  const double wanted_s = expected_s_ - delay_s;
  const double last_s = *heard_s_ + kPlayback.longest_silence_s;
  if (!now_s_ || wanted_s - (*now_s_ + dt_s) > kPlayback.longest_gap_s) {
    now_s_ = wanted_s;
    return {dt_s, true};
  }
  const double behind_s = wanted_s - (*now_s_ + dt_s);
  const double speed =
      1 + behind_s / std::max(kPlayback.catch_up_s, dt_s) +
      std::min(behind_s + kPlayback.most_ahead_s, 0.0) / std::max(kPlayback.wait_s, dt_s);
  dt_s = std::min({dt_s * std::max(speed, 0.25), kMaxTickS, last_s - delay_s - *now_s_});
  if (dt_s < kMinTickS) return {};
  *now_s_ += dt_s;
  return {dt_s, false, *now_s_ > *heard_s_ || *now_s_ < skipped_s_ + kPlayback.resend_s};
}

}  // namespace footfall::replication
