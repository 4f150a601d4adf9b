// What a viewer is sent within its rate.
#include "tests/core/replication/stories.h"
#include "tests/core/replication/viewing.h"
#include "tests/support/matchers.h"

namespace footfall::scenario {
namespace {

size_t MostInASecond(const std::vector<Sent>& packets) {
  size_t most = 0;
  size_t bytes = 0;
  auto first = packets.begin();
  for (const Sent& packet : packets) {
    bytes += packet.bytes.size();
    for (; first->time <= packet.time - 0.999s; ++first) bytes -= first->bytes.size();
    most = std::max(most, bytes);
  }
  return most;
}

// Of each creature, the farthest that its root is shown from the truth.
std::map<CreatureId, double> RootMisses(const Viewing& viewing, Seconds from) {
  std::map<CreatureId, double> misses_m;
  for (const TickResult& frame : viewing.shown) {
    for (const Pose& pose : frame.poses) {
      const std::optional<Pose> truth = viewing.TruthAt(pose.id, frame.time_s);
      if (!truth || frame.time_s < from.count()) continue;
      misses_m[pose.id] =
          std::max(misses_m[pose.id], (pose.root.position_m - truth->root.position_m).norm());
    }
  }
  return misses_m;
}

TEST(Replication, BudgetFavoursTheNear) {
  constexpr int kCount = 60;
  const Recording recording = PlayTogether(Crowd(Lively(Quadruped()), kCount, 1), 8s);
  for (const double bytes_per_s : {4000, 9000}) {
    SCOPED_TRACE(bytes_per_s);
    const Interest interest = {.region = {{.radius_m = 100, .around = 1}}, .max_rate_hz = 30};
    const Viewing viewing = View(recording, {.options = {interest, bytes_per_s}});
    for (const Sent& packet : viewing.packets) ASSERT_LE(packet.bytes.size(), kMaxPacketBytes);
    EXPECT_LE(MostInASecond(viewing.packets), bytes_per_s);
    ExpectMatches(ErrorsOf(viewing, 3s, kForever, 1));
    EXPECT_GT(ErrorsOf(viewing, 3s, kForever, kCount).joints.p99_m, 20_mm);

    const std::map<CreatureId, double> misses_m = RootMisses(viewing, 3s);
    EXPECT_EQ(misses_m.size(), kCount);
    const std::vector<Event> events = EventsOf(viewing.shown, 3s, 7s);
    for (const auto& [id, miss_m] : misses_m) {
      EXPECT_LT(miss_m, 0.25) << id;
      EXPECT_GT(std::ranges::count(events, id, &Event::creature), 30)
          << id << " has stopped stepping";
    }
  }
}

TEST(Replication, FarCreatureGetsItsPlansBackWithTheRate) {
  const auto raise = [](const World& world, Replicator& replicator) {
    const double bytes_per_s = world.time_s() > 2 && world.time_s() < 5 ? 4000 : 100'000;
    EXPECT_EQ(replicator.SetOptions({.bytes_per_s = bytes_per_s}), absl::OkStatus());
  };
  const Viewing viewing =
      View(PlayTogether(Crowd(Lively(Quadruped()), 30, 1), 9s), {.on_tick = raise});
  EXPECT_GT(CountOf(viewing, replication::Kind::kRootAlone, 3s, 5s), 0);
  ExpectMatches(ErrorsOf(viewing, 6.5s));
  ExpectNoPop(viewing, 4.5s);
}

// A crowd walks, and the rate has room for the plans of the last creature only before 1 s and after
// 5 s.
Viewing ViewFromAfarForAWhile(const Scenario& last) {
  std::vector<Scenario> crowd = Crowd(Lively(Quadruped()), 30, 1);
  crowd.push_back(last.As(31));
  const auto squeeze = [](const World& world, Replicator& replicator) {
    const double bytes_per_s = world.time_s() > 1 && world.time_s() < 5 ? 4000 : 100'000;
    EXPECT_EQ(replicator.SetOptions({.bytes_per_s = bytes_per_s}), absl::OkStatus());
  };
  return View(PlayTogether(crowd, 8s), {.on_tick = squeeze});
}

TEST(Replication, CreatureThatStoppedFarOffGetsItsFootholds) {
  const Viewing viewing =
      ViewFromAfarForAWhile(Following(Lively(Quadruped()), {{2s, 1}, {1s}}).On(Slope(15_deg)));
  EXPECT_GT(ErrorsOf(viewing, 4s, 5s, 31).planted_feet.p99_m, 20_mm);
  ExpectMatches(ErrorsOf(viewing, 6.5s, kForever, 31));
}

TEST(Replication, ChangeOfDetailLosesNoMarker) {
  const Creature person = Lively(Biped(kHumanLegs));
  ClipSource nod = {
      .name = "nod",
      .tracks = {Swinging("head", Vec3::UnitX(), 7s, [](Seconds time) { return time / 100s; })}};
  for (int i = 0; i < 180; ++i) nod.markers.push_back({"tick", static_cast<float>(i) / 30});
  const Viewing viewing = ViewFromAfarForAWhile(
      Standing(person).At(0.5s, Acting({.clip = Upload(person, nod), .mask = {{"head"}}})));
  const auto markers = [](const std::vector<TickResult>& frames) {
    return std::ranges::count(EventsOf(frames, 0s, 8s), EventType::kMarker, &Event::type);
  };
  EXPECT_GT(markers(viewing.truth), 170);
  EXPECT_EQ(markers(viewing.shown), markers(viewing.truth));
}

TEST(Replication, StatesGetThroughAFullRate) {
  const auto send = [](const World& world, Replicator& replicator) {
    EXPECT_EQ(replicator.SendState({1, world.time_s(), std::string(3000, 'x')}), absl::OkStatus());
  };
  const Viewing viewing = View(PlayTogether(Crowd(Lively(Quadruped()), 60, 1), 10s),
                               {.options = {.bytes_per_s = 4000}, .on_tick = send});
  EXPECT_GE(std::ranges::count(viewing.shown, false,
                               [](const TickResult& frame) { return frame.states.empty(); }),
            4);
  EXPECT_LE(MostInASecond(viewing.packets), 4000);
}

TEST(Replication, BadOptionsAreNamed) {
  Replicator replicator;
  EXPECT_THAT(replicator.SetOptions({.bytes_per_s = 10}), IsInvalid("bytes_per_s: "));
  EXPECT_THAT(replicator.SetOptions({{.region = {{.radius_m = -1}}}}),
              IsInvalid("interest.region.radius_m: "));
  EXPECT_THAT(replicator.SendState({1, 0, std::string(1 << 20, 'x')}), IsInvalid("the limit is"));
  EXPECT_THAT(Follower({.delay_s = 2}).Step(0.01), IsInvalid("delay_s: "));
  EXPECT_THAT(Follower().Step(-1), IsInvalid("dt_s: "));
}

}  // namespace
}  // namespace footfall::scenario
