// The demo's own player. Its creatures go round the meadow's trail, each in its lane and at a pace
// that keeps changing, and its props flutter about for them to look at.
#pragma once

#include <memory>
#include <span>

#include "client/sdk/player.h"
#include "client/sdk/watched_frame.h"

namespace footfall {

struct RigVariant {
  std::shared_ptr<const Rig> rig;
  float scale = 1;
};

// The command that spawns one creature for each entry, with ids from 1.
PlayerCommand SpawnWanderers(std::span<const RigVariant> cast);

// The command that steers those `count` creatures on from where the scene has them.
PlayerCommand SteerWanderers(const WatchedScene& scene, size_t count);

}  // namespace footfall
