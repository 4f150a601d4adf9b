#include "server/server.h"
#include "tests/client/cli/command_line.h"

namespace footfall {
namespace {

using BadCommand = CommandLine;

TEST_F(BadCommand, UnreadableModelIsNamed) {
  OutputOf("bake biped --out whole.glb");
  Save("cut.glb", Contents("whole.glb").substr(0, 3000));
  Save("boneless.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  for (const std::string model : {"missing.glb", "cut.glb", "boneless.obj"}) {
    ExpectRefusal("rig " + model, model);
    ExpectRefusal("bake " + model + " --out clip.glb --events steps.jsonl", model);
  }
}

TEST_F(BadCommand, BadRouteOrGroundIsNamedAndTheOldClipStays) {
  Save("clip.glb", "old");
  Save("nan.csv", "time,x,y,z,yaw\n0,0,0,0,0\n1,nan,0,1,0\n");
  Save("patch.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  ExpectRefusal("bake biped --out clip.glb --path nan.csv", "nan.csv:3");
  ExpectRefusal("bake biped --out clip.glb --path missing.csv", "missing.csv: No such file");
  ExpectRefusal("bake biped --out clip.glb --path .", ".: Is a directory");
  ExpectRefusal("bake biped --out clip.glb --ground missing.obj", "missing.obj");
  ExpectRefusal("bake biped --out clip.glb --ground patch.obj", "give a route with --path");
  EXPECT_EQ(Contents("clip.glb"), "old");
}

TEST_F(BadCommand, BadSpecIsNamedWithTheNearestMatch) {
  Save("field.json", R"({"haed": "head"})");
  Save("joint.json", R"({"head": "haed"})");
  ExpectRefusal("rig biped --rig field.json",
                R"(field.json: haed: no such field; did you mean "head")");
  ExpectRefusal("rig biped --rig joint.json", R"(head: no joint "haed"; did you mean "head")");
  ExpectRefusal("rig biped --rig missing.json", "missing.json: No such file");
  ExpectRefusal("rig biped --rig .", ".: Is a directory");
}

TEST_F(BadCommand, TextFromAFileCannotSteerTheTerminal) {
  Save("escape.json", R"({"head": "\u001b[2J"})");
  ExpectRefusal("rig biped --rig escape.json", "\\x1b[2J");
}

TEST_F(BadCommand, LeglessModelMayStandButIsToldHowToWalk) {
  Save("legless.json", R"({"omit": ["BODY_PART_LEGS"]})");
  Save("still.csv", "time,x,y,z,yaw\n0,0,0,0,0\n1,0,0,0,0\n");
  ExpectRefusal("bake quadruped --rig legless.json --out clip.glb", R"({"legs": [{"joints": [)");
  OutputOf("bake quadruped --rig legless.json --out clip.glb --path still.csv --look-at 1,1,1");
}

TEST_F(BadCommand, OutputThatCannotOrMustNotBeWrittenIsRefused) {
  Save("route.csv", "time,x,y,z,yaw\n0,0,0,0,0\n");
  ExpectRefusal("bake biped --out clip.FBX", "end its name in .glb");
  ExpectRefusal("bake biped --out missing/clip.glb", "missing/clip.glb");
  ExpectRefusal("bake biped --out clip.glb --events missing/steps.jsonl", "missing/steps.jsonl");
  ExpectRefusal("bake biped --out clip.glb --events ./clip.glb",
                "--events would overwrite clip.glb");
  ExpectRefusal("bake biped --out route.csv --path route.csv", "--out would overwrite route.csv");
}

TEST_F(BadCommand, OverlongClipIsRefusedBeforeItIsWalked) {
  Save("hour.csv", "time,x,y,z,yaw\n0,0,0,0,0\n3600,0,0,9,0\n");
  ExpectRefusal("bake biped --out clip.glb --path hour.csv --rate 1000", "lower --rate");
}

TEST_F(BadCommand, BadFlagIsNamed) {
  constexpr int kBadUsage = 2;
  for (const std::string flag : {"--height nan", "--height 0", "--rate 0", "--rate fast",
                                 "--look-at 1,2", "--look-at 1,nan,2", "--probe-delay -1"}) {
    ExpectRefusal("bake biped --out clip.glb " + flag, flag.substr(0, flag.find(' ')), kBadUsage);
  }
  ExpectRefusal("bake biped", "--out", kBadUsage);
  ExpectRefusal("bench --creatures 0", "--creatures", kBadUsage);
  ExpectRefusal("bench --ground ice", "--ground", kBadUsage);
  ExpectRefusal("bench --model missing.glb", "missing.glb");
  ExpectRefusal("bench --rigs 0", "--rigs", kBadUsage);
  ExpectRefusal("bench --respawn 1.5", "--respawn", kBadUsage);
  ExpectRefusal("bench --instruction-set MMX", "which runs");
  ExpectRefusal("dance", "dance", kBadUsage);
  ExpectRefusal("", "bake", kBadUsage);
}

TEST_F(BadCommand, DemoAndGatewayRefuseBeforeServing) {
  constexpr int kBadUsage = 2;
  std::string crowd;
  for (int i = 0; i < 65; ++i) crowd += " biped";
  ExpectRefusal("demo --seconds 0 --port 0" + crowd, "the limit is 64");
  ExpectRefusal("demo --seconds 0 --port 0 absent.glb", "absent.glb");
  ExpectRefusal("demo --seconds 0 --port 70000", "--port", kBadUsage);
  ExpectRefusal("demo --seconds 0 --port 0 --rig spec.json", "MODEL", kBadUsage);
  const std::string address = Server::Start({}).value()->address();
  ExpectRefusal("gateway --port 0 --server " + address, "server at " + address);
}

TEST_F(BadCommand, StoppedServerIsNamed) {
  const std::string address = Server::Start({}).value()->address();
  ExpectRefusal("bake biped --out clip.glb --server " + address, "server at " + address);
}

}  // namespace
}  // namespace footfall
