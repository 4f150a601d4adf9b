// The demo's creatures that stay inside the trail, each to show one thing: two that hold eye
// contact and glance at props, one with each foot on a stump of its own, one that trails a hand
// along a wall, and one that falls off a pier. Each goes back to its place after a shove.
#pragma once

#include <memory>

#include "client/cli/demo/marks.h"
#include "client/sdk/player.h"
#include "client/sdk/watched_frame.h"
#include "core/terrain/ground.h"

namespace footfall {

inline constexpr CreatureId kClimber = 103;  // The one on the stumps.

// A scene that has no rig is left out.
struct SceneCast {
  std::shared_ptr<const Rig> quadruped;
  std::shared_ptr<const Rig> biped;
  std::shared_ptr<const Rig> diver;
};

// The stumps, which stand where the quadruped has its soles, the wall and the pier.
TriangleMesh Scenery(const SceneCast& cast);

// These add to the command. Ids are from 101, for creatures and for props.
void SpawnScenes(const SceneCast& cast, PlayerCommand& command);
void DirectScenes(const WatchedScene& scene, const Marks& marks, PlayerCommand& command);

}  // namespace footfall
