// The stage between a tick's inputs and Decide in which steered bodies are pushed along, and push
// each other. It runs on one thread, in the order of their ids.
#pragma once

#include <vector>

#include "core/physics/contacts.h"
#include "core/physics/neighbours.h"
#include "core/simulation/creature_store.h"
#include "core/simulation/platforms.h"

namespace footfall {

// It keeps nothing from one tick to the next but memory.
class BodySolver {
 public:
  // Leaves each steered body with its velocity, and its level path through the tick.
  void Run(const CreatureStore& store, const Platforms& platforms, double dt_s);

 private:
  // What the collider of the same index stands for.
  struct Participant {
    Creature* creature;
    Barrier* barrier = nullptr;  // One that the creature knows.
    float stride_m = 0;          // How far any part of it may get in this step.
  };

  int Add(const Participant& participant, const Collider& collider);
  void AddSteered(Creature& creature, float tick_s, float step_s);
  void AddPlaced(Creature& creature, const Platforms& platforms, float tick_s, float step_s,
                 int step);
  bool Meet(int first, int second);
  void HandBack(float step_s);
  void Report(const ContactPair& contact_pair);

  std::vector<Participant> participants_;
  std::vector<Collider> colliders_;
  std::vector<ContactPair> contact_pairs_;
  Neighbours neighbours_;
  Eigen::AlignedBox3d steered_bounds_;
};

}  // namespace footfall
