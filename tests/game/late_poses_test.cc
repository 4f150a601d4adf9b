// What a game sees when answers and poses come ticks after they were asked for.
#include <map>

#include "tests/game/driving.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

Point InWorld(const ShownPose& shown, int joint, const Vec3& point_local) {
  const Pose& pose = *shown.pose;
  Vec3 point = point_local;
  for (; joint != kNoJoint; joint = pose.rig->skeleton.joints[joint].parent) {
    point = pose.translation(joint) +
            pose.rotation(joint) * point.cwiseProduct(pose.rig->rest_pose[joint].scale);
  }
  const Eigen::AngleAxisf yaw(shown.root.yaw_rad, Vec3::UnitY());
  return shown.root.position_m + (yaw * point * pose.scale).cast<double>();
}

// The tips of the toes are the last of a sole to leave the ground.
Point ToeTip(const ShownPose& shown, int leg) {
  Skeleton rest = shown.pose->rig->skeleton;
  for (int i = 0; i < rest.size(); ++i) rest.joints[i].rest_local = shown.pose->rig->rest_pose[i];
  const SoleOutline& sole = shown.pose->rig->soles[leg];
  return InWorld(shown, sole.toe_joint, RestModel(rest)[sole.toe_joint].inverse() * sole.toe);
}

// Round a circle, and gaining speed.
Root CircleAt(int frame) {
  const double time_s = frame / 60.0;
  const double yaw_rad = 0.03 * time_s * time_s;
  return {{4 - 4 * std::cos(yaw_rad), 0, 4 * std::sin(yaw_rad)}, static_cast<float>(yaw_rad)};
}

TEST_F(GameServers, LatePoseKeepsFeetPlanted) {
  constexpr int kLate = 2;
  proxy_.Delay(std::chrono::milliseconds(3));
  for (const int ahead : {0, kLate}) {
    Driver driver = Driver::Connect(client_, absl::StrCat("ahead", ahead), Patient()).value();
    Results results;
    std::map<int, Point> planted_at_m;
    double worst_slide_m = 0;
    int plants = 0;
    for (int frame = 0; frame < 240; ++frame) {
      TickInputs inputs{.creatures = {{.id = 1, .root = CircleAt(frame + ahead)}}};
      if (frame == 0) inputs.spawns = {{1, rig_, CircleAt(ahead)}};
      ASSERT_THAT(driver.Submit(std::move(inputs)), Succeeds());
      if (frame < kLate) continue;
      while (std::ssize(results) <= frame - kLate) {
        driver.Wait(std::chrono::microseconds(200));
        const Update& update = driver.Poll();
        ASSERT_THAT(update.status, Succeeds());
        ASSERT_FALSE(update.stale);
        results.insert(results.end(), update.results.begin(), update.results.end());
      }
      driver.AnswerProbes(LevelGround);

      const Pose& pose = results[frame - kLate]->poses.at(0);
      ASSERT_EQ(pose.root.position_m, CircleAt(frame - kLate + ahead).position_m);
      for (int leg = 0; leg < 4; ++leg) {
        if ((pose.planted_legs >> leg & 1) == 0) {
          planted_at_m.erase(leg);
          continue;
        }
        const Point tip_m = ToeTip({&pose, pose.root}, leg);
        const auto [first, is_new] = planted_at_m.try_emplace(leg, tip_m);
        plants += is_new ? 1 : 0;
        worst_slide_m = std::max(worst_slide_m, std::hypot(tip_m.x() - first->second.x(),
                                                           tip_m.z() - first->second.z()));
      }
    }
    EXPECT_GT(plants, 16);
    EXPECT_LT(worst_slide_m, 0.002);
  }
}

TEST_F(GameServers, ReusedIdGetsNoOldSamples) {
  const auto raised = [](const Probe& probe) {
    return Sample{.contact = Contact::kHit,
                  .point_m = {probe.origin_m.x(), 0.1, probe.origin_m.z()}};
  };
  const auto lowest_toe_m = [](const TickResult& result) {
    const Pose& pose = result.poses.at(0);
    double lowest_m = ToeTip({&pose, pose.root}, 0).y();
    for (int leg = 1; leg < 4; ++leg)
      lowest_m = std::min(lowest_m, ToeTip({&pose, pose.root}, leg).y());
    return lowest_m;
  };
  Driver answered =
      Driver::Connect(client_, "answered", Patient({.want_state_hash = true})).value();
  Driver ignored = Driver::Connect(client_, "ignored", Patient({.want_state_hash = true})).value();
  for (Driver* driver : {&answered, &ignored}) {
    ASSERT_FALSE(TickAndWait(*driver, {.spawns = {{1, rig_}}})->probes.empty());
  }

  // The old creature's answers go in the very tick that gives its id to a new one.
  answered.AnswerProbes(raised);
  const TickInputs reuse = {.despawns = {1}, .spawns = {{1, rig_}}};
  const auto result = TickAndWait(answered, reuse);
  EXPECT_TRUE(result->failures.empty());
  EXPECT_TRUE(result->poses.at(0).cut);
  EXPECT_NEAR(lowest_toe_m(*result), 0, 0.001);
  EXPECT_EQ(result->state_hash, TickAndWait(ignored, reuse)->state_hash);

  TickInputs on_a_step = reuse;
  for (const SoleOutline& sole : rig_->soles) {
    on_a_step.samples.push_back(
        {.creature = 1, .contact = Contact::kHit, .point_m = {sole.ball.x(), 0.1, sole.ball.z()}});
  }
  EXPECT_NEAR(lowest_toe_m(*TickAndWait(answered, on_a_step)), 0.1, 0.001);
}

}  // namespace
}  // namespace footfall
