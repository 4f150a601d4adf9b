// A baked model is a model with a clip, so these play bake's own output.
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/client/cli/command_line.h"

namespace footfall {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class BakeClips : public CommandLine {
 protected:
  BakeClips() {
    Save("ahead.csv", "time,x,y,z,yaw\n0,0,0,0,0\n4,0,0,3,0\n");
    Save("still.csv", "time,x,y,z,yaw\n0,0,0,0,0\n5,0,0,0,0\n");
    OutputOf("bake quadruped --path ahead.csv --out walker.glb");
  }

  std::vector<json> EventsOfType(const std::string& type, const std::string& arguments) const {
    OutputOf("bake walker.glb --out out.glb --events events.jsonl " + arguments);
    std::vector<json> events;
    std::istringstream lines(Contents("events.jsonl"));
    for (std::string line; std::getline(lines, line);) {
      if (const json event = json::parse(line); event["type"] == type) events.push_back(event);
    }
    return events;
  }
};

TEST_F(BakeClips, AreListedWithTheirPaceAndPlayedAsTheBase) {
  EXPECT_THAT(OutputOf("rig walker.glb"), HasSubstr("footfall   4.00 s  0.75 units a second"));
  EXPECT_GT(EventsOfType("plant", "--clip footfall --path ahead.csv").size(), 8);
  const std::string by_clip = Contents("out.glb");
  OutputOf("bake walker.glb --path ahead.csv --out out.glb");
  EXPECT_TRUE(Contents("out.glb") != by_clip);
}

TEST_F(BakeClips, ActionOfACueEndsInAnEventLine) {
  Save("cues.jsonl", R"({"time": 1, "actions": [{"slot": 2, "clip": "footfall", "rate": 2}]})");
  const std::vector<json> ends = EventsOfType("action_end", "--path still.csv --cues cues.jsonl");
  ASSERT_THAT(ends, testing::SizeIs(1));
  EXPECT_EQ(ends[0]["clip"], "footfall");
  EXPECT_EQ(ends[0]["slot"], 2);
  EXPECT_NEAR(ends[0]["time"].get<double>(), 3, 0.02);
}

TEST_F(BakeClips, SteeredBodyFollowsItsRouteAndTakesImpulses) {
  const json last = EventsOfType("plant", "--steered --path ahead.csv").back();
  EXPECT_NEAR(last["position"][2].get<double>(), 3, 0.7);
  Save("kick.jsonl", R"({"time": 1, "impulse": {"linear_ns": [60, 0, 0]}})");
  EXPECT_FALSE(EventsOfType("plant", "--steered --path still.csv --cues kick.jsonl").empty());
}

TEST_F(BakeClips, UnknownNameListsTheModelsClips) {
  ExpectRefusal("bake walker.glb --clip Trot --out out.glb", "\"Trot\"; the model has\n  footfall");
  ExpectRefusal("bake biped --clip Trot --out out.glb", "the model has none");
  Save("cues.jsonl", R"({"time": 1, "base": {"clips": [{"clip": "Trot"}]}})");
  ExpectRefusal("bake walker.glb --cues cues.jsonl --out out.glb", "no clip \"Trot\"");
}

TEST_F(BakeClips, CuesSetTheStyleAndJump) {
  Save("cues.jsonl", R"({"time": 0, "style": {"stride": 0.5}}
                        {"time": 3, "airborne": true}
                        {"time": 3.2, "airborne": false})");
  EXPECT_THAT(EventsOfType("land", "--path ahead.csv --cues cues.jsonl"), testing::SizeIs(1));
  EXPECT_GT(EventsOfType("plant", "--path ahead.csv --cues cues.jsonl").size(),
            1.4 * EventsOfType("plant", "--path ahead.csv").size());
}

TEST_F(BakeClips, CyclesReplaceTheModelsOwnAndCanBeLearntFrom) {
  Save("high.json", R"({"gait": {"lift": 2}})");
  OutputOf("bake walker.glb --rig high.json --cycles --out loops.glb");
  const std::string glb = Contents("loops.glb");
  json animations;
  std::istringstream(glb.substr(20)) >> animations;
  animations = json(animations["animations"]);
  ASSERT_THAT(animations, testing::SizeIs(10));
  EXPECT_EQ(animations[0]["name"], "idle");
  EXPECT_EQ(animations[0]["extras"]["speed_mps"], 0);
  EXPECT_EQ(animations[1]["name"], "walk");
  EXPECT_GT(animations[1]["extras"]["speed_mps"], 0.5);
  EXPECT_THAT(animations[1]["extras"]["markers"], testing::SizeIs(8));

  OutputOf("rig loops.glb --learn walk > learnt.json");
  EXPECT_NEAR(json::parse(Contents("learnt.json"))["gait"]["lift"].get<double>(), 2, 0.3);
  OutputOf("bake loops.glb --rig learnt.json --out out.glb");
  ExpectRefusal("rig loops.glb --learn idle", "clip \"idle\": it stands on the spot");
  ExpectRefusal("bake biped --cycles --path ahead.csv --out new.glb", "excludes", 2);
}

}  // namespace
}  // namespace footfall
