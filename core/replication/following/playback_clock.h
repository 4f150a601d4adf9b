// The time that a follower shows: a little behind the packets, and steady whatever their jitter.
#pragma once

#include <optional>

namespace footfall::replication {

class PlaybackClock {
 public:
  struct Advance {
    double dt_s = 0;             // Zero if it stands still.
    bool jumps = false;          // Over a gap that is too long to catch up with.
    bool lacks_packets = false;  // What tells of this time may not have come.
  };

  // Takes the time of each packet that is the newest so far, and whether it has skipped any.
  void Hear(double time_s, bool skips);

  Advance Step(double dt_s, double delay_s);
  double now_s() const { return now_s_.value_or(0); }

 private:
  void Expect(double heard_s, double dt_s);

  std::optional<double> heard_s_;
  bool has_news_ = false;
  double expected_s_ = 0;  // The time that a packet would have if it came now, by the quickest way.
  double skipped_s_ = -1;
  std::optional<double> now_s_;
  double owed_s_ = 0;  // Frames too short to take.
};

}  // namespace footfall::replication
