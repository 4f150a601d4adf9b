// The stimuli that a world keeps, and the index through which creatures find them.
#include <gmock/gmock.h>

#include <random>
#include <set>
#include <string>

#include "core/gaze/sights.h"
#include "core/world/world.h"

namespace footfall {
namespace {

std::vector<uint64_t> LiveIds(const World& world) {
  std::vector<uint64_t> ids;
  for (const Stimulus& stimulus : world.stimuli()) ids.push_back(stimulus.id);
  return ids;
}

std::string StepWith(World& world, std::vector<Stimulus> stimuli) {
  TickOutputs outputs;
  return std::string(world.Step({.dt_s = 1, .stimuli = std::move(stimuli)}, outputs).message());
}

std::set<uint64_t> Offered(const std::vector<Stimulus>& stimuli, const Sights::Search& search) {
  Sights sights;
  sights.Begin(stimuli, 0);
  sights.ExpectRange(search.range_m);
  sights.Index();
  std::set<uint64_t> offered;
  sights.Offer(search, [&](const Sighting& thing) { return !offered.insert(thing.id).second; });
  return offered;
}

TEST(Stimuli, LastForTheirLifetimeOrUntilReplaced) {
  World world;
  ASSERT_EQ(
      StepWith(world, {{.id = 3, .lifetime_s = 2.5f}, {.id = 2}, {.id = 1, .lifetime_s = 100}}),
      "");
  EXPECT_THAT(LiveIds(world), testing::ElementsAre(1, 2, 3));
  ASSERT_EQ(StepWith(world, {{.id = 1, .kind = 5, .lifetime_s = 9}, {.id = 1, .kind = 6}}), "");
  ASSERT_THAT(LiveIds(world), testing::ElementsAre(1, 3));
  EXPECT_EQ(world.stimuli()[0].kind, 6);
  EXPECT_EQ(world.stimuli()[1].lifetime_s, 1.5f);

  World restored;
  ASSERT_TRUE(restored.Restore(world.Save(), {}).ok());
  ASSERT_EQ(StepWith(restored, {}), "");
  EXPECT_THAT(LiveIds(restored), testing::ElementsAre(3));
  ASSERT_EQ(StepWith(restored, {}), "");
  EXPECT_THAT(LiveIds(restored), testing::IsEmpty());
}

TEST(Stimuli, LimitCountsThoseStillAlive) {
  World world;
  std::vector<Stimulus> full;
  for (uint64_t id = 0; id < kMaxStimuli; ++id) full.push_back({.id = id, .lifetime_s = 1.5f});
  ASSERT_EQ(StepWith(world, full), "");
  EXPECT_EQ(StepWith(world, full), "");
  EXPECT_THAT(StepWith(world, {{.id = kMaxStimuli}}),
              testing::HasSubstr("4097 entries, but the limit is 4096"));
  EXPECT_THAT(StepWith(world, {{.id = 1, .lifetime_s = -1}}),
              testing::HasSubstr("stimuli[0].lifetime_s"));
  EXPECT_EQ(world.stimuli().size(), kMaxStimuli);
  ASSERT_EQ(StepWith(world, {}), "");
  EXPECT_EQ(StepWith(world, {{.id = kMaxStimuli}}), "");
}

TEST(Sights, OffersAllInRangeAtAnySizeAndPlace) {
  std::mt19937 bits(1);
  const auto around = [&](double size) {
    std::uniform_real_distribution<double> part(-size, size);
    return Point{part(bits), part(bits), part(bits)};
  };
  for (float range_m = 0.002f; range_m < 1e6f; range_m *= 1.7f) {
    const Point eye_m = around(range_m < 100 ? 1e9 : 1);
    std::vector<Stimulus> stimuli;
    for (uint64_t id = 0; id < 60; ++id) {
      stimuli.push_back({id, id % 2 == 0 ? Point(eye_m + around(range_m)) : around(1e9)});
    }
    const std::set<uint64_t> offered = Offered(stimuli, {eye_m, range_m, false, bits()});
    for (const Stimulus& stimulus : stimuli) {
      if ((stimulus.position_m - eye_m).norm() > range_m) continue;
      EXPECT_TRUE(offered.contains(stimulus.id)) << "at a range of " << range_m;
    }
  }
}

TEST(Sights, DenseCrowdGivesABoundedSample) {
  std::vector<Stimulus> heap;
  for (uint64_t id = 0; id < 4000; ++id) heap.push_back({id, {1, 1, 1}});
  const std::set<uint64_t> first = Offered(heap, {Point::Zero(), 15, false, 1});
  EXPECT_EQ(first.size(), 32);
  EXPECT_NE(first, Offered(heap, {Point::Zero(), 15, false, 1000}));
}

}  // namespace
}  // namespace footfall
