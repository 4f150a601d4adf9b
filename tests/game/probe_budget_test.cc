// A game that can afford only so many casts in a frame.
#include <algorithm>
#include <set>

#include "client/cli/scene/crowd.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

TEST_F(GameServers, ProbeBudgetIsKept) {
  constexpr int kWalkers = 8;
  constexpr CreatureId kIdlers = 60;  // Their checks alone are four probes a tick.
  constexpr uint32_t kCap = 4;
  constexpr int kSettledTick = 360;
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  TickStream stream = client_.Drive("w", {.want_joints = false}).value();
  Crowd crowd(rig_, kWalkers + kIdlers);
  const std::unique_ptr<Ground> ground = BuildGround(crowd.Terrain()).value();

  TickInputs inputs = {.max_probes = kCap};
  TickResult result;
  std::set<CreatureId> served;
  int plants = 0;
  int guesses = 0;
  for (int tick = 1; tick <= 2 * kSettledTick; ++tick) {
    crowd.NextTick(inputs);
    // The idlers have the lowest ids, so they are the first in line.
    std::erase_if(inputs.creatures, [](const CreatureInput& input) { return input.id <= kIdlers; });
    ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
    ASSERT_LE(result.probes.size(), kCap);
    inputs.samples.clear();
    for (const Probe& probe : result.probes) inputs.samples.push_back(ground->Cast(probe));
    if (tick <= kSettledTick) continue;

    for (const Probe& probe : result.probes) served.insert(probe.creature);
    for (const Event& event : result.events) {
      plants += event.type == EventType::kPlant ? 1 : 0;
      guesses += event.type == EventType::kPlant && event.guessed ? 1 : 0;
    }
  }
  EXPECT_GT(plants, 20 * kWalkers);
  EXPECT_EQ(guesses, 0) << "a landing foot waited behind a creature that stands";
  EXPECT_EQ(served.size(), kWalkers + kIdlers) << "a creature starved";
}

}  // namespace
}  // namespace footfall
