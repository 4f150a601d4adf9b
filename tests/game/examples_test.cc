// The examples and the installed package, used as their readers would.
#include <cstdio>
#include <sstream>

#include "tests/game/game_server.h"
#include "tests/support/shell.h"

namespace footfall {
namespace {

// Runs the lines in a folder of their own, with $source and $build set. Gives what they print.
std::string RunScript(const std::string& lines) {
  const ShellResult result = RunShell(
      "set -e; scratch=$(mktemp -d); trap 'rm -r \"$scratch\"' EXIT; cd \"$scratch\"\n"
      "source='" FOOTFALL_SOURCE_DIR "'; build='" FOOTFALL_BIN_DIR "/..'\n" +
      lines + "\n");
  EXPECT_EQ(result.exit_code, 0) << result.output;
  return result.output;
}

TEST_F(GameServers, PythonClientNeedsOnlyTheProtos) {
  std::istringstream steps(RunScript(R"sh(
      cp "$source/client/examples/python/walk.py" .
      test "$(wc -l < walk.py)" -lt 60
      protoc -I "$source/proto" --python_out=. --grpc_out=. \
        --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)" "$source"/proto/footfall/v1/*
      /usr/bin/python3 walk.py )sh" + daemon_.address()));
  std::string last_foot;
  Point last_m = Point::Zero();
  int count = 0;
  for (std::string time, unit, foot; steps >> time >> unit >> foot; last_foot = foot, ++count) {
    Point place_m;
    ASSERT_TRUE(steps >> place_m.x() >> place_m.y() >> place_m.z());
    EXPECT_NE(foot, last_foot) << time;
    EXPECT_EQ(foot, place_m.x() > 0 ? "ankle_l" : "ankle_r") << time;
    EXPECT_NEAR(place_m.y(), 0.1 * place_m.z(), 0.005) << time;
    EXPECT_GT(place_m.z(), last_m.z() + 0.3) << time;
    last_m = place_m;
  }
  EXPECT_GE(count, 8);
  EXPECT_NEAR(last_m.z(), 6, 0.7);
  EXPECT_THAT(client_.ListWorlds().value(), testing::IsEmpty());
}

void ExpectFairMatch(const std::string& report) {
  int steps = 0, on_stone = 0, off_ground_mm = 0, shots = 0, headshots = 0, without_rewinding = 0;
  int bytes_per_s = 0;
  ASSERT_EQ(std::sscanf(report.c_str(),
                        "50 soldiers took %d steps, %d on stone, a mean of %d mm from the ground. "
                        "Of %d shots, %d hit the head, and %d would have without rewinding. "
                        "The player was sent %d",
                        &steps, &on_stone, &off_ground_mm, &shots, &headshots, &without_rewinding,
                        &bytes_per_s),
            7)
      << report;
  EXPECT_GT(steps, 50 * 8);
  EXPECT_GT(on_stone, 10);
  EXPECT_LE(off_ground_mm, 5);
  EXPECT_GE(shots, 50);
  EXPECT_EQ(headshots, shots);
  EXPECT_LT(without_rewinding, shots / 10);
  EXPECT_GT(bytes_per_s, 30);
  EXPECT_LT(bytes_per_s, 300);
}

TEST_F(GameServers, ExamplePlaysAlikeOnAServerAndInProcess) {
  const std::string program = "\"$build/bin/game_server\" ";
  const std::string report = RunScript(program + proxy_.address() + " --lockstep");
  ExpectFairMatch(report);
  const std::string local = RunScript(program + "in-process --lockstep");
  ExpectFairMatch(local);
  EXPECT_EQ(local.substr(0, local.find('\n')), report.substr(0, report.find('\n')));
  EXPECT_THAT(client_.ListWorlds().value(), testing::IsEmpty());
}

// How many ticks are merged depends on the machine, so there are no figures to check.
TEST_F(GameServers, ExampleRunsByTheClock) {
  EXPECT_THAT(RunScript("\"$build/bin/game_server\" " + daemon_.address()),
              testing::StartsWith("50 soldiers took"));
}

// The copy is moved after it is installed, and nothing that builds against it may name the
// checkout.
TEST(InstalledPackage, BuildsTheExampleOutsideTheCheckout) {
  const std::string report = RunScript(R"sh(
      quietly() { "$@" >log 2>&1 || { cat log; false; }; }
      quietly cmake --install "$build" --component sdk --prefix "$PWD/first"
      mv first moved
      cp -r "$source/tests/deploy/user" user
      cp -r "$source/client/examples/game_server" user
      mv user/project.cmake user/CMakeLists.txt
      quietly cmake -S user -B out -G Ninja -DCMAKE_PREFIX_PATH="$PWD/moved" -DCMAKE_UNITY_BUILD=ON
      if grep -rIF -e "$source/" -e "$PWD/first" -e ' -Wall' moved out/build.ninja; then false; fi
      quietly grep -e '-ffp-contract=off' out/build.ninja
      quietly cmake --build out --parallel 1
      if readelf -d out/core_only | grep -e grpc -e protobuf; then false; fi
      out/core_only
      out/game_server/game_server in-process --lockstep)sh");
  ExpectFairMatch(report);
}

}  // namespace
}  // namespace footfall
