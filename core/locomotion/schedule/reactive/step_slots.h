// Whose turn it is to be off the ground, now and soon. Times are from the start of the substep.
#pragma once

#include <array>

#include "core/rig/scaled_body.h"

namespace footfall {

// How many steps it takes, one after another, for every foot to have had one.
int TurnsPerRound(const BodyMetrics& body);

class StepSlots {
 public:
  StepSlots(const ScaledBody& body, float substep_s) : body_(body), substep_s_(substep_s) {}

  // Each leg may be booked twice: for the step that it last began, and for its next.
  void Book(int leg, float from_s, float to_s);

  // The first time from `ready_s` at which a step keeps within the limit of moving feet and, unless
  // it is `desperate`, leaves the leg's neighbours standing.
  float FirstOpening(int leg, float ready_s, float swing_s, bool desperate) const;

 private:
  struct Turn {
    int leg;
    float from_s;
    float to_s;
  };

  const ScaledBody& body_;
  float substep_s_;
  std::array<Turn, size_t{2} * kMaxLegs> turns_{};
  size_t booked_ = 0;
};

}  // namespace footfall
