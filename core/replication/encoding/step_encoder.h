// A record for each step of a foot, and another whenever its plan has changed enough to show.
#pragma once

#include "core/replication/encoding/encoding.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

class StepEncoder {
 public:
  // The events of this tick for which a step's record stands.
  struct Told {
    const Event* lift = nullptr;
    const Event* plant = nullptr;
  };

  Told Encode(const Encoding& encoding, int leg);

  // For a tick in which its steps are no plans.
  Told Pause(const Encoding& encoding);

 private:
  const Event* EndSwing(const Encoding& encoding);
  bool HasStrayed(const Encoding& encoding, const Foot& foot) const;
  void Begin(const Encoding& encoding);
  void Send(const Encoding& encoding, const StepPlan& plan);

  StepRecord sent_;
  bool swinging_ = false;
  float progress_ = 0;
  SwingGround ground_;  // Before it was rounded.
  Stamp began_ = -1;
  Stamp last_began_ =
      -1;  // Of the step before, from which a newcomer learns where this one starts.
};

// Whether a follower that has `sent` would show the foot away from `now`.
bool HasMoved(const Foothold& sent, const Foothold& now, float most_m, float leg_m);

}  // namespace footfall::replication
