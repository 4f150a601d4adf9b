// What a follower shows over a bad network.
#include "core/prediction/predictor.h"
#include "tests/core/replication/stories.h"
#include "tests/core/replication/viewing.h"

namespace footfall::scenario {
namespace {

NetworkFaults Seeded(uint64_t seed, Seconds until = kForever) {
  NetworkFaults faults = kBadNetwork;
  faults.seed = seed;
  faults.until = until;
  return faults;
}

TEST(Replication, LostPacketsHeal) {
  for (const Creature& plain : {Biped(kHumanLegs), Quadruped()}) {
    const Creature creature = Lively(plain);
    for (const Scenario& scenario :
         {Winding(creature), OnStairs(creature), OnATurntable(creature)}) {
      const Recording recording = PlayTogether({scenario}, 12s);
      for (uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(testing::Message() << creature.name << ", seed " << seed);
        const Seconds last_loss = 3s + 0.7s * seed;
        const Viewing viewing = View(recording, {.faults = Seeded(seed, last_loss)});
        ExpectNoPop(viewing);
        ExpectMatches(ErrorsOf(viewing, last_loss + 0.5s));
      }
    }
  }
}

TEST(Replication, EveryStepArrivesOnce) {
  const Creature dog = Lively(Quadruped());
  const Recording recording =
      PlayTogether({Winding(dog).As(1), OnStairs(dog).As(2), OnATurntable(Lively(Spider())).As(3),
                    Jumping(Lively(Biped(kHumanLegs))).As(4)},
                   12s);
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    ExpectSameEvents(View(recording, {.faults = Seeded(seed)}), 1s, 10.5s);
  }
}

TEST(Replication, LateJoinerNeedsNoReliableChannel) {
  const Creature dog = Lively(Quadruped());
  const Scenario standing =
      Following(dog, {{1s, 1}}).On(Slope(10_deg)).Styled({.height = 0.8f}, 1s).As(1);
  const Recording recording = PlayTogether({standing, OnATurntable(dog).As(2)}, 10s);
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    NetworkFaults faults = Seeded(seed, 6s);
    faults.lost_share = 0.5;
    const Viewing viewing = View(recording, {.faults = faults, .joins = 5s});
    EXPECT_EQ(ShownAt(viewing, 6.5s).poses.size(), 2);
    ExpectMatches(ErrorsOf(viewing, 7s));
  }
}

TEST(Replication, CreatureComesIntoViewAndLeavesUnderLoss) {
  const Creature dog = Lively(Quadruped());
  // The first passes through the region twice, and the second has its id taken by another body.
  const Recording recording =
      PlayTogether({Turning(dog, 1.5, 0.75).As(1), Standing(dog).As(2).Between(0s, 3s),
                    Standing(Lively(Spider())).As(2).Between(3s, 6s)},
                   16s);
  const Interest interest = {.region = {{{4, 0, 0}, 2.5}}, .creatures = {2}, .max_rate_hz = 30};
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const Viewing viewing = View(recording, {.faults = Seeded(seed), .options = {interest}});
    for (const Seconds time : {1.5s, 9.5s}) EXPECT_EQ(ShownAt(viewing, time).Find(1), nullptr);
    for (const Seconds time : {5.0s, 13.5s}) EXPECT_NE(ShownAt(viewing, time).Find(1), nullptr);
    EXPECT_EQ(ShownAt(viewing, 2s).Find(2)->rig->soles.size(), 4);
    EXPECT_EQ(ShownAt(viewing, 4.5s).Find(2)->rig->soles.size(), 8);
    EXPECT_EQ(ShownAt(viewing, 7s).Find(2), nullptr);
  }
}

TEST(Replication, FollowerWaitsOutALongOutage) {
  const auto cut = [](Seconds now, std::string& packet, Follower&) {
    if (now > 3s && now < 9s) packet.clear();
  };
  const Viewing viewing =
      View(PlayTogether({Turning(Lively(Quadruped()), 1.5, 0.2)}, 14s), {.on_packet = cut});
  EXPECT_LT(viewing.shown[8 * 60].time_s, 3.6);
  ExpectMatches(ErrorsOf(viewing, 10s));
}

TEST(Replication, PredictionStateRidesThePackets) {
  const Creature dog = Lively(Quadruped());
  std::map<double, CreatureState> sent;
  const auto send = [&](const World& world, Replicator& replicator) {
    if (world.tick() % 6 != 0) return;
    const Probe probe = {1, world.tick(), {0.1, 0.2, 0.3}, -Vec3::UnitY(), 1.5f, 0.02f};
    EXPECT_EQ(
        replicator.SendState(sent[world.time_s()] = {1, world.time_s(), world.Save({1}), {probe}}),
        absl::OkStatus());
  };
  const Viewing viewing =
      View(PlayTogether({Winding(dog)}, 10s), {.faults = kBadNetwork, .on_tick = send});

  Predictor predictor;
  predictor.Register({dog.Build()});
  std::vector<double> times_s;
  for (const TickResult& frame : viewing.shown) {
    for (const CreatureState& state : frame.states) {
      const CreatureState& truth = sent.at(state.time_s);
      EXPECT_GT(state.snapshot.size(), 3 * kMaxPacketBytes);
      EXPECT_EQ(state.snapshot, truth.snapshot);
      ASSERT_EQ(state.probes.size(), 1);
      EXPECT_EQ(state.probes[0].id, truth.probes[0].id);
      EXPECT_EQ(state.probes[0].origin_m, truth.probes[0].origin_m);
      EXPECT_LT(frame.time_s - state.time_s, 1);
      EXPECT_EQ(predictor.Correct(state), absl::OkStatus());
      times_s.push_back(state.time_s);
    }
  }
  EXPECT_GT(times_s.size(), 10);
  EXPECT_EQ(std::ranges::adjacent_find(times_s, std::greater_equal()), times_s.end());
  for (const Sent& packet : viewing.packets) EXPECT_LE(packet.bytes.size(), kMaxPacketBytes);
  ExpectSameEvents(viewing, 1s, 8s);
}

}  // namespace
}  // namespace footfall::scenario
