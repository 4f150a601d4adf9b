// What a follower shows over a good network.
#include "tests/core/behaviours/handover_scenes.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/core/behaviours/reactive_scenes.h"
#include "tests/core/replication/stories.h"
#include "tests/core/replication/viewing.h"

namespace footfall::scenario {
namespace {

constexpr Seconds kSettled = 0.7s;

void ExpectFollowed(const char* story, const Scenario& scenario, Seconds lasts = 10s,
                    const std::vector<double>& frame_rates = {60}) {
  const Recording recording = PlayTogether({scenario}, lasts);
  for (const double frames_per_s : frame_rates) {
    SCOPED_TRACE(testing::Message()
                 << scenario.creature.name << ' ' << story << " at " << frames_per_s);
    ExpectMatches(ErrorsOf(View(recording, {.frames_per_s = frames_per_s}), kSettled));
  }
}

TEST(Replication, FollowerMatchesTheAuthority) {
  for (const Creature& plain : {Biped(kHumanLegs), Quadruped(), Spider()}) {
    const Creature creature = Lively(plain);
    const std::vector<double> frame_rates = {30, 47, 60, 144};
    ExpectFollowed("on stairs", OnStairs(creature).AnsweredBy(Late(2)), 12s, frame_rates);
    ExpectFollowed("on a platform", OnATurntable(creature), 12s, frame_rates);
    ExpectFollowed("in turns", Winding(creature).AnsweredBy(Late(2)), 12s, frame_rates);
  }
}

TEST(Replication, AuthorityMayTickAtAnyRate) {
  for (const double rate_hz : {20.0, 50.0, 128.0, 500.0}) {
    SCOPED_TRACE(rate_hz);
    const Viewing viewing =
        View(PlayTogether({Turning(Lively(Biped(kHumanLegs)), 0.8, 0.3)}, 6s, {rate_hz}));
    ExpectMatches(ErrorsOf(viewing, 1.5s));
    ExpectSameEvents(viewing, 1s, 5s);
  }
}

TEST(Replication, CrowdLooksWhereItsAuthorityDoes) {
  ExpectMatches(ErrorsOf(View(PlayTogether(Crowd(Lively(Quadruped()), 12, 1), 6s)), kSettled));
}

TEST(Replication, WhatComesFromTheGroundFollows) {
  Creature person = Lively(Biped(kHumanLegs));
  person.spec.touch.enabled = true;
  const Terrain roof = Strips({Strip()}, {{.corners = {{2, 3}, {2, 1.35}, {4, 1.35}, {4, 3}}}});
  ExpectFollowed("under a roof", Walking(person, 0.7).On(roof));
  ExpectFollowed("beside a wall", Walking(person, 1).On(Walls({{{0.55, 0, 2}, {0.55, 0, 6}}})));
  ExpectFollowed("in a jump", Jumping(person));
  ExpectFollowed("by reactive steps", Winding(Reactive(Lively(Spider()))));
}

TEST(Replication, SteeredBodyIsFollowedThroughAShove) {
  const Creature dog = Lively(Quadruped());
  ExpectFollowed("", Steered(dog)
                         .On(Hills())
                         .At(0.5s, Wanting({0, 0, 1.2}))
                         .At(3s, Wanting({1.2, 0, 0}))
                         .At(5s, Shoved({Vec3(0, 0, 0.7f * HullOf(dog).mass_kg)})));
}

TEST(Replication, BlowsFollowAsPlans) {
  for (const Creature& plain : {Biped(kHumanLegs), Quadruped()}) {
    const Creature creature = Lively(plain);
    const auto struck = [&](const Vec3& change_mps) {
      return [blow = Blow{"head", HullOf(creature).mass_kg * change_mps}](const Cue& cue) {
        cue.input.blows = {blow};
      };
    };
    const Scenario scenario = Following(creature, {{3s}, {3s, 1}})
                                  .At(1.5s, struck({0.3f, 0, 0}))
                                  .At(4.5s, struck({0, 0, -0.6f}));
    ExpectFollowed("struck", scenario, 7s, {30, 60, 144});
    EXPECT_EQ(CountOf(View(PlayTogether({scenario}, 7s)), replication::Kind::kFlinch), 2);
  }
}

TEST(Replication, RootThatJerksSlipsOrTeleportsIsFollowed) {
  const Creature person = Lively(Biped(kHumanLegs));
  const auto shifted = [](Seconds from, const Point& by_m) {
    return [=](const Cue& cue) {
      cue.input.root->position_m += cue.time > from ? by_m : Point::Zero();
    };
  };
  ExpectFollowed("far off", Walking(person, 1).EachTick(shifted(3s, {150, 0, -80})));
  ExpectFollowed("while it stands",
                 Standing(person).EachTick(shifted(3s, {1, 0, 0})).At(3s, [](const Cue& cue) {
                   cue.input.teleport = true;
                 }));
  ExpectFollowed("stopping dead", Standing(person).EachTick([](const Cue& cue) {
    cue.input.root->position_m.z() = 1.2 * std::clamp(cue.time.count() - 1, 0.0, 3.0);
  }));
  ExpectFollowed("at the world's end", Walking(person, 1).On(Stage{.origin_m = {9e5, 2e3, -4e5}}));
}

TEST(Replication, StyleControlsAndChannelsFollow) {
  const Creature person = Lively(Biped(kHumanLegs));
  const Scenario walk = Walking(person, 1);
  ExpectFollowed("crouched and lame", walk.Styled({.height = 0.8f, .lameness = {0.6f}}, 2s));
  ExpectFollowed("with a hand held out",
                 walk.Holding({"L_wrist_ik", Space::kModel, Point(0.3, 1.2, 0.4)}, 2s)
                     .Holding({.name = "L_wrist_ik", .weight = 0}, 6s)
                     .Setting({"head_in_world", 1}, 3s)
                     .Setting({"head_in_world"}, 5s));
  ExpectFollowed("waving", walk.Moving([](Seconds time) {
    return ControlInput{"L_wrist_ik", Space::kModel,
                        Point(0.3 + 0.15 * std::sin(4 * time.count()), 1.3, 0.3)};
  }));
  ExpectFollowed("at less detail",
                 walk.At(2s, AtDetail(DetailLevel::kLegs)).At(6s, AtDetail(DetailLevel::kFull)));
}

TEST(Replication, ClipsAndActionsFollowAsPlans) {
  const Creature person = Lively(Biped(kHumanLegs));
  const BaseLayer base = {.clips = {{Upload(person, Captured(person, 1.2))}}};
  const Action nod = {
      .clip = Upload(person, {.name = "nod",
                              .tracks = {Swinging(
                                  "head", Vec3::UnitX(), 1s,
                                  [](Seconds time) { return 0.5 * std::sin(6 * time.count()); })},
                              .markers = {{"halfway", 0.5f}}}),
      .mask = {{"head"}}};
  const Scenario acting = Turning(person, 1.2, 0.3).At(0s, PlayingBase(base)).At(3s, Acting(nod));
  ExpectFollowed("on the flat", acting, 8s, {30, 60, 144});
  ExpectFollowed("on stairs", OnStairs(person).At(0s, PlayingBase(base)));

  const Viewing viewing = View(PlayTogether({acting}, 8s), {.faults = kBadNetwork});
  ExpectSameEvents(viewing, 1s, 6s);
  EXPECT_EQ(CountOf(viewing, replication::Kind::kPose), 0);
}

TEST(Replication, RagdollFallsBackToPoses) {
  const Creature person = Lively(Biped(kHumanLegs));
  const auto falling = [&](Seconds time) { return LyingDown(person, 0.5 * time.count()); };
  const Script glide = [](const Cue& cue) {
    cue.input.glide = cue.time > 2s && cue.time < 4s ? Glide::kSliding : Glide::kNone;
  };
  for (const Scenario& scenario :
       {Lent(Walking(person, 1), {}, falling, 2s, 4s, 0.5f), Walking(person, 1).EachTick(glide)}) {
    const Recording recording = PlayTogether({scenario}, 8s);
    const Viewing viewing = View(recording);
    EXPECT_EQ(CountOf(viewing, replication::Kind::kPose, 0s, 2s), 0);
    EXPECT_GE(CountOf(viewing, replication::Kind::kPose, 2s, 4s), 59);
    EXPECT_EQ(CountOf(viewing, replication::Kind::kPose, 5.5s), 0);
    ExpectMatches(ErrorsOf(viewing, 2.6s, 3.9s));
    ExpectMatches(ErrorsOf(viewing, 4.6s));
    ExpectSameEvents(viewing, 1s, 7s);
    ExpectNoPop(viewing);
    NetworkFaults faults = kBadNetwork;
    faults.until = 3s;
    ExpectMatches(ErrorsOf(View(recording, {.faults = faults}), 3.5s, 3.9s));
  }
}

}  // namespace
}  // namespace footfall::scenario
