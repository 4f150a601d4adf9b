// Watches the real demo until each scene of its yard has played, and has come round again.
#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <vector>

#include "client/cli/demo/yard.h"
#include "client/sdk/watch_stream.h"
#include "core/history/placing.h"
#include "server/server.h"
#include "tests/client/cli/command_line.h"

namespace footfall {
namespace {

// What is to be seen next of one creature.
struct Sight {
  const char* name;
  std::function<bool(const Pose&)> shows;
};

Point JointOf(const Pose& pose, const char* name) {
  return PlaceJoints(pose, Convention::kGltf)[*FindJoint(pose.rig->skeleton, name)].translation();
}

Sight Between(const char* name, const char* joint, double least_m, double most_m) {
  return {name, [=](const Pose& pose) {
            const double y_m = JointOf(pose, joint).y();
            return y_m > least_m && y_m < most_m;
          }};
}

// With its root at that height, and its up along that way.
Sight Standing(const char* name, double y_m, const Vec3& up = Vec3::UnitY()) {
  return {name, [=](const Pose& pose) {
            return std::abs(pose.root.position_m.y() - y_m) < 0.08 && pose.planted_legs != 0 &&
                   (pose.root.tilt * Vec3::UnitY()).dot(up) > 0.9f;
          }};
}

std::map<CreatureId, std::vector<Sight>> YardSights() {
  const Sight on_block = Standing("on the block", 1);
  const Sight falls = {"falls from the roof", [](const Pose& pose) {
                         const Point below_m(kCrawlDropXM - 0.8, 0.6, kBackRowZM);
                         return pose.planted_legs == 0 &&
                                (pose.root.position_m - below_m).norm() < 0.9;
                       }};
  const Sight lands = {"lands below it", [](const Pose& pose) {
                         return Standing("", 0).shows(pose) &&
                                std::abs(pose.root.position_m.x() - kCrawlDropXM) < 1.8;
                       }};
  const Sight at_start = {"at its start", [](const Pose& pose) {
                            return pose.root.position_m.x() < kCrawlStartXM + 0.3;
                          }};
  const Sight on_low_rock = Standing("on the low rock", 0.45);
  const Sight flies = Between("flies", "hind_toe_l", 0.9, 2);
  const Sight fox_stands = Between("stands", "pelvis", 0.53, 1);
  const Sight sits = {"sits", [](const Pose& pose) {
                        return JointOf(pose, "pelvis").y() < 0.25 &&
                               JointOf(pose, "spine_3").y() > 0.4;
                      }};
  const Sight lies = {"lies", [](const Pose& pose) {
                        return JointOf(pose, "spine_3").y() < 0.28 &&
                               JointOf(pose, "head").y() > 0.4;
                      }};
  const Sight eats = {
      "eats", [](const Pose& pose) {
        return (JointOf(pose, "head") - Point(kFoodXM, kFoodYM, kFrontRowZM)).norm() < 0.3;
      }};
  const Sight hiker_stands = Between("stands", "head", 1.4, 2);
  const Sight is_down = Between("is down", "head", 0, 0.4);
  const Sight winds = {"winds up the step", [](const Pose& pose) {
                         return JointOf(pose, "body").y() > 0.14 &&
                                JointOf(pose, "tail_23").y() < 0.05;
                       }};
  const Sight winds_down = {"winds down it", [](const Pose& pose) {
                              return JointOf(pose, "body").y() < 0.08 &&
                                     JointOf(pose, "tail_20").y() > 0.12;
                            }};
  return {{106,
           {on_block, Standing("up the wall", 0.9, -Vec3::UnitX()),
            Standing("under the roof", 1.8, -Vec3::UnitY()), falls, lands, on_block, at_start}},
          {107, {on_low_rock, flies, Standing("on the high rock", 0.7), flies, on_low_rock}},
          {108,
           {fox_stands, Between("crouches", "pelvis", 0.3, 0.45), sits, lies,
            Between("sleeps", "head", 0, 0.32), fox_stands}},
          {109, {eats, Between("looks up", "head", 0.7, 1), eats}},
          {110, {hiker_stands, is_down, hiker_stands, is_down, hiker_stands}},
          {111, {winds, winds_down, winds, winds_down}}};
}

TEST_F(CommandLine, DemoPlaysEachSceneOfItsYard) {
  if (!std::filesystem::exists(FOOTFALL_BIN_DIR "/../share/footfall/viewer/index.html"))
    GTEST_SKIP() << "built without the viewer";
  constexpr double kPatienceS = 90;
  const std::unique_ptr<Server> server = Server::Start({}).value();
  auto demo = std::async(std::launch::async, [&] {
    return FootfallUntil("demo --port 0 --seconds 120 --server " + server->address() + " >out",
                         "test -e seen", "kill $!");
  });
  while (Contents("out").find("Ctrl-C") == std::string::npos) {
    ASSERT_NE(demo.wait_for(std::chrono::milliseconds(50)), std::future_status::ready)
        << demo.get().output;
  }

  std::map<CreatureId, std::vector<Sight>> unseen = YardSights();
  absl::StatusOr<WatchStream> frames = WatchStream::Open(Client(server->address()), "demo");
  for (bool first = true; frames.ok() && !unseen.empty(); first = false) {
    const absl::StatusOr<WatchedFrame> frame = frames->Receive();
    if (!frame.ok() || frame->time_s > kPatienceS) break;
    for (const Pose& pose : frame->poses) {
      const auto sights = unseen.find(pose.id);
      if (sights == unseen.end()) continue;
      EXPECT_TRUE(first || !pose.cut) << pose.id << " got stuck, and was put back";
      if (sights->second.front().shows(pose)) sights->second.erase(sights->second.begin());
      if (sights->second.empty()) unseen.erase(sights);
    }
  }
  Save("seen", "");
  const ShellResult result = demo.get();
  EXPECT_EQ(result.exit_code, 0) << result.output;
  for (const auto& [id, sights] : unseen) {
    ADD_FAILURE() << id << " was not seen: " << sights.front().name;
  }
}

}  // namespace
}  // namespace footfall
