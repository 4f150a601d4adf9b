// The yard's creatures, each on a loop: one climbs and drops, one leaps between rocks, one settles
// to sleep, one eats, one is knocked down, and a snake winds over a step.
#pragma once

#include <cstdint>
#include <memory>

#include "client/cli/demo/marks.h"
#include "client/sdk/player.h"
#include "client/sdk/watched_frame.h"

namespace footfall {

inline constexpr CreatureId kFirstInYard = 106;

// A scene is left out if it has no rig, or one that cannot play it.
struct YardCast {
  std::shared_ptr<const Rig> spider;
  std::shared_ptr<const Rig> quadruped;
  std::shared_ptr<const Rig> biped;
  std::shared_ptr<const Rig> snake;
};

void SpawnYard(const YardCast& cast, PlayerCommand& command);

class YardDirector {
 public:
  // Adds to the command. It repeats what is held, so a creature that is spawned again has it too.
  void Direct(const WatchedScene& scene, const Marks& marks, PlayerCommand& command);

 private:
  enum class Crawl : uint8_t { kOut, kHanging, kDropping, kBack };

  // Whether a loop of that length has passed `at_s` since the frame before.
  bool HasPassed(double at_s, double loop_s) const;

  void DirectCrawler(const Root& root, const Root& mark, CreatureInput& input);
  void DirectLeaper(const Root& root, CreatureInput& input) const;
  void DirectFaller(CreatureInput& input, PlayerCommand& command) const;

  double before_s_ = 0;
  double now_s_ = 0;
  Crawl crawl_ = Crawl::kOut;
  double stopped_s_ = 0;
};

}  // namespace footfall
