#include "core/history/history.h"

#include <limits>
#include <random>

#include "core/history/capsule.h"
#include "core/history/packed_tick.h"
#include "tests/core/rig/build/dummy.h"
#include "tests/scenario/quirks.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

using absl::StatusCode;

// Its one capsule is a ball on the axis that it turns about.
class Rewinding : public testing::Test {
 protected:
  static constexpr float kBallM = 0.25f;

  Rewinding() {
    scenario::Creature biped = scenario::Biped();
    for (const Joint& joint : biped.skeleton.joints) {
      biped.spec.hitboxes.push_back({.joint = joint.name, .omit = true});
    }
    const int top = ParentsFirst(biped.skeleton).front();
    const Vec3 centre = biped.Build()->rest_pose[top].ToAffine().inverse() * Vec3(0, 1, 0);
    biped.spec.hitboxes[top] = {biped.skeleton.joints[top].name, centre, centre, kBallM};
    rig_ = biped.Build();
  }

  Pose At(CreatureId id, const Root& root, bool cut = false) const {
    Pose pose = RestPoseOf(rig_);
    pose.id = id;
    pose.root = root;
    pose.cut = cut;
    return pose;
  }

  void Add(double time_s, std::vector<Pose> poses, std::vector<Platform> platforms = {}) {
    history_.Add(
        std::make_shared<PosedTick>(PosedTick{0, time_s, std::move(poses), std::move(platforms)}));
  }

  double OffBy(double time_s, const Point& root_m) const {
    return (history_.PoseAt(1, time_s).value().root.position_m - root_m).norm();
  }

  static HitCast AlongX(double time_s) { return {time_s, {-5, 1, 0}, Vec3::UnitX(), 100}; }

  std::shared_ptr<const Rig> rig_;
  History history_;
};

TEST_F(Rewinding, QueriesShareABudget) {
  Add(1, {At(1, {{4, 0, 0}}), At(2, {{0, 0, 50}})});
  const int work = 2 + kHitWorkPerPart * (rig_->skeleton.size() + 1);
  HitBudget budget = {2 * work};
  EXPECT_THAT(history_.Cast(AlongX(1), &budget), Succeeds());
  EXPECT_THAT(history_.Overlap({1, {4, 1, 0}, 1}, &budget), Succeeds());
  EXPECT_THAT(history_.Cast(AlongX(1), &budget),
              FailsWith(StatusCode::kResourceExhausted, "fewer"));
}

TEST_F(Rewinding, CastFindsTheFirstThatItDoesNotIgnore) {
  Add(1, {At(1, {{4, 0, 0}}), At(2, {{2, 0, 0}}), At(3, {{-9, 0, 0}})});
  HitCast cast = AlongX(1);
  cast.direction *= 40;
  const Hit hit = history_.Cast(cast).value().value();
  EXPECT_EQ(hit.creature, 2);
  EXPECT_NEAR(hit.distance_m, 7 - kBallM, 1e-5);
  EXPECT_TRUE(hit.point_m.isApprox(Point(2 - kBallM, 1, 0), 1e-5));
  EXPECT_TRUE(hit.normal.isApprox(-Vec3::UnitX(), 1e-4));
  EXPECT_FALSE(hit.inside);

  cast.ignore = {2};
  EXPECT_EQ(history_.Cast(cast).value().value().creature, 1);
  cast.length_m = 8.7f;
  EXPECT_EQ(history_.Cast(cast).value(), std::nullopt);
  cast.radius_m = 0.1f;
  EXPECT_NEAR(history_.Cast(cast).value().value().distance_m, 8.9 - kBallM, 1e-5);
}

TEST_F(Rewinding, CastFromInsideSaysSo) {
  Add(1, {At(1, {{-5.1, 0, 0}})});
  const Hit hit = history_.Cast(AlongX(1)).value().value();
  EXPECT_TRUE(hit.inside);
  EXPECT_EQ(hit.distance_m, 0);
  EXPECT_NEAR(hit.point_m.x(), kBallM - 5.1, 1e-5);
}

TEST_F(Rewinding, OverlapGivesTheNearestInOrderUpToItsLimit) {
  std::vector<Pose> queue;
  for (int id = 1; id <= 300; ++id) queue.push_back(At(id, {{300.0 - id, 0, 0}}));
  Add(1, queue);
  const std::vector<Hit> near = history_.Overlap({1, {0, 1, 0}, 2.8f, {299}}).value();
  ASSERT_EQ(near.size(), 3);
  EXPECT_TRUE(near[0].inside);
  EXPECT_EQ(near[1].creature, 298);
  EXPECT_NEAR(near[2].distance_m, 3 - kBallM, 1e-5);

  const std::vector<Hit> all = history_.Overlap({1, {0, 1, 0}, 1000}).value();
  ASSERT_EQ(all.size(), kMaxOverlapHits);
  EXPECT_EQ(all.back().creature, 301 - kMaxOverlapHits);
}

TEST_F(Rewinding, CreatureIsThereFromItsSpawnUntilItsDespawn) {
  Add(1, {});
  Add(1.25, {At(1, {}, true)});
  Add(1.5, {});
  for (const auto& [time_s, there] :
       {std::pair{1.24, false}, {1.25, true}, {1.49, true}, {1.5, false}}) {
    EXPECT_EQ(history_.Cast(AlongX(time_s)).value().has_value(), there) << time_s;
  }
  EXPECT_THAT(history_.CapsulesAt(1, 1.1), FailsWith(StatusCode::kNotFound, "no creature 1"));
}

TEST_F(Rewinding, TurnsTheShortWayRound) {
  Add(1, {At(1, {.yaw_rad = 3})});
  Add(1.5, {At(1, {.yaw_rad = -3})});
  EXPECT_NEAR(std::abs(history_.PoseAt(1, 1.25)->root.yaw_rad), kPi, 1e-5);
}

TEST_F(Rewinding, RiderFollowsItsPlatformsArc) {
  const Root aboard = {{0, 0, 10}, 0, 7};
  Add(1, {At(1, aboard)}, {{7}});
  Add(1.5, {At(1, aboard)}, {{7, {0, 2, 0}, Quat(Eigen::AngleAxisf(kPi / 2, Vec3::UnitY()))}});
  const Point halfway_m(std::sqrt(50.0), 1, std::sqrt(50.0));
  EXPECT_LT(OffBy(1.25, halfway_m), 1e-4);
  EXPECT_NEAR(history_.PoseAt(1, 1.25)->root.yaw_rad, kPi / 4, 1e-5);
  EXPECT_EQ(history_.Overlap({1.25, halfway_m + Point::UnitY()})->size(), 1);
}

TEST_F(Rewinding, SteppingAboardHoldsAsBlendShowsIt) {
  const Pose ashore = At(1, {{1, 0, 0}});
  const Pose aboard = At(1, {{-8.9, 0, 0}, 0, 7});
  Add(1, {ashore}, {{7, {10, 0, 0}}});
  Add(1.5, {aboard}, {{7, {10, 0, 0}}});
  EXPECT_EQ(OffBy(1.25, Blend(ashore, aboard, 0.5f).root.position_m), 0);
  EXPECT_LT(OffBy(1.5, {1.1, 0, 0}), 1e-9);
}

TEST_F(Rewinding, KeepsItsSpanAndACopyKeepsWhatItHad) {
  EXPECT_THAT(history_.Cast(AlongX(0)), FailsWith(StatusCode::kOutOfRange, "no tick yet"));
  Add(0.125, {At(1, {})});
  const History copy = history_;
  for (int tick = 2; tick <= 24; ++tick) Add(tick / 8.0, {});
  EXPECT_EQ(history_.oldest_s(), 2);
  EXPECT_EQ(history_.tick_count(), 9);
  for (const double time_s : {1.999, 3.001}) {
    EXPECT_THAT(history_.Cast(AlongX(time_s)), FailsWith(StatusCode::kOutOfRange, "from 2 to 3"));
  }
  EXPECT_TRUE(copy.Cast(AlongX(0.125)).value().has_value());

  Add(1, {});
  EXPECT_EQ(history_.tick_count(), 1) << "an earlier tick starts it again";
  for (int tick = 1; tick < 1000; ++tick) Add(1 + tick * kMinTickS, {});
  EXPECT_EQ(history_.tick_count(), kMaxHistoryTicksPerS + 2);
}

TEST_F(Rewinding, BadNumbersNameTheirField) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  constexpr float kEndless = std::numeric_limits<float>::infinity();
  const Point zero = Point::Zero();
  const Vec3 way = Vec3::UnitX();
  const std::vector<CreatureId> too_many(kMaxIgnored + 1);
  Add(1, {At(1, {})});
  for (const auto& [cast, words] : std::vector<std::pair<HitCast, std::string>>{
           {{kNan, zero, way, 1}, "time_s: not finite"},
           {{1, {0, kNan, 0}, way, 1}, "origin_m: not finite"},
           {{1, {2e9, 0, 0}, way, 1}, "origin_m"},
           {{1, zero, Vec3::Zero(), 1}, "direction: has no length"},
           {{1, zero, {kEndless, 0, 0}, 1}, "direction: not finite"},
           {{1, zero, way, -1}, "length_m"},
           {{1, zero, way, kEndless}, "length_m: not finite"},
           {{1, zero, way, 1, -1}, "radius_m"},
           {{1, zero, way, 1, 0, too_many}, "ignore: 257 entries, but the limit is 256"}}) {
    EXPECT_THAT(history_.Cast(cast), IsInvalid(words));
  }
  EXPECT_THAT(history_.Overlap({1, {kNan, 0, 0}}), IsInvalid("centre_m"));
  EXPECT_THAT(history_.Overlap({1, zero, 2 * kMaxHitReachM}), IsInvalid("radius_m"));
  EXPECT_THAT(history_.Overlap({1, zero, 1, too_many}), IsInvalid("ignore"));
}

// Creatures of several rigs and sizes that walk past each other, of which one has its stretchy leg
// pulled far out. The ticks are kept both whole and packed.
class MixedCrowd : public testing::Test {
 protected:
  static constexpr CreatureId kCreatures = 6;

  MixedCrowd() {
    using namespace scenario;  // NOLINT(google-build-using-namespace)
    const std::vector<std::shared_ptr<const Rig>> rigs = {
        WithStretchyLegs(Biped()).Build(), InReverseOrder(WithRandomBoneAxes(Dog())).Build(),
        UnderArmature(Spider(), 0.01f, Quat(0.6f, 0.8f, 0, 0)).Build()};
    World world;
    TickOutputs outputs;
    std::shared_ptr<PackedTick> before;
    for (int tick = 0; tick < 40; ++tick) {
      TickInputs inputs;
      for (CreatureId id = 1; id <= kCreatures; ++id) {
        const auto lane = static_cast<float>(id);
        const Root root = {{0.7 * lane, 0, 0.004 * lane * tick}, 0.01f * static_cast<float>(tick)};
        if (tick == 0) inputs.spawns.push_back({id, rigs[id % rigs.size()], root, 0.4f * lane});
        inputs.creatures.push_back({.id = id, .root = root});
      }
      inputs.creatures[2].controls = {{.name = "L_foot_ik", .position_m = Point(2, 2, 0)}};
      EXPECT_THAT(world.Step(inputs, outputs), Succeeds());
      EXPECT_TRUE(outputs.failures.empty());
      whole_.Add(Copied(outputs, rigs));
      const auto packed = std::make_shared<PackedTick>();
      packed->Pack(world, outputs, before.get());
      packed_.Keep(before = packed);
    }
  }

  static std::shared_ptr<PosedTick> Copied(const TickOutputs& outputs,
                                           const std::vector<std::shared_ptr<const Rig>>& rigs) {
    auto tick = std::make_shared<PosedTick>(PosedTick{outputs.tick, outputs.time_s});
    for (const CreaturePose& solved : outputs.poses) {
      Pose pose = RestPoseOf(rigs[solved.id % rigs.size()]);
      pose.id = solved.id;
      pose.root = solved.root;
      pose.scale = solved.scale;
      solved.joints.CopyTo(pose.joints);
      for (int i = 0; Vec3 & scale : pose.scales) scale = solved.joints.scale(i++);
      tick->poses.push_back(pose);
    }
    return tick;
  }

  History whole_;
  History packed_;
};

TEST_F(MixedCrowd, PackedTicksGiveTheSameBits) {
  for (CreatureId id = 1; id <= kCreatures; ++id) {
    for (const double time_s : {whole_.oldest_s(), 0.31, whole_.newest_s()}) {
      const Pose whole = whole_.PoseAt(id, time_s).value();
      const Pose packed = packed_.PoseAt(id, time_s).value();
      EXPECT_EQ(packed.joints, whole.joints) << id;
      EXPECT_EQ(packed.scales, whole.scales) << id;
    }
  }
}

TEST_F(MixedCrowd, BoundsLoseNoHit) {
  std::mt19937 bits(7);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int i = 0; i < 500; ++i) {
    SCOPED_TRACE(i);
    const double time_s = 0.34 + 0.32 * any(bits);
    std::vector<Capsule> capsules;
    for (CreatureId id = 1; id <= kCreatures; ++id) {
      const std::vector<Capsule> own = whole_.CapsulesAt(id, time_s).value();
      capsules.insert(capsules.end(), own.begin(), own.end());
    }
    const Point aim_m = capsules[bits() % capsules.size()].end_m;
    const Vec3 way = Point{any(bits), any(bits), any(bits)}.normalized().cast<float>();
    const HitCast cast = {time_s, Moved(aim_m, -20 * way), way, 40, i % 2 == 0 ? 0 : 0.1f};
    double nearest_m = cast.length_m;
    for (const Capsule& capsule : capsules) {
      const UnitRay ray = {cast.origin_m, way.cast<double>().normalized()};
      nearest_m = std::min(nearest_m, EnterCapsule(ray, capsule, cast.radius_m).value_or(40));
    }
    const std::optional<Hit> hit = whole_.Cast(cast).value();
    ASSERT_TRUE(hit.has_value());
    ASSERT_NEAR(hit->distance_m, nearest_m, 1e-5);
    ASSERT_EQ(packed_.Cast(cast).value(), hit);
    ASSERT_TRUE(packed_.Overlap({time_s, aim_m}).value().at(0).inside);
  }
}

}  // namespace
}  // namespace footfall
