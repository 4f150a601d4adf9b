#include "client/sdk/playback.h"

#include <thread>

#include "client/sdk/watcher.h"
#include "tests/server/hosted_world.h"

namespace footfall {
namespace {

constexpr double kDrawS = 1.0 / 60;

TEST_F(SharedWorlds, StepIsReleasedWhenShown) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 1);
  WatchStream stream = Watch();
  Playback playback(0.1);
  playback.Add(stream.Receive().value());
  const std::vector<WatchedFrame> frames = Walk(player, ids, 5 * kRateHz, stream);

  std::vector<double> released;
  size_t arrived = 0;
  WatchedScene before = playback.Advance(0);
  for (int draw = 1; draw < 6 * 60; ++draw) {
    // Frames are up to 40 ms late.
    while (arrived < frames.size() &&
           (arrived + 1.0) / kRateHz + 0.01 * (arrived * 7 % 5) <= draw * kDrawS) {
      playback.Add(frames[arrived++]);
    }
    const WatchedScene scene = playback.Advance(kDrawS);
    if (draw > 60 && draw < 290) {
      ASSERT_NEAR(frames[0].time_s + draw * kDrawS - scene.time_s, 0.17, 0.05);
      const double moved_m =
          scene.poses[0].root.position_m.z() - before.poses[0].root.position_m.z();
      ASSERT_NEAR(moved_m, kDrawS, 0.2 * kDrawS) << "it stutters at " << scene.time_s;
    }
    for (const Event& event : scene.events) {
      if (event.type != EventType::kPlant) continue;
      released.push_back(event.time_s);
      EXPECT_GT(event.time_s, before.time_s);
      EXPECT_LE(event.time_s, scene.time_s);
    }
    before = scene;
  }

  std::vector<double> planted;
  for (const auto& [time_s, creature, leg, type] : MarksOf(frames)) {
    if (type == static_cast<int>(EventType::kPlant)) planted.push_back(time_s);
  }
  EXPECT_GT(planted.size(), 10);
  EXPECT_EQ(released, planted);
}

TEST_F(SharedWorlds, BadInterestEndsAWatcher) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 1);
  Watcher watcher = Watcher::Join(client_, "w").value();
  watcher.SetInterest({.max_rate_hz = -1});
  while (watcher.status().ok()) std::this_thread::yield();
  EXPECT_THAT(watcher.status(), IsInvalid("max_rate_hz"));
  EXPECT_EQ(IdsIn(watcher.Advance(0)), ids);
}

WatchedScene OneCreatureAt(double time_s, double z_m, bool cut = false) {
  return {.time_s = time_s,
          .poses = {{.id = 1,
                     .rig = std::make_shared<Rig>(),
                     .root = {.position_m = {0, 0, z_m}},
                     .cut = cut}}};
}

TEST(Playback, CutIsNotBlendedAndIsReportedOnce) {
  Playback playback(0.1);
  playback.Add(OneCreatureAt(1, 0));
  playback.Add(OneCreatureAt(1.1, 50, true));
  playback.Add(OneCreatureAt(1.2, 50));
  int cuts = 0;
  for (int i = 0; i < 30; ++i) {
    const Pose pose = playback.Advance(kDrawS).poses.at(0);
    cuts += pose.cut ? 1 : 0;
    EXPECT_EQ(pose.root.position_m.z(), cuts == 0 ? 0 : 50);
  }
  EXPECT_EQ(cuts, 1);
}

TEST(Playback, RestartFollowsTheNewClockAndKeepsWaitingEvents) {
  Playback playback(0.1);
  WatchedScene unshown = OneCreatureAt(9, 50);
  unshown.events.push_back({.time_s = 9});
  playback.Add(unshown);
  playback.Restart();
  playback.Add(OneCreatureAt(7, 40));
  const WatchedScene scene = playback.Advance(kDrawS);
  EXPECT_EQ(scene.time_s, 7);
  EXPECT_EQ(scene.poses.at(0).root.position_m.z(), 40);
  EXPECT_EQ(scene.events.size(), 1);
}

TEST(Playback, NeglectedBufferJumpsAheadAndKeepsItsEvents) {
  Playback playback(0.1);
  for (int i = 0; i <= 1000; ++i) {
    WatchedScene frame = OneCreatureAt(i / 10.0, i);
    frame.events.push_back({.time_s = frame.time_s - 0.05});
    playback.Add(frame);
  }
  const WatchedScene scene = playback.Advance(kDrawS);
  EXPECT_NEAR(scene.poses.at(0).root.position_m.z(), 999, 1e-3);
  EXPECT_EQ(scene.events.size(), 1000);
}

}  // namespace
}  // namespace footfall
