#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "client/cli/scene/hills.h"
#include "client/sdk/client.h"
#include "core/world/stages.h"
#include "server/server.h"
#include "tests/client/cli/command_line.h"

namespace footfall {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Bake : public CommandLine {
 protected:
  Bake() {
    Save("ramp.obj", "v -9 -1.8 -9\nv 9 -1.8 -9\nv 9 1.8 9\nv -9 1.8 9\nf 1 2 3 4\n");
    Save("climb.csv", "time,x,y,z,yaw\n10,0,0,0,0\n10.5,0,0,0,0\n14,0,0.6,3,0\n");
  }

  std::vector<json> Steps(const std::string& arguments) const {
    std::vector<json> events = Events(arguments);
    std::erase_if(events, [](const json& event) { return !event.contains("foot"); });
    return events;
  }

  std::vector<json> Events(const std::string& arguments) const {
    OutputOf("bake " + arguments + " --out clip.glb --events steps.jsonl");
    EXPECT_THAT(Contents("clip.glb"), testing::StartsWith("glTF"));
    std::vector<json> events;
    std::istringstream lines(Contents("steps.jsonl"));
    for (std::string line; std::getline(lines, line);) events.push_back(json::parse(line));
    EXPECT_GT(events.size(), 8) << arguments;
    return events;
  }

  void ExpectPlantsOnRamp(const std::string& arguments) const {
    for (const json& event : Events("quadruped --ground ramp.obj " + arguments)) {
      const std::vector<double> place = event["position"];
      if (event["type"] != "plant") continue;
      EXPECT_NEAR(place[1], 0.2 * place[2], 0.005) << arguments << ": " << event;
    }
  }
};

TEST_F(Bake, DefaultWalkStartsAndEndsOnEveryFoot) {
  for (const auto& [model, legs] : {std::pair{"biped", 2},
                                    {"quadruped", 4},
                                    {"hexapod", 6},
                                    {"duck", 2},
                                    {"walker", 4},
                                    {"spider", 8}}) {
    std::map<std::string, bool> lifted;
    double time_s = 0;
    for (const json& event : Steps(std::string(model) + " --ground hills")) {
      bool& in_the_air = lifted[event["foot"]];
      EXPECT_EQ(event["type"], in_the_air ? "plant" : "lift") << event;
      in_the_air = !in_the_air;
      EXPECT_GE(event["time"].get<double>(), time_s) << event;
      time_s = event["time"];
    }
    EXPECT_THAT(lifted, testing::SizeIs(legs));
    EXPECT_THAT(lifted, testing::Each(testing::Pair(testing::_, false))) << model;
  }
}

TEST_F(Bake, BuiltinCreatureKeepsToItsOwnSpecUnlessGivenAnother) {
  const auto most_lifted = [&](const std::string& arguments) {
    int lifted = 0;
    int most = 0;
    for (const json& event : Steps(arguments)) {
      most = std::max(most, lifted += event["type"] == "lift" ? 1 : -1);
    }
    return most;
  };
  EXPECT_EQ(most_lifted("duck"), 1);
  EXPECT_EQ(most_lifted("walker"), 2);

  EXPECT_THAT(OutputOf("rig walker --json"), HasSubstr("STEPPING_MODE_REACTIVE"));
  Save("plain.json", R"({"version": 1})");
  EXPECT_THAT(OutputOf("rig walker --json --rig plain.json"),
              testing::Not(HasSubstr("STEPPING_MODE_REACTIVE")));
}

TEST_F(Bake, FeetLandOnTheGroundHoweverItIsAnswered) {
  ExpectPlantsOnRamp("");
  ExpectPlantsOnRamp("--path climb.csv");
  ExpectPlantsOnRamp("--path climb.csv --probe-delay 3");
  ExpectPlantsOnRamp("--path climb.csv --rate 30 --look-at -1,1,4");
}

TEST_F(Bake, ClipOpensWithItsGaze) {
  const std::vector<json> events = Events("quadruped --path climb.csv --look-at -1,1,4");
  EXPECT_EQ(events.front(), json::parse(R"({"time": 0, "type": "gaze", "position": [-1, 1, 4],
                                            "reason": "forced", "version": 1})"));
}

TEST_F(Bake, HeldControlIsInTheClipAndItsMissIsPrinted) {
  Save("wave.jsonl",
       "\xEF\xBB\xBF"
       R"({"time": 2, "controls": [{"name": "L_wrist_ik", "weight": 0}]})"
       "\r\n\r\n"
       R"({"time": -1, "controls": [{"name": "L_wrist_ik", "position_m": [0, 9, 0]}]})");
  OutputOf("bake biped --path climb.csv --out plain.glb");
  EXPECT_THAT(OutputOf("bake biped --path climb.csv --cues wave.jsonl --out wave.glb"),
              HasSubstr("L_wrist_ik came within 7."));
  EXPECT_FALSE(Contents("wave.glb") == Contents("plain.glb"));
}

TEST_F(Bake, BadCueIsRefusedWithItsLine) {
  const auto expect = [&](const std::string& line, const std::string& words) {
    Save("cues.jsonl", "{\"time\": 1}\n" + line);
    ExpectRefusal("bake biped --path climb.csv --cues cues.jsonl --out clip.glb",
                  "cues.jsonl: line 2: " + words);
  };
  expect(R"({"time": 1, "controls": [{"name": "L_rist_ik"}]})",
         R"(controls[0].name: no control "L_rist_ik")");
  expect(R"({"time": 0, "channels": [{"name": "jaw"}]})", R"(channels[0].name: no channel "jaw")");
  expect(R"({"time": 1, "controls": [{"position": [0, 0, 0]}]})", "controls[0].position: no such");
  expect(R"({"time": 1, "teleport": true})", "teleport: no such field");
  expect(R"({"time": 9})", "time: 9 is not from -1.5 to 4");
  expect(R"({"controls": []})", "time: expected a number");
  expect(R"({"time": 1, "version": 2})", "version: 2 is newer");
  expect(R"({"time": 1)", "not JSON");
  Save("cues.jsonl", "\n");
  ExpectRefusal("bake biped --cues cues.jsonl --out clip.glb", "cues.jsonl: it is empty");
}

TEST_F(Bake, ClockStartsAtTheRoutesFirstRow) {
  const std::vector<json> events = Steps("quadruped --path climb.csv");
  EXPECT_THAT(events.front()["time"].get<double>(), testing::DoubleNear(0.75, 0.25));
  EXPECT_LE(events.back()["time"].get<double>(), 4);
}

TEST_F(Bake, HeightScalesTheWalk) {
  const double small_m = Steps("biped --height 1").back()["position"][2];
  const double large_m = Steps("biped --height 3").back()["position"][2];
  EXPECT_NEAR(large_m / small_m, 3, 0.1);
}

TEST_F(Bake, SameClipThroughAnyServerAndNoWorldIsLeft) {
  const std::unique_ptr<Server> server = Server::Start({}).value();
  const std::string bake = "bake quadruped --ground ramp.obj --path climb.csv --out ";
  OutputOf(bake + "embedded.glb");
  OutputOf(bake + "remote.glb --probe-delay 0 --server " + server->address());
  OutputOf(bake + "late.glb --probe-delay 30");
  EXPECT_TRUE(Contents("embedded.glb") == Contents("remote.glb"));
  EXPECT_FALSE(Contents("embedded.glb") == Contents("late.glb"));
  EXPECT_THAT(Client(server->address()).ListWorlds().value(), testing::IsEmpty());
}

TEST_F(CommandLine, RigSpeaksPlainly) {
  EXPECT_THAT(OutputOf("rig quadruped"), HasSubstr("quadruped has 32 joints and 4 legs."));
  EXPECT_THAT(OutputOf("rig quadruped"), HasSubstr(" 4 ik, 4 pole, "));
  EXPECT_THAT(OutputOf("rig biped --controls"),
              testing::ContainsRegex("L_wrist_ik +ik +left +position, rotation "
                                     "+wrist_l.*L_wrist_use_ik +0 or 1 +its own +L_wrist_ik"));
  EXPECT_THAT(OutputOf("rig quadruped --joints"), HasSubstr("  head\n"));
  EXPECT_EQ(json::parse(OutputOf("rig quadruped --request"))["skeleton"]["joints"].size(), 32);
}

TEST_F(CommandLine, PrintedSpecCanBeEditedAndPassedBack) {
  json spec = json::parse(OutputOf("rig quadruped --json"));
  EXPECT_EQ(spec["head"], "head");
  ASSERT_EQ(spec["legs"].size(), 4);
  EXPECT_GE(spec["legs"][0]["joints"].size(), 3);
  spec["gait"]["stride"] = 1.25;
  Save("spec.json", spec.dump());
  EXPECT_EQ(json::parse(OutputOf("rig quadruped --json --rig spec.json")), spec);

  const json listed = json::parse(OutputOf("rig quadruped --json --hitboxes"));
  EXPECT_GT(listed.at("hitboxes").size(), 20);
  Save("spec.json", listed.dump());
  EXPECT_EQ(json::parse(OutputOf("rig quadruped --json --hitboxes --rig spec.json")), listed);
}

TEST_F(CommandLine, BenchReportsTheSameWorkOnAnyThreads) {
  const json one = json::parse(OutputOf("bench --creatures 40 --ticks 60 --threads 1 --json"));
  const json three = json::parse(OutputOf("bench --creatures 40 --ticks 60 --threads 3 --json"));
  for (const char* figure : {"ns_per_creature", "bytes_per_creature",
                             "probes_per_creature_per_tick", "steps_per_creature_per_second"}) {
    EXPECT_GT(one[figure].get<double>(), 0) << figure;
  }
  for (const json& run : {one, three}) {
    EXPECT_EQ(run["stage_ns"].size(), kTickStageNames.size() + 2);
    for (const char* stage :
         {"inputs", "walk", "trunk", "outputs", "probes_answered", "encoding"}) {
      EXPECT_GT(run["stage_ns"][stage].get<double>(), 0) << stage;
    }
  }
  EXPECT_EQ(one["probes_per_creature_per_tick"], three["probes_per_creature_per_tick"]);
  EXPECT_THAT(OutputOf("bench --creatures 1 --ticks 1"),
              HasSubstr(one["instruction_set"].get<std::string>()));
}

TEST_F(CommandLine, BenchedCreatureTakesUnderEightKilobytes) {
  EXPECT_LE(
      json::parse(OutputOf("bench --creatures 4096 --ticks 100 --json"))["bytes_per_creature"],
      8000);
}

TEST_F(CommandLine, BenchMixesRigsAndRespawnsTheSameCreaturesEachTime) {
  const std::string bench = "bench --creatures 40 --ticks 20 --json --rigs 3";
  const json mixed = json::parse(OutputOf(bench));
  const json respawned = json::parse(OutputOf(bench + " --respawn 0.5"));
  const json again = json::parse(OutputOf(bench + " --respawn 0.5"));
  EXPECT_EQ(mixed["rigs"], 3);
  EXPECT_EQ(respawned["rigs"], 3);
  const char* const probes = "probes_per_creature_per_tick";
  EXPECT_NE(respawned[probes], mixed[probes]);
  EXPECT_EQ(respawned[probes], again[probes]);
}

TEST_F(CommandLine, BenchScenesDifferInTheWorkThatTheyAreNamedFor) {
  const auto figure = [&](const std::string& flags, const char* name) {
    return json::parse(OutputOf("bench --creatures 16 --ticks 120 --json " + flags))[name]
        .get<double>();
  };
  const char* const steps = "steps_per_creature_per_second";
  const char* const probes = "probes_per_creature_per_tick";
  const char* const bytes = "bytes_per_creature";
  EXPECT_GT(figure("--model spider", steps), 1.5 * figure("", steps));
  EXPECT_GT(figure("--model biped-fingers", bytes), figure("--model biped", bytes));
  EXPECT_GT(figure("--ground stairs", probes), 1.3 * figure("--ground mesh", probes));
  EXPECT_GT(figure("--clips", bytes), figure("", bytes));
  EXPECT_GT(figure("--clips", steps), 0.5 * figure("", steps));
}

TEST_F(CommandLine, LoadMeasuresAWatchedWorldAndRemovesIt) {
  const auto server = Server::Start({}).value();
  const json figures =
      json::parse(OutputOf("load --creatures 8 --watchers 3 --seconds 1 --json "
                           "--server " +
                           server->address()));
  EXPECT_EQ(figures["ticks"], 30);
  EXPECT_GT(figures["tick_latency_p50_ms"], 0);
  EXPECT_GE(figures["tick_latency_p99_ms"], figures["tick_latency_p50_ms"]);
  EXPECT_GT(figures["bytes_per_creature_per_frame"], 20);
  EXPECT_GT(figures["wire_bytes_per_creature_per_frame"], figures["bytes_per_creature_per_frame"]);
  EXPECT_GE(figures["frames_dropped"], 0);
  EXPECT_GT(figures["server_memory_mb"], 5);
  EXPECT_THAT(Client(server->address()).ListWorlds().value(), testing::IsEmpty());
}

TEST_F(CommandLine, LoadAndBenchCountTheBytesOfPackets) {
  const json load = json::parse(
      OutputOf("load --creatures 40 --watchers 2 --seconds 2 --packets --loss 0.1 --json"));
  EXPECT_GT(load["bytes_per_creature_per_frame"], 1);
  EXPECT_GT(load["wire_bytes_per_creature_per_frame"], load["bytes_per_creature_per_frame"]);

  const auto bytes = [&](const std::string& flags) -> double {
    return json::parse(OutputOf("bench --creatures 200 --ticks 300 --packets --json " +
                                flags))["bytes_per_creature_per_frame"];
  };
  const double walking = bytes("");
  EXPECT_LT(walking, 10);
  EXPECT_THAT(bytes("--loss 0.1"), testing::AllOf(testing::Gt(walking), testing::Lt(16)));
  EXPECT_LT(bytes("--still"), 1);
}

TEST_F(CommandLine, LoadReplacesCreaturesAndTimesATickAfterARest) {
  const json figures =
      json::parse(OutputOf("load --creatures 8 --churn 2 --unpaced --seconds 2 --idle-s 1 --json"));
  EXPECT_EQ(figures["ticks"], 120);
  EXPECT_EQ(figures["watchers"], 0);
  EXPECT_GT(figures["tick_latency_after_idle_ms"], 0);
  EXPECT_GT(figures["game_thread_p99_ms"], 0);
  EXPECT_GE(figures["server_memory_mb"], figures["server_memory_early_mb"]);
}

TEST(Hills, SlopesStayUnderTheirStatedLimit) {
  const Heightfield hills = Hills({Point(-40, 0, -40), Point(40, 0, 40)}, 0.5f);
  float steepest = 0;
  for (int row = 1; row < hills.rows; ++row) {
    for (int column = 1; column < hills.columns; ++column) {
      const float* height = &hills.heights_m[row * hills.columns + column];
      const float rise = std::hypot(height[0] - height[-1], height[0] - height[-hills.columns]);
      steepest = std::max(steepest, Degrees(std::atan(rise / hills.cell_m)));
    }
  }
  EXPECT_THAT(steepest, testing::AllOf(testing::Gt(10), testing::Lt(18)));
}

}  // namespace
}  // namespace footfall
