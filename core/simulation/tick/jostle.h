// The stage between a tick's inputs and Decide in which steered bodies are pushed along, and push
// each other. It runs on one thread, in the order of their ids.
#pragma once

#include <vector>

#include "core/physics/contacts.h"
#include "core/physics/neighbours.h"
#include "core/simulation/platforms.h"
#include "core/simulation/roster.h"

namespace footfall {

// It keeps nothing from one tick to the next but memory.
class Jostle {
 public:
  // Leaves each steered body with its velocity, and its level path through the tick.
  void Run(const Roster& roster, const Platforms& platforms, double dt_s);

 private:
  // What the mover of the same index stands for.
  struct Party {
    Creature* creature;
    Barrier* barrier = nullptr;  // One that the creature knows.
    float stride_m = 0;          // How far any part of it may get in this step.
  };

  int Add(const Party& party, const Mover& mover);
  void AddSteered(Creature& creature, float tick_s, float step_s);
  void AddPlaced(Creature& creature, const Platforms& platforms, float tick_s, float step_s,
                 int step);
  bool Meet(int first, int second);
  void HandBack(float step_s);
  void Report(const Encounter& encounter);

  std::vector<Party> parties_;
  std::vector<Mover> movers_;
  std::vector<Encounter> encounters_;
  Neighbours neighbours_;
  Eigen::AlignedBox3d steered_bounds_;
};

}  // namespace footfall
