#include <malloc.h>

#include <numeric>

#include "client/cli/scene/crowd.h"
#include "tests/server/hosted_world.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

TEST_F(SharedWorlds, WatchersSeeTheSamePoses) {
  std::vector<Player> players;
  std::vector<CreatureId> ids;
  ids.reserve(8);
  for (int i = 0; i < 8; ++i) {
    ids.push_back(Apply(players.emplace_back(Join()), {.spawns = {At(2 * i)}}).spawned.at(0));
  }
  WatchStream exact = Watch({.packed_floats = true});
  ASSERT_THAT(exact.Receive(), Succeeds());

  std::vector<WatchStream> watchers;
  WatchedFrame truth;
  for (int tick = 0; tick < 80; ++tick) {
    for (int i = 0; i < 8; ++i) Tell(players[i], Ahead({ids[i]}, 0.6f + 0.2f * i));
    Step();
    truth = exact.Receive().value();
    if (watchers.size() < 50) watchers.push_back(Watch());  // So each meets other keys first.
    const WatchedFrame first = watchers.front().Receive().value();
    ASSERT_EQ(IdsIn(first), ids);
    for (size_t i = 1; i < watchers.size(); ++i) {
      const WatchedFrame frame = watchers[i].Receive().value();
      ASSERT_EQ(frame.tick, tick_);
      ASSERT_TRUE(SamePoses(frame, first)) << "watcher " << i << " at tick " << tick_;
    }
    for (int i = 0; i < 8; ++i) {
      const Pose& pose = first.poses[i];
      ASSERT_LT((pose.root.position_m - truth.poses[i].root.position_m).norm(), 0.001);
      for (int joint = 0; joint < rig_->skeleton.size(); ++joint) {
        ASSERT_LT(pose.rotation(joint).angularDistance(truth.poses[i].rotation(joint)), Radians(1));
      }
    }
  }
  for (const Pose& pose : truth.poses) EXPECT_GT(pose.root.position_m.z(), 1);
}

TEST_F(SharedWorlds, LateJoinerStartsMidStride) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 3);
  WatchStream early = Watch();
  ASSERT_THAT(early.Receive(), Succeeds());
  const std::vector<WatchedFrame> before = Walk(player, ids, 47, early);
  ASSERT_THAT(MarksOf(before), testing::Not(IsEmpty()));

  WatchStream late = Watch();
  const WatchedFrame first = late.Receive().value();
  EXPECT_EQ(first.tick, tick_);
  EXPECT_EQ(first.entered, ids);
  EXPECT_TRUE(SamePoses(first, before.back()));
  EXPECT_EQ(first.poses.at(0).rig->id, rig_->id);
  EXPECT_EQ(std::get<Heightfield>(first.ground->at(0)).heights_m, hills_.heights_m);
  EXPECT_THAT(first.events, IsEmpty());

  for (int i = 0; i < 45; ++i) {
    const std::vector<WatchedFrame> expected = Walk(player, ids, 1, early);
    const WatchedFrame frame = late.Receive().value();
    ASSERT_EQ(frame.tick, tick_);
    ASSERT_EQ(frame.missed_events, 0);
    ASSERT_EQ(MarksOf({frame}), MarksOf(expected));
  }
}

TEST_F(SharedWorlds, StalledWatcherGetsTheNewestFrame) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 16);
  WatchStream healthy = Watch();
  ASSERT_THAT(healthy.Receive(), Succeeds());
  WatchStream brief = Watch({.window = 1});
  WatchStream lasting = Watch({.packed_floats = true, .window = 1});
  const auto wake = [](WatchStream& stream) {
    EXPECT_EQ(stream.Receive().value().tick, 1);  // It was under way when the stall began.
    return stream.Receive().value();
  };

  const std::vector<WatchedFrame> frames = Walk(player, ids, 40, healthy);
  const WatchedFrame after_brief = wake(brief);
  EXPECT_TRUE(SamePoses(after_brief, frames.back()));
  EXPECT_EQ(after_brief.dropped_frames, 39);
  EXPECT_EQ(after_brief.missed_events, 0);
  EXPECT_EQ(MarksOf({after_brief}), MarksOf(frames));

  size_t events = MarksOf(frames).size();
  const auto keep_walking = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      const WatchedFrame frame = Walk(player, ids, 1, healthy).at(0);
      ASSERT_EQ(frame.tick, tick_);
      events += frame.events.size();
    }
  };
  keep_walking(200);
  ASSERT_GT(events, kKeptEvents);
  const size_t heap_bytes = mallinfo2().uordblks;
  keep_walking(400);  // As a backlog, these would take over 5 MB.
  EXPECT_LT(mallinfo2().uordblks, heap_bytes + 1'000'000);

  const WatchedFrame after_lasting = wake(lasting);
  EXPECT_EQ(after_lasting.tick, tick_);
  EXPECT_GT(after_lasting.missed_events, 0);
  EXPECT_EQ(after_lasting.missed_events + after_lasting.events.size(), events);
}

TEST_F(SharedWorlds, InterestFiltersFrames) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 4);
  const CreatureId walker = ids[0];
  const Point on_the_way_m = At(0, 3).root.position_m;
  WatchStream everything = Watch();
  WatchStream by_region = Watch({.interest = {.region = Region{on_the_way_m, 1.5}}});
  WatchStream by_creature = Watch({.interest = {.creatures = {ids[3], ids[1]}}});
  WatchStream by_rate = Watch({.interest = {.max_rate_hz = 10}});
  WatchStream following = Watch({.interest = {.region = Region{.radius_m = 3, .around = walker}}});
  EXPECT_EQ(everything.Receive().value().entered, ids);
  EXPECT_THAT(by_region.Receive().value().poses, IsEmpty());
  EXPECT_THAT(by_creature.Receive().value().entered, ElementsAre(ids[1], ids[3]));
  EXPECT_EQ(by_rate.Receive().value().entered, ids);
  EXPECT_THAT(following.Receive().value().entered, ElementsAre(walker, ids[1]));

  std::vector<WatchedFrame> all;
  std::vector<WatchedFrame> slow;
  std::vector<double> entered_at_m;
  std::vector<double> left_at_m;
  WatchedFrame followed;
  while (tick_ < 210) {
    all.push_back(Walk(player, {walker}, 1, everything).at(0));
    const double distance_m = (all.back().poses[0].root.position_m - on_the_way_m).norm();
    const WatchedFrame near = by_region.Receive().value();
    if (!near.entered.empty()) entered_at_m.push_back(distance_m);
    if (!near.left.empty()) left_at_m.push_back(distance_m);
    ASSERT_EQ(near.poses.size(), entered_at_m.size() - left_at_m.size());

    const WatchedFrame chosen = by_creature.Receive().value();
    ASSERT_THAT(IdsIn(chosen), ElementsAre(ids[1], ids[3]));
    for (const Event& event : chosen.events) ASSERT_NE(event.creature, walker);
    followed = following.Receive().value();
    if (tick_ % 3 != 0) continue;
    slow.push_back(by_rate.Receive().value());
    ASSERT_EQ(slow.back().tick, tick_);
    ASSERT_EQ(slow.back().dropped_frames, 0);
  }
  EXPECT_THAT(entered_at_m, ElementsAre(testing::DoubleNear(1.47, 0.035)));
  EXPECT_THAT(left_at_m, ElementsAre(testing::DoubleNear(1.68, 0.035)));
  EXPECT_EQ(MarksOf(slow), MarksOf(all));
  EXPECT_THAT(IdsIn(followed), ElementsAre(walker));

  by_creature.SetInterest({.creatures = {walker, ids[1]}});
  const WatchedFrame changed = by_creature.Receive().value();
  EXPECT_EQ(changed.tick, tick_);
  EXPECT_THAT(changed.entered, ElementsAre(walker));
  EXPECT_THAT(changed.left, ElementsAre(ids[3]));
}

TEST_F(SharedWorlds, OverlaysComeOnlyWhenChosen) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 1);
  WatchStream watcher = Watch();
  EXPECT_THAT(watcher.Receive().value().overlays, IsEmpty());

  watcher.SetInterest({.overlays = {.footholds = true}});
  const Overlay feet = watcher.Receive().value().overlays.at(0);
  EXPECT_THAT(feet.inspection.feet, SizeIs(4));
  EXPECT_EQ(feet.planted_legs, 0);

  watcher.SetInterest({.overlays = {.probes = true, .gaze = true, .contacts = true}});
  ASSERT_THAT(watcher.Receive(), Succeeds());
  size_t probes = 0;
  for (const WatchedFrame& frame : Walk(player, ids, 30, watcher)) {
    const Overlay& overlay = frame.overlays.at(0);
    probes += overlay.probes.size();
    EXPECT_EQ(overlay.planted_legs, frame.poses[0].planted_legs);
    EXPECT_GT(overlay.inspection.eye_m.y(), frame.poses[0].root.position_m.y() + 0.1);
    EXPECT_THAT(overlay.inspection.feet, IsEmpty());
  }
  EXPECT_GT(probes, 0);
}

TEST_F(SharedWorlds, NewGroundReachesWatchersInChunks) {
  WatchStream watcher = Watch();
  ASSERT_THAT(watcher.Receive().value().ground, testing::Pointee(SizeIs(1)));
  Heightfield wide{.cell_m = 1, .columns = 1200, .rows = 1200};
  wide.heights_m.resize(size_t{1200} * 1200);  // 5.8 MB
  std::iota(wide.heights_m.begin(), wide.heights_m.begin() + 1000, 0.0f);
  const GroundPart parts[] = {wide, hills_};

  ASSERT_THAT(client_.UploadGround("w", parts), Succeeds());
  const auto ground = watcher.Receive().value().ground;
  ASSERT_THAT(*ground, SizeIs(2));
  EXPECT_TRUE(std::get<Heightfield>(ground->front()).heights_m == wide.heights_m);

  ASSERT_THAT(client_.UploadGround("w", {}), Succeeds());
  EXPECT_THAT(*watcher.Receive().value().ground, IsEmpty());
}

class DrivenWorlds : public SharedWorlds {
 protected:
  TickStream CreateAndDrive() {
    EXPECT_THAT(client_.CreateWorld("d"), Succeeds());
    return client_.Drive("d").value();
  }

  void Drive(const TickInputs& inputs) { ASSERT_THAT(driver_.Tick(inputs, result_), Succeeds()); }

  TickStream driver_ = CreateAndDrive();
  TickResult result_;
};

TEST_F(DrivenWorlds, WatcherSeesWhatTheDriverGets) {
  Drive({.platforms = {{.id = 7, .position_m = {100, 0, 0}}},
         .spawns = {{.id = 1, .rig = rig_, .root = {.platform = 7}}, {.id = 2, .rig = rig_}},
         .stimuli = {{.id = 9, .position_m = {1, 2, 3}}}});
  const WatchOptions by_the_platform{.interest = {.region = Region{{100, 0, 0}, 5}},
                                     .packed_floats = true};
  const WatchedFrame frame = WatchStream::Open(client_, "d", by_the_platform)->Receive().value();
  ASSERT_THAT(IdsIn(frame), ElementsAre(1));
  EXPECT_EQ(frame.poses[0].joints, result_.poses[0].joints);
  EXPECT_EQ(frame.platforms.at(0).position_m, Point(100, 0, 0));
  EXPECT_EQ(frame.stimuli.at(0).position_m, Point(1, 2, 3));
}

TEST_F(DrivenWorlds, TeleportInASkippedTickIsStillACut) {
  Drive({.spawns = {At(0, 0, 1), At(2, 0, 2), At(4, 0, 3)}});
  WatchStream watcher = WatchStream::Open(client_, "d", {.window = 1}).value();
  Drive({.despawns = {3}, .creatures = {{.id = 2, .root = At(30).root, .teleport = true}}});
  Drive({});
  ASSERT_THAT(watcher.Receive(), Succeeds());
  const WatchedFrame frame = watcher.Receive().value();
  EXPECT_FALSE(frame.poses.at(0).cut);
  EXPECT_TRUE(frame.poses.at(1).cut);
  EXPECT_THAT(frame.left, ElementsAre(3));
}

TEST_F(DrivenWorlds, LargeFrameComesInPieces) {
  TickInputs inputs;
  Crowd(rig_, 6000).NextTick(inputs);
  Drive(inputs);
  const WatchedFrame exact =
      WatchStream::Open(client_, "d", {.packed_floats = true})->Receive().value();
  EXPECT_GT(exact.bytes, 4 << 20);
  ASSERT_EQ(exact.poses.size(), 6000);
  EXPECT_EQ(exact.poses.back().joints, result_.poses.back().joints);

  const OverlayChoice all = {true, true, true, true};
  const WatchedFrame compact =
      WatchStream::Open(client_, "d", {.interest = {.overlays = all}})->Receive().value();
  EXPECT_GT(compact.bytes, 3 << 20);
  EXPECT_EQ(IdsIn(compact), IdsIn(exact));
  EXPECT_EQ(compact.overlays.size(), 6000);
}

}  // namespace
}  // namespace footfall
