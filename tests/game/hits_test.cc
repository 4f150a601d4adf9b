// Hit tests in a driver's history and over the RPC, against what an engine would have drawn.
#include "client/sdk/hits.h"

#include <limits>

#include "client/sdk/internal/call_once.h"
#include "client/sdk/player.h"
#include "core/convention/convert.h"
#include "footfall/v1/hit_service.grpc.pb.h"
#include "proto/wire/rig.h"
#include "tests/game/driving.h"
#include "tests/game/engines.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

using absl::StatusCode;

// Asks the driver's history and the server, which must agree.
class Referee {
 public:
  Referee(const Client& client, std::string world, double tolerance = 0)
      : client_(client),
        world_(std::move(world)),
        driver_(Driver::Connect(client, world_, Patient()).value()),
        tolerance_(tolerance) {}

  const History& history() const { return driver_.history(); }

  std::shared_ptr<const TickResult> Tick(TickInputs inputs) {
    const auto result = TickAndWait(driver_, std::move(inputs));
    EXPECT_TRUE(result->failures.empty()) << result->failures.front().status;
    return result;
  }

  std::vector<Hit> Ask(const HitCast& cast) const {
    std::vector<Hit> hits;
    if (const std::optional<Hit> hit = history().Cast(cast).value()) hits.push_back(*hit);
    return Confirmed(cast, hits);
  }

  std::vector<Hit> Ask(const HitOverlap& overlap) const {
    return Confirmed(overlap, history().Overlap(overlap).value());
  }

 private:
  std::vector<Hit> Confirmed(const HitQuery& query, std::vector<Hit> own) const {
    const HitAnswers answers = QueryHits(client_, world_, {&query, 1}).value();
    EXPECT_EQ(answers.oldest_s, history().oldest_s());
    EXPECT_EQ(answers.newest_s, history().newest_s());
    const std::vector<Hit>& served = answers.results.at(0).value();
    EXPECT_EQ(served.size(), own.size());
    for (size_t i = 0; i < std::min(served.size(), own.size()); ++i) {
      EXPECT_EQ(std::tie(served[i].creature, served[i].joint, served[i].inside),
                std::tie(own[i].creature, own[i].joint, own[i].inside));
      EXPECT_NEAR(served[i].distance_m, own[i].distance_m, tolerance_);
      EXPECT_LE((served[i].point_m - own[i].point_m).norm(), tolerance_);
      EXPECT_LE((served[i].normal - own[i].normal).norm(), tolerance_ > 0 ? 0.01 : 0);
    }
    return own;
  }

  Client client_;
  std::string world_;
  Driver driver_;
  double tolerance_;
};

// Where an engine that blends two ticks would draw a joint of their first creature.
Affine ShownJoint(const TickResult& from, const TickResult& to, float share, int joint,
                  const Engine& engine = kGltfEngine) {
  const Pose& a = from.poses.at(0);
  const Pose& b = to.poses.at(0);
  const auto lerp = [&](const auto& start, const auto& end) {
    return Vec3((start + (end - start) * share).template cast<float>());
  };
  Affine frame = Affine::Identity();
  for (; joint != kNoJoint; joint = a.rig->skeleton.joints[joint].parent) {
    const Transform local = {lerp(a.translation(joint), b.translation(joint)),
                             a.rotation(joint).slerp(share, b.rotation(joint)),
                             a.rig->rest_pose[joint].scale};
    frame = local.ToAffine() * frame;
  }
  Transform actor = {lerp(a.root.position_m, b.root.position_m), Quat::Identity(),
                     Vec3::Constant(a.scale)};
  float yaw_rad = std::lerp(a.root.yaw_rad, b.root.yaw_rad, share);
  if (a.root.platform != kNoPlatform) {
    const Quat turn = from.platforms.at(0).rotation.slerp(share, to.platforms.at(0).rotation);
    actor.translation =
        lerp(from.platforms[0].position_m, to.platforms[0].position_m) + turn * actor.translation;
    actor.rotation = turn;
  }
  actor.rotation *= Quat(Eigen::AngleAxisf(yaw_rad, engine.up));
  return actor.ToAffine() * frame;
}

// A pea beside a joint and clear of the body, which only a shot at the right place and time hits.
HitboxSpec PeaBeside(const Skeleton& skeleton, const std::string& joint, const Engine& engine) {
  const Affine rest = RestModel(skeleton)[FindJoint(skeleton, joint).value()];
  const Vec3 centre = rest.linear().inverse() * engine.Vector({.left = 0.6f});
  return {joint, centre, centre, 0.002f * engine.units_per_m};
}

Root Trotting(int tick) {
  const double yaw_rad = 0.01 * tick;
  return {{4 - 4 * std::cos(yaw_rad), 0, 4 * std::sin(yaw_rad)}, static_cast<float>(yaw_rad)};
}

HitCast ShotFromAbove(double time_s, const Vec3& aim, const Engine& engine = kGltfEngine) {
  return {time_s, (aim + engine.Vector({.up = 5})).cast<double>(), -engine.up,
          10 * engine.units_per_m};
}

TEST_F(GameServers, RewoundRayHitsWhatWasShown) {
  constexpr int kTeleport = 100;
  const HitboxSpec pea = PeaBeside(skeleton_, rig_->spec.legs[0].joints[1], kGltfEngine);
  const int shin = FindJoint(skeleton_, pea.joint).value();
  const auto rig = client_.RegisterRig(skeleton_, {.hitboxes = {{pea.joint}, pea}}).value();
  for (int joint = 0; joint < skeleton_.size(); ++joint) {
    EXPECT_EQ(std::ranges::count(rig_->hitboxes, joint, &Hitbox::joint),
              skeleton_.joints[joint].skin_local.empty() ? 0 : 1);
  }

  proxy_.Delay(std::chrono::milliseconds(1));
  Referee referee(client_, "range");
  Results shown = {referee.Tick({.spawns = {{1, rig}}})};
  for (int tick = 1; tick < 120; ++tick) {
    Root root = Trotting(tick);
    if (tick >= kTeleport) root.position_m.x() += 6;
    shown.push_back(referee.Tick({.creatures = {{1, root, {}, {}, tick == kTeleport}}}));
  }
  const double now_s = shown.back()->time_s;
  EXPECT_EQ(referee.history().newest_s(), now_s);
  EXPECT_NEAR(referee.history().oldest_s(), now_s - 1, 0.017);
  EXPECT_THAT(referee.history().PoseAt(1, now_s - 1), Succeeds());

  int missed_at_the_next_tick = 0;
  for (int tick = 60; tick < 119; tick += 3) {
    SCOPED_TRACE(tick);
    const TickResult& from = *shown[tick];
    const TickResult& to = *shown[tick + 1];
    const float share = 0.3f + 0.1f * static_cast<float>(tick % 5);
    const double time_s = std::lerp(from.time_s, to.time_s, double{share});
    const float shown_share = tick + 1 == kTeleport ? 0 : share;
    const Vec3 pea_m = ShownJoint(from, to, shown_share, shin) * *pea.start;
    const std::vector<Hit> hits = referee.Ask(ShotFromAbove(time_s, pea_m));
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].joint, shin);
    EXPECT_NEAR(hits[0].distance_m, 5 - *pea.radius, 1e-4);
    if (referee.Ask(ShotFromAbove(to.time_s, pea_m)).empty()) ++missed_at_the_next_tick;

    for (const Hitbox& box : rig->hitboxes) {
      const Vec3 end_m = ShownJoint(from, to, shown_share, box.joint) * box.end;
      const HitOverlap touch = {time_s, end_m.cast<double>()};
      EXPECT_EQ(referee.history().Overlap(touch).value().size(), 1) << box.joint;
    }
  }
  EXPECT_GE(missed_at_the_next_tick, 16) << "of 20: a planted shin is nearly still at times";

  const double leaping_s = shown[kTeleport]->time_s - 0.5 / 60;
  const Point left_m = shown[kTeleport - 1]->poses[0].root.position_m;
  EXPECT_EQ(referee.Ask(HitOverlap{leaping_s, left_m, 1}).size(), 1);
  EXPECT_EQ(referee.Ask(HitOverlap{leaping_s, left_m + Point(4.5, 0, 0), 3}).size(), 0);
  EXPECT_EQ(referee.Ask(HitOverlap{shown[kTeleport]->time_s, left_m + Point(6, 0, 0), 1}).size(),
            1);
}

TEST_F(GameServers, GiantOnATurntableIsHitInEveryConvention) {
  constexpr float kScale = 3;
  for (const Engine& engine : {kGltfEngine, kUnrealEngine, kUnityEngine}) {
    SCOPED_TRACE(engine.name);
    const float unit = engine.units_per_m;
    const Client client = client_.WithConvention(engine.convention);
    const Skeleton skeleton = FromCore(engine.convention, skeleton_);
    const HitboxSpec pea = PeaBeside(skeleton, "head", engine);
    const int head = FindJoint(skeleton, "head").value();
    const auto rig = client.RegisterRig(skeleton, {.hitboxes = {{"head"}, pea}}).value();
    Referee referee(client, engine.name, engine.convention == Convention::kGltf ? 0 : 1e-4 * unit);
    Results shown;
    for (int tick = 0; tick < 12; ++tick) {
      const float time_s = static_cast<float>(tick) / 60;
      const Root root = {engine.Place({2 + time_s, 3, 0}), engine.Yaw({1, time_s + 1, 0}), 7};
      TickInputs inputs = {.platforms = {{7, engine.Place({5 * time_s, -1, 2}),
                                          engine.Turn({1, 0, 0}, {1, 2 * time_s + 1, 0})}},
                           .creatures = {{1, root}}};
      if (tick == 0) inputs.spawns = {{1, rig, root, kScale}};
      shown.push_back(referee.Tick(inputs));
    }

    const double time_s = std::lerp(shown[9]->time_s, shown[10]->time_s, 0.4);
    const auto drawn = [&](int joint) {
      return ShownJoint(*shown[9], *shown[10], 0.4f, joint, engine);
    };
    const Vec3 centre = drawn(head) * *pea.start;
    const float radius = kScale * *pea.radius;
    HitCast shot = ShotFromAbove(time_s, centre, engine);
    for (shot.radius_m = 0; shot.radius_m < 0.15f * unit; shot.radius_m += 0.1f * unit) {
      const Hit hit = referee.Ask(shot).at(0);
      EXPECT_EQ(hit.joint, head);
      EXPECT_NEAR(hit.distance_m, 5 * unit - radius - shot.radius_m, 1e-4 * unit);
      EXPECT_LT(Offset(hit.point_m, (centre + radius * engine.up).cast<double>()).norm(),
                1e-4 * unit);
      EXPECT_GT(hit.normal.dot(engine.up), 0.999);
    }
    const Point above = (centre + engine.Vector({.up = 0.2f})).cast<double>();
    EXPECT_NEAR(referee.Ask(HitOverlap{time_s, above, 0.3f * unit}).at(0).distance_m,
                0.2f * unit - radius, 1e-4 * unit);
    EXPECT_TRUE(referee.Ask(HitOverlap{time_s, above, 0.1f * unit}).empty());

    // The fitted capsules are about the skin too, in the engine's own axes.
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      if (skeleton.joints[joint].skin_local.empty()) continue;
      const Point skin = (drawn(joint) * skeleton.joints[joint].skin_local[0]).cast<double>();
      EXPECT_EQ(referee.Ask(HitOverlap{time_s, skin, 0.05f * kScale * unit}).size(), 1) << joint;
    }
  }
}

TEST_F(GameServers, BadHitQueryFailsAlone) {
  Referee referee(client_, "range");
  const HitOverlap blast = {1.0 / 60, Point::Zero(), 5};
  const auto ask = [&](const std::vector<HitQuery>& queries) {
    return QueryHits(client_, "range", queries).value().results;
  };
  EXPECT_THAT(ask({blast}).at(0), FailsWith(StatusCode::kOutOfRange, "no tick yet"));
  referee.Tick({.spawns = {{1, rig_}}});

  const HitOverlap early = {0, Point::Zero(), 5};
  const auto results =
      ask({early, HitOverlap{0.02}, HitOverlap{std::numeric_limits<double>::quiet_NaN()},
           HitCast{blast.time_s}, HitOverlap{.ignore = std::vector<CreatureId>(kMaxIgnored + 1)},
           blast});
  EXPECT_THAT(results[0], FailsWith(StatusCode::kOutOfRange, "outside the history"));
  EXPECT_EQ(results[0].status(), referee.history().Overlap(early).status());
  EXPECT_THAT(results[1], FailsWith(StatusCode::kOutOfRange, "outside the history"));
  EXPECT_THAT(results[2], IsInvalid("time_s: not finite"));
  EXPECT_THAT(results[3], IsInvalid("direction"));
  EXPECT_THAT(results[4], IsInvalid("ignore"));
  EXPECT_EQ(results[5].value().size(), 1);

  const auto shapeless = CallOnce(*client_.connection(), &v1::HitService::Stub::QueryHits, "range",
                                  FromText<v1::QueryHitsRequest>("queries {}"));
  EXPECT_THAT(shapeless.value().results(0).message(), testing::StartsWith("shape"));
}

TEST_F(GameServers, QueryHitsGivesEachCodeThatItLists) {
  ASSERT_THAT(client_.CreateWorld("keeps"), Succeeds());
  ASSERT_THAT(client_.CreateWorld("forgets", {.history_s = 0}), Succeeds());
  EXPECT_THAT(QueryHits(client_, "keeps", std::vector<HitQuery>(128)), Succeeds());
  EXPECT_THAT(QueryHits(client_, "keeps", std::vector<HitQuery>(129)), IsInvalid("queries"));
  EXPECT_THAT(QueryHits(client_, "nowhere", {}), FailsWith(StatusCode::kNotFound, "nowhere"));
  EXPECT_THAT(QueryHits(client_, "forgets", {}),
              FailsWith(StatusCode::kFailedPrecondition, "history_s"));
}

TEST_F(GameServers, HostedWorldAnswersHitsWhileItTicks) {
  ASSERT_THAT(client_.CreateWorld("park", {.rate_hz = 60, .history_s = 10}), Succeeds());
  Player player = Player::Join(client_, "park").value();
  ASSERT_THAT(player.Send({.spawns = {{0, rig_}}}), Succeeds());
  const CreatureId dog = player.AwaitApplied().value().spawned.at(0);
  const HitQuery blast = HitOverlap{QueryHits(client_, "park", {}).value().newest_s, {0, 0, 0}, 2};
  EXPECT_EQ(QueryHits(client_, "park", {&blast, 1}).value().results[0].value().at(0).creature, dog);
}

}  // namespace
}  // namespace footfall
