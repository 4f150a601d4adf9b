// The shell examples of the manual, run as they are written.
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "proto/wire/call.h"
#include "tests/server/live_server.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shell.h"

namespace footfall {
namespace {

using Manual = LiveServer;

std::string ShellExamplesIn(const char* page) {
  std::ifstream file(page);
  std::string script;
  bool in_example = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("```")) {
      in_example = line == "```sh";
    } else if (in_example) {
      script.append(line).append("\n");
    }
  }
  return script;
}

TEST_F(Manual, GrpcurlListsTheApiAndWalksACreatureUpASlope) {
  if (RunShell("command -v grpcurl").exit_code != 0) GTEST_SKIP() << "grpcurl is not installed";
  const std::string script = absl::StrReplaceAll(
      ShellExamplesIn(FOOTFALL_SOURCE_DIR "/docs/api.md"), {{kDefaultAddress, server_->address()}});
  const ShellResult run = RunShell("set -e; PATH='" FOOTFALL_BIN_DIR "':$PATH\n" + script);
  ASSERT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, testing::HasSubstr("footfall.v1.WorldService\n"));
  EXPECT_THAT(run.output, testing::HasSubstr(R"("status": "SERVING")"));

  int plants = 0;
  for (const absl::string_view line : absl::StrSplit(run.output, '\n')) {
    if (line.find("position_m") == absl::string_view::npos) continue;
    const nlohmann::json place = nlohmann::json::parse(line.begin(), line.end())["position_m"];
    EXPECT_NEAR(place.value("y", 0.0), place.value("z", 0.0) / 10, 0.005) << line;
    ++plants;
  }
  EXPECT_GE(plants, 8) << run.output;
}

TEST_F(Manual, GrpcurlShootsACreature) {
  if (RunShell("command -v grpcurl").exit_code != 0) GTEST_SKIP() << "grpcurl is not installed";
  const std::string script = absl::StrReplaceAll(
      ShellExamplesIn(FOOTFALL_SOURCE_DIR "/docs/api.md"), {{kDefaultAddress, server_->address()}});
  const ShellResult run = RunShell("set -e; PATH='" FOOTFALL_BIN_DIR "':$PATH\n" + script);
  ASSERT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, testing::HasSubstr(R"({"creature":"1","joint":)"));
  EXPECT_THAT(run.output, testing::HasSubstr(R"({"rig":")"));  // Of the creature file.
}

using ManualBakes = InScratchFolder;

TEST_F(ManualBakes, ExamplesOfHeldControlsRun) {
  const ShellResult run =
      RunShell("set -e; PATH='" FOOTFALL_BIN_DIR "':$PATH; cd '" + Path("") + "'\n" +
               ShellExamplesIn(FOOTFALL_SOURCE_DIR "/docs/control-rig.md"));
  EXPECT_EQ(run.exit_code, 0) << run.output;
  for (const char* line :
       {"sniff came within 0.0", "tail came within 0.000", "L_wrist_ik came within 0.000"}) {
    EXPECT_THAT(run.output, testing::HasSubstr(line));
  }
}

}  // namespace
}  // namespace footfall
