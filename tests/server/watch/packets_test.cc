#include "client/sdk/internal/followed_scene.h"
#include "client/sdk/watcher.h"
#include "tests/server/hosted_world.h"
#include "tests/server/nodding_clip.h"
#include "tests/support/followed.h"

namespace footfall {
namespace {

TEST_F(SharedWorlds, WatcherFollowsByPacketsWithTheRigsAndClipsThatItIsSent) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 4);
  const auto nod = client_.RegisterClip(*rig_, Nodding(*rig_)).value();
  const Interest interest = {.creatures = {ids[0], ids[2]}};
  WatchStream exact = Watch({.interest = interest, .packed_floats = true});
  WatchStream stream = Watch({.interest = interest, .packets = PacketOptions()});
  History history(10);
  FollowedScene followed({});
  JointMisses misses;
  std::vector<Event> events;
  size_t assets = 0;
  size_t bytes = 0;
  for (int tick = 0; tick < 6 * kRateHz; ++tick) {
    const WatchedFrame truth = exact.Receive().value();
    history.Add(std::make_shared<PosedTick>(PosedTick{truth.tick, truth.time_s, truth.poses}));
    const WatchedFrame frame = stream.Receive().value();
    EXPECT_TRUE(frame.poses.empty() && frame.events.empty());
    assets += frame.assets.size();
    bytes += frame.compact_bytes;
    ASSERT_THAT(followed.Add(frame), Succeeds());
    const WatchedScene scene = followed.Advance(1.0 / kRateHz);
    events.insert(events.end(), scene.events.begin(), scene.events.end());
    if (tick > kRateHz) {
      ASSERT_EQ(IdsIn(scene), interest.creatures);
      misses.Add(scene.poses, scene.time_s, history);
    }
    PlayerCommand command = Ahead(ids);
    if (tick == 3 * kRateHz)
      command.creatures[0].actions = {{.clip = nod, .mask = {{rig_->spec.head}}}};
    Apply(player, command);
  }
  EXPECT_LT(misses.p99_m(), 0.02);
  EXPECT_EQ(assets, 2);
  EXPECT_LT(bytes, 2 * 6 * kRateHz * 30);
  EXPECT_EQ(std::ranges::count(events, EventType::kMarker, &Event::type), 1);
  EXPECT_GT(std::ranges::count(events, EventType::kPlant, &Event::type), 40);
}

TEST_F(SharedWorlds, WatcherShowsAWorldThatStandsStillByPackets) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 3);
  Watcher watcher = Watcher::Join(client_, "w", {.packets = PacketOptions()}).value();
  for (int frame = 0; frame < 20; ++frame) watcher.Advance(1.0 / 60);
  EXPECT_EQ(IdsIn(watcher.Advance(1.0 / 60)), ids);
}

TEST_F(SharedWorlds, PacketWatcherIsToldOfTheEventsThatItsOutageCost) {
  Player player = Join();
  const std::vector<CreatureId> ids = SpawnRow(player, 2);
  WatchStream before = Watch({.packets = PacketOptions()});
  EXPECT_EQ(before.Receive().value().missed_events, 0);
  const EventCursor left = before.cursor().value();
  for (int tick = 0; tick < 2 * kRateHz; ++tick) Apply(player, Ahead(ids));

  WatchStream after = Watch({.resume = left, .packets = PacketOptions()});
  const uint64_t missed = after.Receive().value().missed_events;
  EXPECT_GT(missed, 10);
  EXPECT_EQ(missed, after.cursor().value().last_event - left.last_event);
  Apply(player, Ahead(ids));
  EXPECT_EQ(after.Receive().value().missed_events, 0);
}

TEST_F(SharedWorlds, BadPacketOptionsAreNamed) {
  EXPECT_THAT(WatchStream::Open(client_, "w", {.packets = {{.bytes_per_s = 5}}}).status(),
              IsInvalid("join.packets.bytes_per_s"));
  EXPECT_THAT(
      WatchStream::Open(client_, "w", {.packed_floats = true, .packets = PacketOptions()}).status(),
      IsInvalid("packets"));
}

}  // namespace
}  // namespace footfall
