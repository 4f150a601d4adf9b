// Clips and poses in the place of the gait.
#include <cmath>

#include "core/world/world.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

// How far any joint is from where the clip, looping from time zero, has it.
Measurement WorstDeparture(const Trace& trace, const ClipSource& source, Seconds lasts) {
  const Skeleton& skeleton = trace.rig->skeleton;
  Measurement worst;
  for (const Frame& frame : trace.frames) {
    std::vector<Transform> pose =
        PoseOf(source, skeleton, Seconds(std::fmod(frame.time.count(), lasts.count())));
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      if (skeleton.joints[joint].parent == kNoJoint) pose[joint] = trace.rig->rest_pose[joint];
    }
    const std::vector<Placement> wanted = trace.Pose(frame.root, pose);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      worst.KeepMost((frame.At(joint) - wanted[joint].translation()).norm(), trace,
                     skeleton.joints[joint].name, frame);
    }
  }
  return worst;
}

Script SendingPoses(const Creature& creature, const ClipSource& source, Seconds lasts) {
  return [=](const Cue& cue) {
    for (const Transform& local :
         PoseOf(source, creature.skeleton, Seconds(std::fmod(cue.time.count(), lasts.count())))) {
      cue.input.pose.insert(cue.input.pose.end(), local.rotation.coeffs().begin(),
                            local.rotation.coeffs().end());
      cue.input.pose.insert(cue.input.pose.end(), local.translation.begin(),
                            local.translation.end());
    }
  };
}

ClipSource Swaying() {
  const auto sway = [](Seconds time) { return 20_deg * std::sin(std::numbers::pi * time.count()); };
  return {.name = "sway",
          .tracks = {Swinging("spine1", Vec3::UnitZ(), 2s, sway),
                     Swinging("head", Vec3::UnitY(), 2s, sway)}};
}

// The second difference of any joint's place.
Measurement WorstClipJolt(const Trace& trace) {
  Measurement worst;
  for (size_t i = 2; i < trace.frames.size(); ++i) {
    for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
      const Point jolt = trace.frames[i].At(joint) - 2 * trace.frames[i - 1].At(joint) +
                         trace.frames[i - 2].At(joint);
      worst.KeepMost(jolt.norm(), trace, trace.rig->skeleton.joints[joint].name, trace.frames[i]);
    }
  }
  return worst;
}

TEST(Layers, ClipIsKeptOnFlatGround) {
  for (const Creature& creature : {Biped(), Dog(), Hexapod(), WithDetachedFeet(Biped()),
                                   InReverseOrder(WithRandomBoneAxes(
                                       Turned(Quadruped(), TurnAbout(Point::UnitX(), 90_deg))))}) {
    const ClipSource walk = Captured(creature, 0.6);
    const auto clip = Upload(creature, walk);
    const Seconds lasts(clip->duration_s);
    const Scenario going = Turning(creature, 0.6, 20_deg_per_s);
    const Scenario uploaded =
        going.At(0s, PlayingBase({.clips = {{clip}}, .rate = 1, .locks_feet = false}));
    EXPECT_THAT(WorstDeparture(Play(uploaded, 3s), walk, lasts), IsUnder(1_mm));
    const Scenario streamed = going.At(0s, PlayingBase({.takes_poses = true, .locks_feet = false}))
                                  .EachTick(SendingPoses(creature, walk, lasts));
    EXPECT_THAT(WorstDeparture(Play(streamed, 3s), walk, lasts), IsUnder(1_mm));
    EXPECT_THAT(WorstDeparture(Play(going, 3s), walk, lasts), IsOver(10_mm));
  }
  // Locks change nothing where a clip's feet do not slide.
  const Scenario swaying =
      Standing(Biped()).At(0s, PlayingBase({.clips = {{Upload(Biped(), Swaying())}}}));
  EXPECT_THAT(WorstDeparture(Play(swaying, 3s), Swaying(), 2s), IsUnder(1_mm));
}

TEST(Layers, ClipFeetAdaptToGround) {
  const Creature biped = Biped();
  const Scenario walk =
      Walking(biped, 0.6)
          .RootOn(Flat())
          .At(0s,
              PlayingBase({.clips = {{Upload(biped, Captured(biped, 0.6))}}, .locks_feet = false}));
  const auto level = [](double y_m) {
    return std::vector<Strip::Corner>{{-kTerrainEdgeM, y_m}, {kTerrainEdgeM, y_m}};
  };
  const Trace flat = Play(walk, 5s).During(2s);
  for (const auto& [left_m, right_m] :
       {std::pair{0.1, 0.1}, {-0.1, -0.1}, {0.1, 0.0}, {0.0, -0.1}}) {
    const Terrain split = Strips(
        {{.corners = level(left_m), .right_x_m = 0}, {.corners = level(right_m), .left_x_m = 0}});
    const Trace trace = Play(walk.On(split), 5s).During(2s);
    for (int leg = 0; leg < 2; ++leg) {
      const std::vector<int>& joints = trace.legs[leg].joints;
      const Point raised(0, leg == 0 ? left_m : right_m, 0);
      const auto off = [&](const Frame& frame) {
        return (frame.At(joints[2]) - flat.FrameAt(frame.time - frame.dt / 2).At(joints[2]) -
                raised)
            .norm();
      };
      const auto turned = [&](const Frame& frame) {
        return AngleBetween(
            trace.Direction(frame, joints[1], Point::UnitX()),
            flat.Direction(flat.FrameAt(frame.time - frame.dt / 2), joints[1], Point::UnitX()));
      };
      EXPECT_THAT(Most(trace, "ankle", off), IsUnder(2_mm)) << left_m << " " << right_m;
      EXPECT_THAT(Most(trace, "knee's plane", turned), IsUnder(2_deg));
    }
  }
}

// Layers.ClipFeetLockAndReportSteps does the same with a clip that an animator made.
TEST(Layers, CapturedFeetLockOnStairs) {
  for (const Creature& creature : {Quadruped(), Biped()}) {
    const auto clip = Upload(creature, Captured(creature, 0.6));
    const auto walk = [&](bool locks) {  // Said to be slower than it is, so its feet would slide.
      const BaseLayer base = {.clips = {{clip, 0.85f * clip->speed}}, .locks_feet = locks};
      return Play(Walking(creature, 0.6)
                      .On(Stairs(0.08, 0.3, 5))
                      .AnsweredBy(Late(2))
                      .At(0s, PlayingBase(base)),
                  12s);
    };
    const Trace locked = walk(true);
    EXPECT_THAT(WorstSlide(locked.During(2s)), IsUnder(5_mm));
    EXPECT_THAT(WorstSink(locked.During(2s)), IsUnder(15_mm));
    EXPECT_THAT(FewestPlants(locked), IsOver(8));
    EXPECT_THAT(EventFaults(locked), testing::IsEmpty());
    EXPECT_THAT(WorstSlide(walk(false).During(2s)), IsOver(15_mm));
  }
}

TEST(Layers, ClipsBlendBySpeed) {
  const Creature biped = Biped();
  const auto slow = Upload(biped, Captured(biped, 0.5));
  const auto fast = Upload(biped, Captured(biped, 0.9));
  EXPECT_NEAR(slow->speed, 0.5, 0.02);
  EXPECT_NEAR(fast->speed, 0.9, 0.04);
  const Script base = PlayingBase({.clips = {{fast}, {Upload(biped, Swaying())}, {slow}}});
  EXPECT_THAT(WorstDeparture(Play(Standing(biped).At(0s, base), 2s), Swaying(), 2s), IsUnder(1_mm));

  const auto cycle_s = [&](double speed_mps) {
    const Trace trace = Play(Walking(biped, speed_mps).At(0s, base), 8s).During(3s);
    EXPECT_THAT(WorstSlide(trace), IsUnder(5_mm));
    const std::vector<Event> plants = trace.Events(EventType::kPlant, 0);
    return (plants.back().time_s - plants.front().time_s) / static_cast<double>(plants.size() - 1);
  };
  EXPECT_NEAR(cycle_s(0.5), slow->duration_s, 0.04);
  EXPECT_NEAR(cycle_s(0.9), fast->duration_s, 0.04);
  EXPECT_THAT(cycle_s(0.7),
              testing::AllOf(testing::Lt(slow->duration_s), testing::Gt(fast->duration_s)));
}

TEST(Layers, ClipsFollowTheWayOfTravel) {
  const Creature biped = Biped();
  const auto ahead = Upload(biped, Captured(biped, 0.5));
  const auto back = Upload(biped, Captured(biped, -0.4));
  for (const BaseLayer& base : {BaseLayer{{{ahead}}}, BaseLayer{{{ahead}, {back}}}}) {
    for (const double speed_mps : {0.45, -0.45}) {
      const Trace trace = Play(Walking(biped, speed_mps).At(0s, PlayingBase(base)), 6s).During(2s);
      EXPECT_THAT(FewestPlants(trace), IsOver(2)) << speed_mps;
      EXPECT_THAT(WorstSlide(trace), IsUnder(5_mm)) << speed_mps;
    }
  }
  const Script slide = [](const Cue& cue) { cue.input.glide = Glide::kSliding; };
  const Trace sliding =
      Play(Walking(biped, 0.5).At(0s, PlayingBase({{{ahead}}})).At(2s, slide), 5s);
  EXPECT_THAT(sliding.During(3s).steps(), testing::IsEmpty());
}

TEST(Layers, ClipChangeDoesNotPop) {
  const Creature biped = Biped();
  const auto sway = Upload(biped, Swaying());
  const auto bow = Upload(
      biped, {.name = "bow",
              .tracks = {Swinging("spine1", Vec3::UnitX(), 1s, [](Seconds) { return 40_deg; })}});
  const auto changes = [&](float blend_s) {
    return Play(Standing(biped)
                    .At(1s, PlayingBase({.clips = {{sway}}, .blend_s = blend_s}))
                    .At(2.3s, PlayingBase({.clips = {{bow}}, .blend_s = blend_s}))
                    .At(2.5s, PlayingBase({.clips = {{sway}}, .blend_s = blend_s}))
                    .At(4.2s, PlayingBase({.blend_s = blend_s})),
                6s);
  };
  const Trace eased = changes(0.4f);
  EXPECT_THAT(WorstClipJolt(eased), IsUnder(8_mm));
  EXPECT_THAT(WorstClipJolt(changes(0)), IsOver(100_mm));
  EXPECT_THAT(WorstDifference(eased.During(5.5s), Play(Standing(biped), 6s).During(5.5s)),
              IsUnder(1_mm));

  // Between the gait and a clip in mid-stride, the steps that are told still make sense.
  const Trace walking =
      Play(Walking(biped, 0.6)
               .At(2.2s, PlayingBase({.clips = {{Upload(biped, Captured(biped, 0.6))}}}))
               .At(4.5s, PlayingBase({})),
           7s);
  EXPECT_THAT(EventFaults(walking), testing::IsEmpty());
  EXPECT_THAT(WorstClipJolt(walking),
              IsUnder(2 * WorstClipJolt(Play(Walking(biped, 0.6), 7s)).value));
}

TEST(Layers, ClipIsStoredOnce) {
  const Creature dog = Dog();
  // They move alike, since the room that a world keeps for probes depends on what its feet ask.
  const auto lasting = [&](Seconds length) {
    return Upload(dog,
                  {.name = "still",
                   .tracks = {Swinging("head", Vec3::UnitY(), length, [](Seconds) { return 0; })}});
  };
  const auto clip = lasting(1s);
  const auto long_clip = lasting(600s);
  const auto bytes_playing = [&](const std::shared_ptr<const Clip>& played) {
    TickInputs tick;
    const auto rig = dog.Build();
    for (CreatureId id = 1; id <= 100; ++id) {
      tick.spawns.push_back({.id = id, .rig = rig});
      tick.creatures.push_back({.id = id, .base = BaseLayer{.clips = {{played}}}});
    }
    World world;
    TickOutputs outputs;
    StepOrThrow(world, tick, outputs);
    EXPECT_THAT(world.clips(), testing::ElementsAre(played));
    EXPECT_THAT(std::string(World().Restore(world.Save(), world.rigs()).status().message()),
                testing::HasSubstr("needs the clip"));
    return world.state_bytes();
  };
  EXPECT_GT(long_clip->bytes(), 100 * clip->bytes());
  EXPECT_EQ(bytes_playing(long_clip), bytes_playing(clip));
}

}  // namespace
}  // namespace footfall::scenario
