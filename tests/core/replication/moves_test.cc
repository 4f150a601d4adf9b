// What a follower shows of a creature that does more than walk.
#include "tests/core/replication/stories.h"
#include "tests/core/replication/viewing.h"

namespace footfall::scenario {
namespace {

using replication::Kind;

Script Sending(const CreatureInput& more) {
  return [more](const Cue& cue) { cue.tick.creatures.emplace_back(more).id = cue.input.id; };
}

TEST(Replication, PosturesAndMouthsFollowAsPlans) {
  for (const Creature& plain : {Biped(kHumanLegs), Dog(), Spider()}) {
    SCOPED_TRACE(plain.name);
    const Scenario day = Standing(Lively(plain))
                             .On(Slope(10_deg))
                             .At(1s, Sending({.mouth_at = MouthAt{Point(0.1, 0.2, 0.5)}}))
                             .At(3s, Sending({.mouth_at = MouthAt()}))
                             .At(4s, Sending({.posture = Posture::kSit}))
                             .At(6s, Sending({.posture = Posture::kSleep}))
                             .At(11s, Sending({.posture = Posture::kCrouch}))
                             .At(13s, Sending({.posture = Posture::kCollapse}));
    const Recording recording = PlayTogether({day}, 16s);
    const Viewing viewing = View(recording);
    ExpectMatches(ErrorsOf(viewing, 0.7s));
    ExpectSameEvents(viewing, 1s, 15s);
    EXPECT_EQ(CountOf(viewing, Kind::kPose), 0);
    EXPECT_EQ(CountOf(viewing, Kind::kPosture, 9.5s, 10.9s), 0);
    ExpectMatches(ErrorsOf(View(recording, {.joins = 9s}), 10s, 11s));
  }
}

TEST(Replication, LeapFollowsAsAPlan) {
  for (const Creature& plain : {Biped(kHumanLegs), Dog()}) {
    SCOPED_TRACE(plain.name);
    const Viewing viewing = View(
        PlayTogether({Steered(Lively(plain)).At(2s, Sending({.leap = Leap{{0, 0, 1.5}}}))}, 6s));
    // As after any jump, its feet come down a few frames apart from the server's.
    const std::vector<Event> events = EventsOf(viewing.truth, 2s, 4s);
    const auto landing = std::ranges::find(events, EventType::kLand, &Event::type);
    ASSERT_NE(landing, events.end());
    const Seconds lands(landing->time_s);
    EXPECT_LT(ErrorsOf(viewing, 0.7s, lands - 0.15s).joints.p99_m, 40_mm);
    ExpectMatches(ErrorsOf(viewing, lands + 0.4s));
    EXPECT_EQ(CountOf(viewing, Kind::kPose), 0);
    ExpectSameEvents(viewing, 1s, 5s);
  }
}

TEST(Replication, ClimbersAndLongBodiesFollowAsPoses) {
  const Terrain box = Strips({{.corners = {{-9, 0}, {1, 0}, {1, 1.5}, {2, 1.5}, {2, 0}, {20, 0}}}});
  const Scenario climber = Steered(Lively(Spider()))
                               .On(box)
                               .At(1s, Sending({.intent = Intent{{0, 0, 0.7f}}, .clings = true}))
                               .At(12s, Sending({.clings = false}));
  for (const Scenario& scenario : {climber, Turning(Lively(LongSnake()), 0.8, 0.6).On(Hills()),
                                   Turning(Centipede(), 0.3, 0.4)}) {
    SCOPED_TRACE(scenario.creature.name);
    const Viewing viewing = View(PlayTogether({scenario}, 18s));
    ExpectMatches(ErrorsOf(viewing, 1.5s));
    if (!scenario.creature.spec.legs.empty()) ExpectSameEvents(viewing, 2s, 17s);
    EXPECT_TRUE(scenario.mode == BodyMode::kPlaced || CountOf(viewing, Kind::kPose, 16s) == 0);
  }
}

}  // namespace
}  // namespace footfall::scenario
