// The game's side of one scenario: it writes the creature's inputs, and watches its outputs.
#pragma once

#include <map>
#include <memory>
#include <random>

#include "core/world/outputs.h"
#include "tests/scenario/scenario.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

class Actor {
 public:
  Actor(const Scenario& scenario, std::shared_ptr<const Rig> rig);

  // Adds this creature's part of the tick that ends at `time`.
  void Write(Seconds time, TickInputs& tick);
  void Read(const TickInputs& tick, const TickOutputs& outputs);

  Trace TakeTrace() { return std::move(trace_); }

 private:
  void MoveStage(Seconds time, TickInputs& tick);
  Root RootAt(Seconds time);
  Root AsSent(Root root) const;
  Sample AsSent(Sample sample) const;
  void PushSamples(TickInputs& tick) const;
  void Answer(Probe probe, Frame& frame);

  double Chance() { return std::uniform_real_distribution<double>()(bits_); }

  Scenario scenario_;
  Route route_;
  Trace trace_;
  Placement stage_to_world_ = Placement::Identity();
  double root_height_m_ = 0;
  bool present_ = false;
  int ticks_ = 0;
  std::multimap<int, Sample> samples_by_tick_;
  std::mt19937_64 bits_;
};

}  // namespace footfall::scenario
