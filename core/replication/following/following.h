// What each part of a replica is handed in one frame.
#pragma once

#include "core/local/asset_registry.h"
#include "core/replication/following/inbox.h"
#include "core/simulation/creature.h"

namespace footfall::replication {

struct Following {
  Plans& plans() const { return creature.given_plans.Edit(); }
  double start_s() const { return now_s - dt_s; }
  float Since(double time_s) const { return static_cast<float>(now_s - time_s); }

  // As a game's input would be. One that fails its check changes nothing.
  absl::Status Apply(const CreatureInput& input) const;

  Creature& creature;
  const Platforms& platforms;
  const AssetRegistry& assets;
  double now_s;  // At the end of the frame.
  float dt_s;
  float unit_m;
  bool lacks_packets;  // Some may be missing that tell of this time.
};

// Changes only its velocity, so that it cannot jump.
template <typename T>
void SteerTowards(const Spring<T>& truth, Spring<T>& spring) {
  constexpr float kPullPerS = 15;
  spring.velocity = truth.velocity + kPullPerS * (truth.value - spring.value);
}

// Of a foothold in the world. One that is not has come before the teleport that it follows, or
// after the next.
bool IsInReach(const Foothold& hold, const Following& following);

}  // namespace footfall::replication
