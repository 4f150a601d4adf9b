// What an artist can do with a gait: shape it, have it learnt from a clip, and take loops away.
#include <algorithm>
#include <cmath>
#include <map>

#include "core/authoring/cycles.h"
#include "core/authoring/learn_gait.h"
#include "core/rig/anatomy.h"
#include "tests/scenario/clips.h"
#include "tests/scenario/gait_measures.h"
#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Creature WithGait(Creature creature, GaitSpec gait) {
  gait.idle = gait.variety = 0;
  creature.spec.gait = std::move(gait);
  return creature;
}

Trace CruisingAt(double froude, const Creature& creature) {
  return Play(Walking(creature, SpeedAt(froude, creature)), 10s).During(5s);
}

double MeanHipHeightM(const Trace& trace) {
  return Mean(trace, [&](const Frame& frame) { return HipHeightM(trace, frame); });
}

double MeanRiseOf(const Trace& trace, std::string_view from, std::string_view to) {
  return Mean(trace, [&](const Frame& frame) {
    return std::asin((trace.At(frame, to) - trace.At(frame, from)).normalized().y());
  });
}

TEST(GaitSpec, TableSetsDutyOrderAndChangesOfGait) {
  // A camel's pace, with the legs of each side together.
  const Creature camel =
      WithGait(Quadruped(),
               {.table = {{.kind = GaitKind::kWalk, .duty = 0.75f, .footfalls = {0, 0.5f, 0, 0.5f}},
                          {.kind = GaitKind::kTrot, .from_froude = 0.3f}}});
  const Trace pace = CruisingAt(0.1, camel);
  EXPECT_NEAR(DutyFactor(pace, 0), 0.75, 0.02);
  EXPECT_LT(WorstPhaseError(pace, 0, 2, 0), 0.02);
  ExpectSureFooted(pace);
  EXPECT_EQ(CruisingAt(0.4, camel).frames.back().gait, Gait::kTrot);
}

TEST(GaitSpec, PresetsChangeTheMannerAndKeepTheFeet) {
  for (const Creature& creature : {Biped(kHumanLegs), Quadruped()}) {
    SCOPED_TRACE(creature.name);
    const Trace plain = CruisingAt(0.15, creature);
    const auto with = [&](GaitPreset preset) {
      const Creature styled = WithGait(creature, {.preset = preset});
      ExpectSureFooted(Play(Following(styled, {{2s, 0.7}, {2s, 2.5}, {2s, 0.5, 0, 1}}), 8s));
      return CruisingAt(0.15, styled);
    };
    const int hip = plain.legs.back().joints[0];
    EXPECT_GT(HeightRangeM(with(GaitPreset::kHeavy), hip), 1.3 * HeightRangeM(plain, hip));
    EXPECT_GT(StepHeightM(with(GaitPreset::kProud)), 1.5 * StepHeightM(plain));
    EXPECT_LT(MeanHipHeightM(with(GaitPreset::kSneaking)), 0.86 * MeanHipHeightM(plain));
    EXPECT_LT(HeightRangeM(with(GaitPreset::kMechanical), hip), 0.6 * HeightRangeM(plain, hip));
  }
}

TEST(GaitSpec, ErrorsNameTheField) {
  const auto error = [](GaitSpec gait) {
    const Creature biped = WithGait(Biped(), std::move(gait));
    return std::string(BuildRig(biped.skeleton, biped.spec).status().message());
  };
  EXPECT_THAT(
      error({.table = {{.kind = GaitKind::kTrot}}}),
      HasSubstr(
          "gait.table[0].kind: a body with these legs has only: GAIT_KIND_WALK GAIT_KIND_RUN"));
  EXPECT_THAT(error({.table = {{.footfalls = {0}}}}),
              HasSubstr("gait.table[0].footfalls: 1 are given, but there are 2 legs"));
  EXPECT_THAT(error({.table = {{.duty = 1}}}), HasSubstr("gait.table[0].duty"));
  EXPECT_THAT(error({.table = {{}, {}}}), HasSubstr("GAIT_KIND_WALK twice"));
  EXPECT_THAT(error({.curves = {.sway = NAN}}), HasSubstr("gait.curves.sway"));
  EXPECT_THAT(error({.posture = {.turns = {{"knee_l"}}}}),
              HasSubstr("gait.posture.turns[0].joint"));
}

TEST(GaitSpec, EveryFieldCountsInARigsId) {
  const Creature biped = Biped();
  EXPECT_NE(WithGait(biped, {.seed = 1}).Build()->id, biped.Build()->id);
  EXPECT_NE(WithGait(biped, {.table = {{.duty = 0.7f}}}).Build()->id, biped.Build()->id);
}

TEST(Alive, GaitIsLearntFromAClip) {
  const Creature teacher = WithGait(
      Calm(Quadruped()), {.stride = 0.8f,
                          .lift = 2,
                          .bob = 1.6f,
                          .table = {{.duty = 0.7f, .footfalls = {0.1f, 0.6f, 0, 0.5f}}},
                          .posture = {.height = 0.88f, .turns = {{"tail1", Vec3(50, 0, 0)}}}});
  Creature pupil = Calm(Quadruped());
  const std::shared_ptr<const Clip> clip = Upload(pupil, Captured(teacher, SpeedAt(0.1, teacher)));
  pupil.spec.gait = LearnGait(*pupil.Build(), *clip, 1).value();

  for (const double froude : {0.1, 0.05, 0.2}) {
    SCOPED_TRACE(froude);
    const Trace wanted = CruisingAt(froude, teacher);
    const Trace learnt = CruisingAt(froude, pupil);
    EXPECT_NEAR(DutyFactor(learnt, 0), 0.7, 0.03);
    EXPECT_LT(WorstPhaseError(learnt, 2, 0, 0.1), 0.03);
    EXPECT_NEAR(StrideM(learnt) / StrideM(wanted), 1, 0.05);
    EXPECT_NEAR(StepHeightM(learnt) / StepHeightM(wanted), 1, 0.1);
    const int hip = wanted.legs.back().joints[0];
    EXPECT_NEAR(HeightRangeM(learnt, hip) / HeightRangeM(wanted, hip), 1, 0.2);
    EXPECT_NEAR(MeanHipHeightM(learnt), MeanHipHeightM(wanted), 5_mm);
    EXPECT_NEAR(MeanRiseOf(learnt, "tail1", "tail4"), MeanRiseOf(wanted, "tail1", "tail4"), 5_deg);
  }
  ExpectSureFooted(Play(Walking(pupil, 0.6).On(Stairs(0.08, 0.25, 5)), 10s));

  const ClipSource nod = {
      .name = "nod",
      .tracks = {Swinging("head", Vec3::UnitX(), 1s, [](Seconds time) { return time.count(); })}};
  EXPECT_THAT(std::string(LearnGait(*pupil.Build(), *Upload(pupil, nod), 1).status().message()),
              HasSubstr("stands on the spot"));
}

TEST(Learning, ATrotLeavesTheWalkItsFourBeats) {
  const Creature teacher = Calm(Quadruped());
  Creature pupil = teacher;
  const std::shared_ptr<const Clip> clip = Upload(pupil, Captured(teacher, SpeedAt(0.9, teacher)));
  pupil.spec.gait = LearnGait(*pupil.Build(), *clip, 1).value();
  ASSERT_EQ(pupil.spec.gait.table.size(), 1);
  EXPECT_EQ(pupil.spec.gait.table[0].kind, GaitKind::kTrot);
}

// Twice round a loop, under a root that moves as it says.
Trace Played(const GaitCycle& cycle) {
  const std::shared_ptr<const Rig>& rig = cycle.frames.front().rig;
  Trace trace(cycle.name, rig, Flat());
  const size_t count = cycle.frames.size() - 1;
  const double frame_s = cycle.duration_s / static_cast<double>(count);
  const Eigen::AngleAxisd half_turn(cycle.motion.turn_radps * frame_s / 2, Point::UnitY());
  Placement root = Placement::Identity();
  for (size_t i = 0; i <= 2 * count; ++i) {
    const Pose& pose = cycle.frames[i % count];
    std::vector<Transform> locals = rig->rest_pose;
    for (size_t j = 0; j < locals.size(); ++j)
      locals[j] = {pose.translation(j), pose.rotation(j), locals[j].scale};
    trace.frames.push_back({.time = Seconds(frame_s * static_cast<double>(i)),
                            .root = root,
                            .joints = trace.Pose(root, locals),
                            .planted_legs = pose.planted_legs});
    root = root * half_turn *
           Eigen::Translation3d(cycle.motion.velocity_mps.cast<double>() * frame_s) * half_turn;
  }
  return trace;
}

// How suddenly a joint's rates of turn and of travel change at a frame.
std::pair<float, float> KinkAt(const GaitCycle& cycle, int joint, size_t at) {
  const size_t count = cycle.frames.size() - 1;
  const Pose &before = cycle.frames[(at + count - 1) % count], &now = cycle.frames[at],
             &after = cycle.frames[(at + 1) % count];
  const Quat expected =
      now.rotation(joint) * before.rotation(joint).conjugate() * now.rotation(joint);
  return {
      expected.angularDistance(after.rotation(joint)),
      (after.translation(joint) - 2 * now.translation(joint) + before.translation(joint)).norm()};
}

// The rate changes no more at the seam than it does somewhere within the loop. A leg may land just
// at the seam, so it is compared with the like joints of the others too.
void ExpectNoKink(const GaitCycle& cycle) {
  const std::vector<Joint>& joints = cycle.frames.front().rig->skeleton.joints;
  const auto stem = [&](int joint) {
    return joints[joint].name.substr(0, joints[joint].name.find_first_of("_0123456789"));
  };
  std::map<std::string, std::pair<float, float>> most;
  for (int joint = 0; joint < std::ssize(joints); ++joint) {
    auto& [most_rad, most_m] = most[stem(joint)];
    for (size_t at = 1; at + 1 < cycle.frames.size(); ++at) {
      const auto [rad, m] = KinkAt(cycle, joint, at);
      most_rad = std::max(most_rad, rad), most_m = std::max(most_m, m);
    }
  }
  for (int joint = 0; joint < std::ssize(joints); ++joint) {
    const auto [rad, m] = KinkAt(cycle, joint, 0);
    EXPECT_LT(rad, most[stem(joint)].first + 0.5_deg) << joints[joint].name;
    EXPECT_LT(m, most[stem(joint)].second + 1_mm) << joints[joint].name;
  }
}

std::vector<std::string> ExpectSeamlessCycles(Creature creature) {
  creature.spec.gait.idle = creature.spec.gait.variety = std::nullopt;
  creature.spec.gaze = {};
  std::vector<std::string> names;
  const std::vector<GaitCycle> cycles = BakeCycles(*creature.Build(), 1, 60).value();
  for (const GaitCycle& cycle : cycles) {
    SCOPED_TRACE(creature.name + " " + cycle.name);
    names.push_back(cycle.name);
    EXPECT_EQ(cycle.frames.front().joints, cycle.frames.back().joints);
    ExpectNoKink(cycle);
    const Trace trace = Played(cycle);
    EXPECT_THAT(WorstSlide(trace), IsUnder(1_mm));
    EXPECT_THAT(WorstSink(trace), IsUnder(1_mm));
    if (cycle.name == "idle") continue;
    EXPECT_EQ(cycle.markers.size(), 2 * trace.legs.size());
    const int hind_left = trace.leg_count() - 2;
    float times_s = 0;
    for (const FootMarker& marker : cycle.markers)
      times_s += marker.leg == hind_left ? marker.time_s : 0;
    EXPECT_NEAR(times_s / cycle.duration_s, 1, 0.01) << "it does not start in mid-stance";
  }
  return names;
}

TEST(Alive, CyclesLoopWithoutASeam) {
  EXPECT_THAT(ExpectSeamlessCycles(Biped(kHumanLegs)),
              ElementsAre("idle", "walk", "run", "backward", "strafe_left", "strafe_right",
                          "turn_left", "turn_right"));
  EXPECT_THAT(ExpectSeamlessCycles(Quadruped()),
              testing::IsSupersetOf({"walk", "trot", "canter", "gallop"}));
  EXPECT_THAT(ExpectSeamlessCycles(Spider()), testing::IsSupersetOf({"creep", "walk", "run"}));
  EXPECT_THAT(std::string(BakeCycles(*Snake().Build(), 1, 60).status().message()),
              HasSubstr("no legs"));
  EXPECT_THAT(std::string(BakeCycles(*Biped().Build(), NAN, 60).status().message()),
              HasSubstr("scale"));
}

TEST(Cycles, EveryLiftHasItsPlantThoughStepsAreUneven) {
  const Creature striding = WithGait(Quadruped(), {.stride = 2});
  const std::vector<GaitCycle> cycles = BakeCycles(*striding.Build(), 1, 30).value();
  for (const GaitCycle& cycle : cycles) {
    std::vector<int> plants(4);
    for (const FootMarker& marker : cycle.markers) plants[marker.leg] += marker.plants ? 1 : -1;
    EXPECT_THAT(plants, testing::Each(0)) << cycle.name;
  }
}

TEST(Cycles, AGaitWithNoSpeedsOfItsOwnIsLeftOut) {
  const Creature runner =
      WithGait(Biped(), {.table = {{.kind = GaitKind::kRun, .from_froude = 1e-5f}}});
  EXPECT_EQ(BakeCycles(*runner.Build(), 1, 30).value()[1].name, "run");
}

TEST(GaitSpec, TheLeastRootSmoothingIsNone) {
  const Creature biped = WithGait(Biped(), {.root_smoothing = 1e-15f});
  EXPECT_EQ(biped.Build()->anatomy->metrics.gaits->root_smoothing, 0);
}

}  // namespace
}  // namespace footfall::scenario
