#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "core/locomotion/substep.h"
#include "core/math/easing.h"
#include "tests/core/behaviours/handover_scenes.h"
#include "tests/core/behaviours/puppets.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/creature_group.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

using GameMotion = std::function<GamePose(Seconds)>;

GameMotion Kicking(const Creature& creature, int leg) {
  return [=](Seconds time) {
    const std::vector<std::string>& joints = creature.spec.legs[leg].joints;
    return GamePose(creature.skeleton)
        .Turn(joints[0], Vec3::UnitX(), -0.9 + 0.3 * std::sin(4 * time.count()))
        .Turn(joints[1], Vec3::UnitX(), 0.5);
  };
}

GameMotion Writhing(const Creature& creature, double yaw_rad = 0) {
  return [=](Seconds time) {
    return LyingDown(creature, yaw_rad)
        .Turn("head", Vec3::UnitY(), 0.4 * std::sin(3 * time.count()))
        .Move("pelvis", Vec3(0, 0, 0.1f * static_cast<float>(time.count())));
  };
}

JointMask LegMask(const Creature& creature, int leg) {
  return {.joints = {creature.spec.legs[leg].joints[0]}};
}

// How far the joints at and under `top` are from the game's, as seen from what carries `top`.
Measurement WorstMissOfGame(const Trace& trace, const GameMotion& game, std::string_view top) {
  const Skeleton& skeleton = trace.rig->skeleton;
  const int first = trace.Joint(top);
  const int above = skeleton.joints[first].parent;
  Measurement miss;
  for (const Frame& frame : trace.frames) {
    const std::vector<Affine> model = game(frame.time).Model();
    const Placement carrier =
        above == kNoJoint ? frame.root
                          : frame.joints[above] * Placement(model[above].inverse().cast<double>());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      if (joint != first && !IsUnder(skeleton, joint, first)) continue;
      const Point wanted = carrier * model[joint].translation().cast<double>();
      miss.KeepMost((frame.At(joint) - wanted).norm(), trace, skeleton.joints[joint].name, frame);
    }
  }
  return miss;
}

void ExpectLegIsSilent(const Trace& trace, int leg) {
  for (const Frame& frame : trace.frames) {
    EXPECT_FALSE(frame.planted(leg)) << frame.tick;
    EXPECT_EQ(std::ranges::count(frame.events, leg, &Event::leg), 0) << frame.tick;
    for (const Probe& probe : frame.probes) EXPECT_NE(Prober::AskerOf(probe.id), leg) << frame.tick;
  }
}

TEST(Handover, LegFollowsTheGameWhileTheOthersWalk) {
  for (const Creature& creature : {Quadruped(), WithRandomBoneAxes(Dog()), Hexapod()}) {
    SCOPED_TRACE(creature.name);
    const Scenario walk = Walking(creature, 0.6).On(Hills());
    const GameMotion kick = Kicking(creature, 1);
    const Trace trace = Play(Lent(walk, LegMask(creature, 1), kick, 2s, 5s), 8s);
    EXPECT_THAT(WorstMissOfGame(trace.During(2.26s, 5.02s), kick, creature.spec.legs[1].joints[0]),
                IsUnder(0.01_mm));
    ExpectLegIsSilent(trace.During(2.03s, 4.99s), 1);
    ExpectNoPop(trace.During(kWait), Play(walk, 8s).During(kWait), 0.2);
    ExpectSureFooted(trace.During(5.6s), 5_mm);
    EXPECT_THAT(EventFaults(trace), IsEmpty());
    EXPECT_THAT(WorstSlide(trace.During(kWait)), IsUnder(1_mm));
    EXPECT_THAT(WorstHover(trace.During(kWait, 5s)), IsUnder(5_mm));
  }
}

TEST(Handover, NothingElseMovesAHandedCreature) {
  Creature creature = WithEars(Quadruped());
  creature.spec.layers.wiggle_deg = Vec3(0, 20, 0);
  const GameMotion game = Writhing(creature);
  const Scenario busy =
      Turning(creature, 1, 30_deg_per_s)
          .Holding({.name = creature.Build()->controls.back().name, .rotation = Quat(0, 1, 0, 0)})
          .EachTick([](const Cue& cue) { cue.input.look_at = {Point(3, 2, 1)}; });
  const Trace trace = Play(Lent(busy, {}, game, 1s, 4s), 4s).During(1.26s);
  EXPECT_THAT(WorstMissOfGame(trace, game, "root"), IsUnder(0.01_mm));
  for (const Frame& frame : trace.frames) EXPECT_THAT(frame.probes, IsEmpty());
  EXPECT_THAT(trace.steps(), IsEmpty());
}

TEST(Handover, TravelOfTheTopJointIsKept) {
  const Creature creature = Biped();
  const GameMotion game = [&](Seconds) {
    return LyingDown(creature).Turn("root", Vec3::UnitY(), 2).Move("root", {5, 0, -3});
  };
  const Trace trace = Play(Lent(Standing(creature), {}, game, 0s, 2s, 0), 1s);
  const Point wanted = game(0s).Model()[trace.Joint("head")].translation().cast<double>();
  EXPECT_LT((trace.At(trace.frames.front(), "head") - wanted).norm(), 0.01_mm);
}

TEST(Handover, WithoutAPoseItHolds) {
  const Scenario walk = Walking(Biped(), 0.8);
  const Trace trace =
      Play(walk.At(2s, Handing({})).At(3s, Handing({.to_game = false})), 6s).During(kWait);
  const Frame& handed = trace.FrameAt(2s);
  for (const Frame& frame : trace.During(2.26s, 3s).frames) {
    for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
      ASSERT_LT((frame.FromRoot(frame.At(joint)) - handed.FromRoot(handed.At(joint))).norm(),
                0.01_mm);
    }
  }
  ExpectNoPop(trace, Play(walk, 6s).During(kWait), 0.1);
  ExpectSureFooted(trace.During(3.3s));
}

TEST(Handover, GetsUpFromLyingAnyWayRound) {
  for (const Creature& creature :
       {Biped(), Quadruped(), WithStretchyLegs(Biped()), WithoutKnees(Biped())}) {
    const Scenario walk = Walking(creature, 0.5);
    const Trace plain = Play(walk, 5.5s).During(kWait);
    for (const double yaw_rad : {0_deg, 90_deg, 178_deg, 180_deg, 183_deg}) {
      SCOPED_TRACE(testing::Message() << creature.name << " at " << yaw_rad);
      const Trace trace = Play(Lent(walk, {}, Writhing(creature, yaw_rad), 1s, 2.5s, 0.6f), 5.5s);
      ExpectNoPop(trace.During(kWait), plain, 0.5);
      EXPECT_THAT(EventFaults(trace), IsEmpty());
      ExpectSureFooted(trace.During(3.15s));
    }
  }
}

TEST(Handover, FeetDoNotSwingThroughTheGroundOnTheWayUp) {
  const Creature creature = Quadruped();
  const Trace trace = Play(Lent(Standing(creature), {}, Writhing(creature), 0s, 1s, 0.6f), 2s);
  const auto lowest_ankle = [&](const Frame& frame) {
    double height_m = 1;
    for (const Leg& leg : trace.legs)
      height_m = std::min(height_m, frame.At(leg.joints.back()).y());
    return height_m;
  };
  EXPECT_THAT(Least(trace.During(1s), "ankle", lowest_ankle), IsOver(0));
}

// The game has kept its ragdoll to itself, and says only where it ended up.
TEST(Handover, TakingBackStartsFromThePoseAndTheRootThatAreGiven) {
  const Creature creature = Quadruped();
  const GameMotion lying = [&](Seconds) { return LyingDown(creature); };
  const Terrain slope = Slope(10_deg);
  const Scenario put_down = Standing(creature)
                                .On(slope)
                                .At(1s, Handing({}))
                                .At(3s, Handing({.to_game = false, .blend_s = 0.5f}))
                                .EachTick(Sending(lying, 3s, 3s))
                                .EachTick([&](const Cue& cue) {
                                  if (cue.time <= 3s) return;
                                  cue.input.root = {slope.FloorAt({0.5, 0, 1})->point_m, 2};
                                });
  const Trace whole = Play(put_down, 6s);
  const Trace trace = whole.During(3s);
  EXPECT_TRUE(trace.frames[0].cut);
  EXPECT_THAT(WorstMissOfGame(trace.During(3s, trace.frames[0].time), lying, "root"),
              IsUnder(0.01_mm));
  EXPECT_LT((trace.At(trace.frames[1], "head") - trace.At(trace.frames[0], "head")).norm(), 1_mm);
  EXPECT_THAT(WorstJolt(trace), IsUnder(20_mm));
  EXPECT_THAT(EventFaults(whole), IsEmpty());
  EXPECT_EQ(trace.frames.back().planted_legs, 0b1111);
  EXPECT_THAT(WorstSoleGap(trace.During(4s)), IsUnder(2_mm));
}

// A ragdoll starts from the pose that the game last drew, whichever way up the file has the model.
TEST(Handover, PoseThatATickGaveComesBackTheSame) {
  const Quat on_its_back(Eigen::AngleAxisf(90_deg, Vec3::UnitX()));
  for (const Creature& creature :
       {Turned(Biped(), on_its_back), UnderArmature(Quadruped(), 0.01f, on_its_back),
        InReverseOrder(WithRandomBoneAxes(Dog())), WithDetachedFeet(Biped()),
        WithStretchyLegs(Biped()), WithoutKnees(Biped()),
        WithUnevenScale(Biped(), "pelvis", {1, 1, 0.6f})}) {
    SCOPED_TRACE(creature.name);
    const std::shared_ptr<const Rig> rig = creature.Build();
    World world;
    TickOutputs outputs;
    StepOrThrow(world, {.spawns = {{.id = 1, .rig = rig, .scale = 1.5f}}}, outputs);
    const auto walk_to = [&](CreatureInput input) {
      input.id = 1;
      input.root = {{0, 0, world.time_s()}};
      StepOrThrow(world, {.creatures = {input}}, outputs);
      return Trace("", rig, Flat()).Observe(outputs, outputs.poses[0], Placement::Identity());
    };
    Frame drawn;
    for (int tick = 0; tick < 50; ++tick) drawn = walk_to({});
    std::vector<float> pose(size_t{kFloatsPerJoint} * rig->skeleton.size());
    outputs.poses[0].joints.CopyTo(pose);
    const Frame handed = walk_to({.pose = pose, .handovers = {{.blend_s = 0}}});
    for (int joint = 0; joint < rig->skeleton.size(); ++joint) {
      EXPECT_LT((handed.FromRoot(handed.At(joint)) - drawn.FromRoot(drawn.At(joint))).norm(),
                0.01_mm)
          << rig->skeleton.joints[joint].name;
    }
  }
}

TEST(Handover, GetsUpFromAPoseInOneInput) {
  const Creature creature = Biped();
  const GameMotion lying = [&](Seconds) { return LyingDown(creature); };
  const Trace whole = Play(Standing(creature)
                               .At(1s, Handing({.blend_s = 0}))
                               .At(1s, Handing({.to_game = false, .blend_s = 0.8f}))
                               .EachTick(Sending(lying, 1s, 1s)),
                           3s);
  const Trace trace = whole.During(1s);
  EXPECT_THAT(WorstMissOfGame(trace.During(1s, trace.frames[0].time), lying, "root"),
              IsUnder(1_mm));
  EXPECT_THAT(WorstJolt(trace), IsUnder(10_mm));
  EXPECT_THAT(EventFaults(whole), IsEmpty());
  EXPECT_THAT(WorstSoleGap(trace.During(1.85s)), IsUnder(2_mm));
}

TEST(Handover, TakenBackInTheSameInputNothingHappens) {
  const Scenario walk = Walking(Quadruped(), 0.6).On(Hills());
  const Trace trace = Play(walk.At(1s, Handing({})).At(1s, Handing({.to_game = false})), 2s);
  EXPECT_TRUE(
      std::ranges::equal(trace.frames, Play(walk, 2s).frames, {}, &Frame::bits, &Frame::bits));
}

TEST(Handover, LegIsTakenAndReturnedAtAnyPointOfItsStride) {
  const Creature creature = Biped();
  const Scenario walk = Walking(creature, 0.9).On(Hills());
  const Trace plain = Play(walk, 5s).During(kWait);
  for (const Seconds held : {0.06s, 0.15s, 0.7s}) {
    for (Seconds from = 2s; from < 3s; from += 0.13s) {
      SCOPED_TRACE(testing::Message() << "from " << from.count() << " for " << held.count());
      const Trace trace =
          Play(Lent(walk, LegMask(creature, 0), Kicking(creature, 0), from, from + held), 5s);
      ExpectNoPop(trace.During(kWait), plain, 0);
      EXPECT_THAT(EventFaults(trace), IsEmpty());
      EXPECT_THAT(WorstSlide(trace.During(kWait)), IsUnder(1_mm));
      EXPECT_THAT(WorstSink(trace.During(from + held + 0.3s)), IsUnder(10_mm));
    }
  }
}

// No probe is asked on the way, so the ground where it ends is new to it.
TEST(Handover, RagdollThatDragsItsRootGetsUpOnTheGroundThere) {
  for (const Creature& creature : {Biped(), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const GameMotion tumbling = [&](Seconds time) {
      const double rolled_rad = 720_deg * SmoothStep(static_cast<float>((time - 1s) / 2s));
      return LyingDown(creature, rolled_rad);
    };
    const Scenario dragged = Following(creature, {{.lasts = 2s, .forward_mps = 4, .left_mps = 2}});
    const Trace trace = Play(Lent(dragged.On(Hills()), {}, tumbling, 0.2s, 4.5s, 0.5f), 7s);
    EXPECT_THAT(WorstMissOfGame(trace.During(0.75s, 4.5s), tumbling, "root"), IsUnder(0.01_mm));
    EXPECT_THAT(trace.During(0.25s, 4.5s).steps(), IsEmpty());
    EXPECT_THAT(WorstJolt(trace.During(4.4s)), IsUnder(30_mm));
    EXPECT_THAT(EventFaults(trace), IsEmpty());
    EXPECT_THAT(WorstSink(trace.During(5.05s)), IsUnder(5_mm));
    EXPECT_THAT(WorstHover(trace.During(5.05s)), IsUnder(5_mm));
  }
}

TEST(Handover, RagdollThatLeftItsRootBehindGetsUpWhereItLies) {
  const Creature creature = Biped();
  const Terrain hills = Hills();
  const Point there_m = hills.FloorAt({9, 0, -14})->point_m;
  const Point here_m = hills.FloorAt({0, 0, 0})->point_m;
  const GameMotion thrown = [&](Seconds time) {
    if (time > 3s) return LyingDown(creature);
    const float share = SmootherStep(Saturate(static_cast<float>((time - 1s) / 1.5s)));
    return LyingDown(creature).Move("pelvis", share * Offset(here_m, there_m));
  };
  const Scenario scenario =
      Lent(Standing(creature).On(hills), {}, thrown, 0.5s, 3s, 0.6f).EachTick([&](const Cue& cue) {
        cue.input.root = {cue.time > 3s ? there_m : here_m};
      });
  const Trace trace = Play(scenario, 5s);
  EXPECT_THAT(WorstJolt(trace.During(2.8s), trace.Joint("pelvis")), IsUnder(20_mm));
  EXPECT_THAT(EventFaults(trace), IsEmpty());
  EXPECT_THAT(WorstSoleGap(trace.During(3.65s)), IsUnder(5_mm));
}

TEST(Handover, CutsceneTakesTheUpperBodyWhileTheLegsWalk) {
  const Creature creature = Biped();
  const GameMotion bowing = [&](Seconds time) {
    return GamePose(creature.skeleton)
        .Turn("neck1", Vec3::UnitX(), 0.6)
        .Turn("head", Vec3::UnitY(), 0.5 * std::sin(2 * time.count()));
  };
  const Scenario walk = Walking(creature, 0.9).On(Hills());
  const Trace plain = Play(walk, 5s);
  const Trace trace = Play(Lent(walk, {{"neck1"}}, bowing, 1s, 4s), 5s);
  EXPECT_THAT(WorstMissOfGame(trace.During(1.26s, 4s), bowing, "neck1"), IsUnder(0.01_mm));
  EXPECT_EQ(trace.steps().size(), plain.steps().size());
  ExpectNoPop(trace.During(kWait), plain.During(kWait), 0.05);
  ExpectSureFooted(trace.During(kWait), 5_mm);
}

TEST(Handover, SnapshotOfAnyTickGoesOnToTheSameBits) {
  const Creature creature = WithEars(Quadruped());
  const Scenario lent = Lent(Walking(creature, 0.6), {}, Writhing(creature), 0.6s, 1s);
  const Recording recording = PlayTogether({lent.At(0.7s, AtDetail(DetailLevel::kSteps))}, 1.6s);
  World world;
  TickOutputs outputs;
  for (size_t i = 0; i < recording.ticks.size(); ++i) {
    StepOrThrow(world, recording.ticks[i], outputs);
    ASSERT_EQ(BitsOf(outputs), recording.bits[i]) << "tick " << i + 1;
    World restored;
    ASSERT_EQ(restored.Restore(world.Save(), world.rigs(), {}).status(), absl::OkStatus());
    world = std::move(restored);
  }
}

TEST(Handover, OwnLegsStayPlantedUnderAHandedTrunk) {
  const Creature creature = Calm(Quadruped());
  const GameMotion crouching = [&](Seconds time) {
    return GamePose(creature.skeleton)
        .Move("pelvis", {0.05f, -0.12f, 0})
        .Turn("pelvis", Vec3::UnitZ(), 0.2 * std::sin(3 * time.count()));
  };
  const Trace trace =
      Play(Lent(Standing(creature), {.joints = {"pelvis"}}, crouching, 1s, 3s), 4s).During(kWait);
  EXPECT_THAT(Drift(trace, {trace.Joint("pelvis")}), IsOver(0.1));
  EXPECT_THAT(trace.steps(), IsEmpty());
  EXPECT_THAT(WorstSlide(trace), IsUnder(0.1_mm));
  EXPECT_THAT(WorstSoleGap(trace), IsUnder(0.1_mm));
}

TEST(Handover, LimbsOverlapAndTurnBackInMidBlend) {
  const Creature creature = Quadruped();
  const GameMotion game = [&](Seconds time) {
    return Kicking(creature, 0)(time)
        .Turn(creature.spec.legs[3].joints[0], Vec3::UnitX(), 0.8)
        .Turn("neck1", Vec3::UnitY(), 1);
  };
  const std::vector<JointMask> masks = {
      LegMask(creature, 0), LegMask(creature, 3), {{"neck1"}}, {}};
  const Scenario walk = Walking(creature, 0.5);
  const Trace plain = Play(walk, 9s).During(kWait);
  for (const uint64_t seed : {1, 2, 3, 4}) {
    Rng rng(seed);
    Scenario fickle = walk;
    for (Seconds time = 1s; time < 6s; time += Seconds(rng.Between(0, 0.2))) {
      const Handover handover = {masks[static_cast<size_t>(rng.Between(0, 4))],
                                 rng.Between(0, 1) < 0.5, static_cast<float>(rng.Between(0.25, 1))};
      fickle = fickle.At(time, Handing(handover));
    }
    fickle = fickle.At(6s, Handing({.to_game = false})).EachTick([&](const Cue& cue) {
      if (cue.time > 6.02s || cue.time <= 1s) return;
      cue.input.pose = game(cue.time).Floats();
      cue.input.handovers.push_back({.mask = {{"crown"}}});  // So that a pose is always taken.
      if (cue.time > 6s) cue.input.handovers.push_back({.to_game = false});
    });
    const Trace trace = Play(fickle, 9s);
    ExpectNoPop(trace.During(kWait), plain, 0.2);
    EXPECT_THAT(EventFaults(trace), IsEmpty());
    EXPECT_THAT(WorstDifference(trace.During(8s), plain.During(8s)), IsUnder(1_mm));
  }
}

TEST(Handover, NeighboursKeepTheirBits) {
  std::vector<Scenario> scenarios = HandledPuppets();
  const Recording plain = PlayTogether(scenarios, 2s);
  for (size_t i = 0; i < scenarios.size(); i += 2) {
    const Creature& creature = scenarios[i].creature;
    scenarios[i] = i % 4 == 0
                       ? Lent(scenarios[i], {}, Writhing(creature), 0.5s, 1.5s)
                       : Lent(scenarios[i], LegMask(creature, 0), Kicking(creature, 0), 0.7s, 1.1s);
  }
  const Recording handed = PlayTogether(scenarios, 2s);
  for (size_t i = 1; i < scenarios.size(); i += 2) {
    EXPECT_TRUE(std::ranges::equal(handed.traces[i].frames, plain.traces[i].frames, {},
                                   &Frame::bits, &Frame::bits))
        << i;
  }
  ExpectSameBitsAtEveryWidth(handed);
}

TEST(Handover, BadOneFailsAloneAndNamesItsField) {
  const Creature creature = Biped();
  World world;
  TickOutputs outputs;
  StepOrThrow(world, {.spawns = {{.id = 1, .rig = creature.Build()}}}, outputs);
  const auto refusal = [&](CreatureInput input) {
    input.id = 1;
    EXPECT_EQ(world.Step({.creatures = {input}}, outputs), absl::OkStatus());
    EXPECT_EQ(outputs.poses.at(0).planted_legs, 0b11);
    return std::string(outputs.failures.at(0).status.message());
  };
  std::vector<float> pose = LyingDown(creature).Floats();
  EXPECT_THAT(refusal({.pose = pose}), HasSubstr("pose: nothing takes one"));
  EXPECT_THAT(refusal({.handovers = {{}, {.mask = {{"hip_L"}}}}}),
              HasSubstr("handovers[1].mask.joints[0]: no joint \"hip_L\"; did you mean"));
  for (const float blend_s : {-1.0f, 61.0f, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_THAT(refusal({.handovers = {{.blend_s = blend_s}}}), HasSubstr("handovers[0].blend_s"));
  }
  EXPECT_THAT(refusal({.handovers = std::vector<Handover>(kMaxHandovers + 1)}),
              HasSubstr("handovers"));
  EXPECT_THAT(refusal({.pose = {0, 0, 0, 1}, .handovers = {{}}}), HasSubstr("pose: 4 floats"));
  pose[4] = std::numeric_limits<float>::infinity();
  EXPECT_THAT(refusal({.pose = pose, .handovers = {{}}}), HasSubstr("pose: \"root\": translation"));
}

}  // namespace
}  // namespace footfall::scenario
