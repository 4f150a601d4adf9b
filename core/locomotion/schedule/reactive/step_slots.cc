#include "core/locomotion/schedule/reactive/step_slots.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <span>

namespace footfall {
namespace {

// A step may go ahead of a needier one that it delays by no more than this share of itself. So a
// foot joins its diagonal a little late, and does not sit out a round.
constexpr float kQueueJump = 0.35f;

// With both in the air, a side or an end of the body has nothing under it.
bool AreNeighbours(const ScaledBody& body, int leg, int other) {
  const LegMetrics a = body.leg(leg);
  const LegMetrics b = body.leg(other);
  return other == a.partner || (a.side == b.side && std::abs(a.rank - b.rank) == 1);
}

}  // namespace

int TurnsPerRound(const BodyMetrics& body) {
  const int most = body.steps.max_moving_feet;
  return std::max((static_cast<int>(body.legs.size()) + most - 1) / most, 2);
}

void StepSlots::Book(int leg, float from_s, float to_s) {
  if (to_s > 0) turns_[booked_++] = {leg, from_s, to_s};
}

float StepSlots::FirstOpening(int leg, float ready_s, float swing_s, bool desperate) const {
  const float claim_s = std::max((1 - kQueueJump) * swing_s, substep_s_);
  for (float start_s = ready_s;;) {
    int moving = 0;
    bool blocked = false;
    float next_s = std::numeric_limits<float>::infinity();
    for (const Turn& turn : std::span(turns_).first(booked_)) {
      if (turn.to_s <= start_s || turn.from_s >= start_s + claim_s) continue;
      ++moving;
      blocked |= turn.leg == leg || (!desperate && AreNeighbours(body_, leg, turn.leg));
      next_s = std::min(next_s, turn.to_s);
    }
    if (!blocked && moving < body_.steps().max_moving_feet) return start_s;
    start_s = next_s;
  }
}

}  // namespace footfall
