// A watcher draws a creature on a lift that the game draws by itself.
#include <algorithm>
#include <array>

#include "client/sdk/playback.h"
#include "client/sdk/watch_stream.h"
#include "tests/game/driving.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

constexpr PlatformId kLiftId = 7;
constexpr double kLiftMps = 2;

Platform LiftAt(double time_s) {
  const Quat turn(Eigen::AngleAxisf(0.3f * static_cast<float>(time_s), Vec3::UnitY()));
  return {kLiftId, {5, kLiftMps * time_s, -3}, turn};
}

Sample CastOnLift(Probe probe, const Platform& lift) {
  probe.origin_m = lift.rotation.cast<double>().conjugate() * (probe.origin_m - lift.position_m);
  probe.direction = lift.rotation.conjugate() * probe.direction;
  Sample sample = LevelGround(probe);
  sample.creature = probe.creature;
  sample.probe = probe.id;
  sample.platform = lift.id;
  return sample;
}

// Of the lowest of its heel, ball and toe. The pose's root is in the world.
double SoleHeight(const Pose& pose, const SoleOutline& sole) {
  const std::vector<Affine> rest = RestModel(pose.rig->skeleton);
  const std::vector<JointToWorld> joints = PlaceJoints(pose, Convention::kGltf);
  const auto height_m = [&](int joint, const Vec3& at_rest) {
    return (joints[joint] * (rest[joint].inverse() * at_rest).cast<double>()).y();
  };
  return std::min({height_m(sole.foot_joint, sole.heel), height_m(sole.foot_joint, sole.ball),
                   height_m(sole.toe_joint, sole.toe)});
}

// 1 stands and 2 walks. Frames come at 30 Hz, and are drawn at 144 Hz.
TEST_F(GameServers, DecodedRiderStaysOnItsLift) {
  constexpr double kAheadS = 0.1;
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  TickStream stream = client_.Drive("w").value();
  TickResult result;
  TickInputs inputs = {
      .dt_s = 1.0 / 30,
      .platforms = {LiftAt(1.0 / 30)},
      .spawns = {{1, rig_, {{2, 0, 0}, 1, kLiftId}}, {2, rig_, {.platform = kLiftId}}}};
  ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
  inputs.spawns.clear();
  WatchStream watch = WatchStream::Open(client_, "w").value();
  Playback playback(kAheadS);
  playback.Add(watch.Receive().value());

  std::vector<Event> steps;
  std::array<int, 2> soles_seen = {};
  for (int draw = 1; draw < 4 * 144; ++draw) {
    while (result.time_s < draw / 144.0) {
      const double time_s = result.time_s + inputs.dt_s;
      inputs.samples.clear();
      for (const Probe& probe : result.probes) {
        inputs.samples.push_back(CastOnLift(probe, inputs.platforms[0]));
      }
      inputs.platforms = {LiftAt(time_s)};
      inputs.creatures = {{.id = 2, .root = Root{{0, 0, 0.5 * time_s}, 0, kLiftId}}};
      ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
      const WatchedFrame frame = watch.Receive().value();
      ASSERT_GT(frame.compact_bytes, 0);
      steps.insert(steps.end(), frame.events.begin(), frame.events.end());
      playback.Add(frame);
    }
    const WatchedScene scene = playback.Advance(1.0 / 144);
    ASSERT_EQ(scene.platforms.size(), 1);
    ASSERT_NEAR(scene.platforms[0].position_m.y(), kLiftMps * scene.time_s, 1e-6);

    const Platform drawn = LiftAt(scene.time_s + kAheadS);
    for (Pose pose : scene.poses) {
      ASSERT_EQ(pose.root.platform, kLiftId);
      pose.root = WorldRoot(pose.root, drawn, Convention::kGltf);
      for (size_t leg = 0; leg < rig_->soles.size(); ++leg) {
        // A foot may lift between two frames.
        const auto lifts = [&](const Event& event) {
          return event.creature == pose.id && event.leg == static_cast<int>(leg) &&
                 event.type == EventType::kLift &&
                 std::abs(event.time_s - scene.time_s) < inputs.dt_s;
        };
        if ((pose.planted_legs >> leg & 1) == 0 || std::ranges::any_of(steps, lifts)) continue;
        ASSERT_NEAR(SoleHeight(pose, rig_->soles[leg]), drawn.position_m.y(), 2e-3)
            << "leg " << leg << " of creature " << pose.id << " at " << scene.time_s;
        ++soles_seen[pose.id - 1];
      }
    }
  }
  EXPECT_GT(soles_seen[0], 2000);
  EXPECT_GT(soles_seen[1], 1000);
}

}  // namespace
}  // namespace footfall
