// A damped spring that may overshoot, stepped by its exact solution so that the tick rate does not
// show. Time is its phase: seconds times its undamped frequency in radians.
#pragma once

#include "core/math/lane_geometry.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// With A = [0, 1; -1, -2 damping], a step is exp(A phase), which is `keep` + `mix` A.
class Oscillator {
 public:
  // Lanes have no exponential, so this takes the series of a small part of the step and squares
  // it. It is within 1e-4 for a phase of up to 3, and a step past the longest decays as that does.
  HWY_INLINE Oscillator(Float phase, float damping) : friction_(2 * damping) {
    constexpr int kSquarings = 5;
    constexpr float kLongestPhase = 40;
    const Float part = Min(phase, kLongestPhase) * (1.0f / (1 << kSquarings));
    for (const float inverse_order : {1.0f / 4, 1.0f / 3, 1.0f / 2, 1.0f}) {
      const Float term = part * inverse_order;
      const Float keep = 1 - mix_ * term;
      mix_ = (keep_ - mix_ * friction_) * term;
      keep_ = keep;
    }
    for (int i = 0; i < kSquarings; ++i) {
      const Float keep = keep_ * keep_ - mix_ * mix_;
      mix_ = mix_ * (keep_ + keep_ - mix_ * friction_);
      keep_ = keep;
    }
  }

  // Both are measured from a goal that moves steadily through the step.
  template <typename T>
  HWY_INLINE void Step(T& offset, T& velocity) const {
    const T pull = offset + velocity * friction_;
    offset = offset * keep_ + velocity * mix_;
    velocity = velocity * keep_ - pull * mix_;
  }

 private:
  Float friction_;
  Float keep_ = 1;
  Float mix_ = 0;
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
