// What the log, the metrics and the commands tell an operator.
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "tests/operations/operation.h"

namespace footfall {
namespace {

double SeriesIn(const std::string& page, const std::string& series) {
  const size_t found = page.find("\n" + series + " ");
  return found == std::string::npos ? NAN : std::stod(page.substr(found + series.size() + 2));
}

// Browser.NamesStayText has the viewer.
TEST_F(Operation, NamesStayText) {
  const std::string name =
      "<img src=x onerror=alert(1)>\"} 1\n{\"level\":\"error\"}\x1b[2J\u202e%n{}";
  const Client client = Start({"--log-level", "debug"});
  Skeleton skeleton = skeleton_;
  skeleton.joints.back().name = name;
  ASSERT_THAT(client.RegisterRig(skeleton), Succeeds());
  EXPECT_FALSE(client.RegisterRig(skeleton_, {.head = name}).ok());
  EXPECT_THAT(client.CreateWorld(name), IsInvalid("needs a name"));

  int mentions = 0;
  for (const absl::string_view line : absl::StrSplit(daemon_->Log(), '\n', absl::SkipEmpty())) {
    EXPECT_TRUE(std::ranges::all_of(line, absl::ascii_isprint)) << line;
    const nlohmann::json entry = nlohmann::json::parse(line.begin(), line.end());
    EXPECT_NE(entry["level"], "error");
    EXPECT_TRUE(entry.contains("time") && entry.contains("message"));
    mentions += entry.value("cause", "").find("<img src=x") == std::string::npos ? 0 : 1;
  }
  EXPECT_EQ(mentions, 1);
  EXPECT_THAT(daemon_->Get("/metrics"), testing::Not(testing::HasSubstr("img")));
  EXPECT_EQ(daemon_->Get("/%3Cimg%3E"), "404 try /metrics, /healthz or /readyz\n");
}

TEST_F(Operation, MetricsTellGoodMotionFromBad) {
  Driver driver = Driver::Connect(Start({}), "w", Patient()).value();
  const auto rig = driver.RegisterRig(skeleton_).value();
  const auto walk = [&](int answer_every) {
    const std::string before = daemon_->Get("/metrics");
    for (int tick = 0; tick < 240; ++tick) {
      TickAndWait(driver, {.creatures = {{.id = 1, .root = Root{{0, 0, driver.time_s()}}}}});
      if (tick % answer_every == 0) driver.AnswerProbes(LevelGround);
    }
    return [before, after = daemon_->Get("/metrics")](const std::string& series) {
      return SeriesIn(after, "footfall_" + series) - SeriesIn(before, "footfall_" + series);
    };
  };
  TickAndWait(driver, {.spawns = {{1, rig}}});
  walk(1);
  const auto prompt = walk(1);
  EXPECT_EQ(prompt("poses_total"), 240);
  EXPECT_EQ(prompt("ik_misses_total"), 0);
  EXPECT_EQ(prompt("guessed_steps_total"), 0);
  EXPECT_GT(prompt("foot_slide_meters_count"), 10);
  EXPECT_LT(prompt("foot_slide_meters_sum") / prompt("foot_slide_meters_count"), 0.002);
  EXPECT_NEAR(prompt("sample_lateness_seconds_sum") / prompt("sample_lateness_seconds_count"),
              1 / 60.0, 1e-6);
  EXPECT_GT(prompt(R"(stage_seconds_total{stage="walk"})"), 0);
  EXPECT_GT(prompt(R"(sent_bytes_total{method="Drive"})"), 239 * 28 * skeleton_.size());
  EXPECT_GT(prompt(R"(received_bytes_total{method="Drive"})"), 239 * 20);

  const auto late = walk(15);
  EXPECT_GT(late("sample_lateness_seconds_sum") / late("sample_lateness_seconds_count"), 0.08);

  const std::string before = daemon_->Get("/metrics");
  for (int tick = 0; tick < 240; ++tick) {  // No leg can keep up with this root.
    TickAndWait(driver,
                {.creatures = {{.id = 1, .root = Root{{tick % 20 < 10 ? 0 : 0.7, 0, 12}}}}});
    driver.AnswerProbes(LevelGround);
  }
  const std::string after = daemon_->Get("/metrics");
  EXPECT_GT(SeriesIn(after, "footfall_foot_slide_meters_sum") -
                SeriesIn(before, "footfall_foot_slide_meters_sum"),
            0.1);
}

TEST_F(Operation, StatusAndWorldsDescribeTheServer) {
  const Client client = StartWithStore();
  const std::string server = " --server " + daemon_->address();
  EXPECT_EQ(OutputOf("worlds" + server), "The tenant has no worlds.\n");
  Driver driver = Driver::Connect(client, "match-1", Patient()).value();
  CrowdGame(driver, skeleton_, 3).PlayRound(2);
  ASSERT_TRUE(Eventually([&] { return client.GetWorld("match-1")->durable_tick == 2; }));

  EXPECT_EQ(OutputOf("worlds" + server),
            "NAME     KIND            CREATURES  WATCHERS        TICK      STORED\n"
            "match-1  driven                  3         0           2           2\n");
  EXPECT_EQ(nlohmann::json::parse(OutputOf("worlds --json" + server))[0]["durable_tick"], 2);
  EXPECT_EQ(OutputOf("worlds --json --tenant other" + server), "[]\n");
  EXPECT_THAT(OutputOf("status" + server),
              testing::HasSubstr("1 world, 3 creatures, 0 players and 0 watchers"));
  const nlohmann::json status = nlohmann::json::parse(OutputOf("status --json" + server));
  EXPECT_EQ(status["version"], FOOTFALL_VERSION);
  EXPECT_LE(status["store_age_s"], status["uptime_s"]);
}

}  // namespace
}  // namespace footfall
