// How a game answers a probe from its own collision world.
#pragma once

#include "absl/functional/function_ref.h"
#include "core/world/probe.h"

namespace footfall {

// Sweeps the probe's sphere. It need not fill in the sample's `creature` and `probe`.
using CastProbe = absl::FunctionRef<Sample(const Probe&)>;

inline Sample AnswerOf(const Probe& probe, CastProbe cast) {
  Sample sample = cast(probe);
  sample.creature = probe.creature;
  sample.probe = probe.id;
  return sample;
}

}  // namespace footfall
