// A creature that is given another's roots and plans, and no ground.
#include "core/simulation/plans.h"

#include <algorithm>
#include <ranges>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;

constexpr double kRootGridM = 0.25_mm;  // So that the follower cannot rest on having the same bits.

struct Followed {
  Measurement planted_miss_m;
  Measurement joint_miss_m;
  double foot_plans_per_step = 0;
  size_t probes = 0;
};

// The inputs that a game would replicate anyway.
TickInputs WithoutSurroundings(TickInputs tick) {
  tick.samples.clear();
  tick.stimuli.clear();
  for (CreatureInput& input : tick.creatures) {
    if (!input.root) continue;
    input.root->position_m = (input.root->position_m / kRootGridM).array().round() * kRootGridM;
  }
  return tick;
}

void Compare(const Trace& trace, const Frame& truth, const Frame& seen, Followed& followed) {
  for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
    followed.joint_miss_m.KeepMost((seen.At(joint) - truth.At(joint)).norm(), trace,
                                   trace.rig->skeleton.joints[joint].name, truth);
  }
  for (int i = 0; i < trace.leg_count(); ++i) {
    if (!truth.planted(i)) continue;
    const Leg& leg = trace.legs[i];
    followed.planted_miss_m.KeepMost((leg.SoleMiddle(seen) - leg.SoleMiddle(truth)).norm(), trace,
                                     leg.name, truth);
  }
}

Followed Follow(const Scenario& scenario, Seconds duration) {
  const Recording recording = PlayTogether({scenario}, duration);
  const Trace& trace = recording.traces.front();
  World leader;
  World follower;
  TickOutputs truth;
  TickOutputs seen;
  Plans sent;
  Followed followed;
  for (const TickInputs& tick : recording.ticks) {
    StepOrThrow(leader, tick, truth);
    // A follower can be given plans only once it has appeared.
    const bool appeared = follower.creature_count() > 0;
    if (appeared) {
      const Plans changes = TakeChanges(leader.PlansOf(scenario.id).value(), sent);
      EXPECT_EQ(follower.Follow(scenario.id, changes), absl::OkStatus());
      followed.foot_plans_per_step += static_cast<double>(
          std::ranges::count(changes.feet, true, &std::optional<FootPlan>::has_value));
    }
    StepOrThrow(follower, WithoutSurroundings(tick), seen);
    if (appeared) followed.probes += seen.probes.size();
    const Placement world = Placement::Identity();
    Compare(trace, trace.Observe(truth, truth.poses[0], world),
            trace.Observe(seen, seen.poses[0], world), followed);
  }
  followed.foot_plans_per_step /= static_cast<double>(trace.Events(EventType::kPlant).size());
  return followed;
}

void ExpectFollowed(const char* story, const Scenario& scenario) {
  SCOPED_TRACE(testing::Message() << scenario.creature.name << ' ' << story);
  const Followed followed = Follow(scenario.AnsweredBy(Late(2)), 12s);
  EXPECT_THAT(followed.planted_miss_m, IsUnder(5_mm));
  EXPECT_THAT(followed.joint_miss_m, IsUnder(20_mm));
  EXPECT_EQ(followed.probes, 0);
  EXPECT_LT(followed.foot_plans_per_step, 12);
}

Terrain UnderARoof(const Creature& creature) {
  double top_m = 0;
  for (const Joint& joint : creature.skeleton.joints) {
    top_m = std::max(top_m, creature.PlaceOf(joint.name).y());
  }
  return Strips({Strip()}, {{.corners = {{2, 3}, {2, 0.85 * top_m}, {4, 0.85 * top_m}, {4, 3}}}});
}

TEST(Plans, PlansAloneReproduceThePose) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped(), Spider()}) {
    ExpectFollowed("on stairs", Walking(creature, 0.6).On(Stairs(0.12, 0.3, 6)));
    ExpectFollowed("under a roof", Walking(creature, 0.7).On(UnderARoof(creature)));
    ExpectFollowed(
        "in turns",
        Following(creature, {{2s, 1, 0, 1}, {2s, 2.5, 0, -0.8}, {2s, 0, 0, 1.5}, {2s, 0, 0.3, 0}})
            .On(Hills()));
  }
}

TEST(Plans, HandsEyesAndJumpsFollowToo) {
  Creature person = Biped(kHumanLegs);
  person.spec.gaze = {};
  person.spec.touch.enabled = true;
  ExpectFollowed("beside a wall", Walking(person, 1).On(Walls({{{0.55, 0, 2}, {0.55, 0, 6}}})));
  ExpectFollowed("past a lamp", Walking(person, 0.6).At(0.5s, [](const Cue& cue) {
    cue.tick.stimuli.push_back({.id = 7, .position_m = {1.5, 1, 4}, .lifetime_s = 60});
  }));
  ExpectFollowed("in a jump", Walking(person, 1.5).EachTick([](const Cue& cue) {
    const double flown_s = (cue.time - 3s).count();
    const double height_m = flown_s * (2.5 - kGravityMps2 / 2 * flown_s);
    cue.input.airborne = height_m > 0;
    cue.input.root->position_m.y() = std::max(height_m, 0.0);
  }));
}

TEST(Plans, RestoredWorldHasTheSamePlans) {
  Creature person = Biped(kHumanLegs);
  person.spec.gaze = {};
  const Script look = [](const Cue& cue) { cue.input.look_at = LookAt{Point(2, 1, 5)}; };
  World world;
  TickOutputs outputs;
  const Scenario scenario = Following(person, {{2s, 1, 0, 0.5}}).At(0.5s, look);
  const Recording recording = PlayTogether({scenario}, 1.5s);
  for (const TickInputs& tick : recording.ticks) StepOrThrow(world, tick, outputs);
  World restored;
  ASSERT_EQ(restored.Restore(world.Save(), world.rigs()).status(), absl::OkStatus());
  const Plans before = world.PlansOf(scenario.id).value();
  const Plans after = restored.PlansOf(scenario.id).value();
  ASSERT_TRUE(before.gaze->seen_m);
  EXPECT_TRUE(after.gaze == before.gaze && after.trunk == before.trunk &&
              after.feet == before.feet);
}

TEST(Plans, PlansOfAnotherBodyAreRefused) {
  World world;
  TickOutputs outputs;
  StepOrThrow(world, {.dt_s = 0.02, .spawns = {{1, Biped().Build()}, {2, Quadruped().Build()}}},
              outputs);
  EXPECT_THAT(world.Follow(1, world.PlansOf(2).value()).message(), HasSubstr("other limbs"));
  EXPECT_EQ(world.Follow(3, {}).code(), absl::StatusCode::kNotFound);
  EXPECT_EQ(world.PlansOf(3).status().code(), absl::StatusCode::kNotFound);
}

}  // namespace
}  // namespace footfall::scenario
