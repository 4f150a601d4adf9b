// Gets the demo's creatures back to where they belong, whatever has pushed them.
#pragma once

#include <map>
#include <span>

#include "client/sdk/player.h"
#include "client/sdk/watched_frame.h"

namespace footfall {

// Level, and of unit length.
Vec3 Towards(const Point& from_m, const Point& to_m);

// Walks to the mark, and there turns to face as it does.
Intent ReturnTo(const Root& mark, const Point& position_m, float speed_mps);

// Where each creature was spawned. The demo finds no paths, so a creature is spawned there again if
// it has long been steered and has got nowhere, has fallen off the world, or has left its perch.
class Marks {
 public:
  // Walking back would not put the feet of the `perched` creature where they were.
  Marks(std::span<const Spawn> spawns, CreatureId perched);

  bool Has(CreatureId id) const { return marks_.contains(id); }
  const Root& Of(CreatureId id) const { return marks_.at(id).spawn.root; }

  // Reads the command's intents, and adds to its despawns and spawns.
  void RecallStuck(const WatchedScene& scene, PlayerCommand& command);

 private:
  struct Mark {
    // Takes note of how the creature is getting on.
    bool NeedsRecall(const Point& at_m, bool is_steered, double time_s);

    Spawn spawn;
    bool is_perch = false;
    bool has_left_perch = false;
    Point seen_at_m = Point::Zero();  // When it last made headway, or wanted none.
    double seen_s = 0;
    double recalled_s = 0;
  };

  std::map<CreatureId, Mark> marks_;
};

}  // namespace footfall
