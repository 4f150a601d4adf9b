// Baking what goes beyond walking on a floor.
#include <string>

#include "tests/client/cli/command_line.h"
#include "tests/client/cli/played_glb.h"

namespace footfall {
namespace {

class BakeMoves : public CommandLine {
 protected:
  BakeMoves() {
    Save("still.csv", "time,x,y,z,yaw\n0,0,0,0,0\n8,0,0,0,0\n");
    // A floor, and a wall at z = 2.
    Save("corner.obj",
         "v -5 0 -5\nv 5 0 -5\nv 5 0 2\nv -5 0 2\nv 5 6 2\nv -5 6 2\nf 4 3 2 1\nf 6 5 3 4\n");
    Save("up.csv",
         "time,x,y,z,yaw,tilt_x,tilt_y,tilt_z,tilt_w\n"
         "0,0,0,0,0,0,0,0,1\n3,0,0,1.6,0,0,0,0,1\n3.7,0,0,2,0,-0.383,0,0,0.924\n"
         "4.4,0,0.4,2,0,-0.707,0,0,0.707\n8,0,2.4,2,0,-0.707,0,0,0.707\n"
         "10,0,2.4,2,0,-0.707,0,0,0.707\n");
  }

  PlayedGlb Baked(const std::string& arguments, const std::string& cues = R"({"time": 0})") const {
    Save("cues.jsonl", cues);
    OutputOf("bake " + arguments + " --cues cues.jsonl --out clip.glb");
    return PlayedGlb(Contents("clip.glb"));
  }

  static float UprightnessAt(const PlayedGlb& clip, float time_s) {
    return clip.At("footfall_root", time_s).linear()(1, 1);
  }
};

TEST_F(BakeMoves, TiltedRouteTakesASpiderUpAWall) {
  for (const std::string mode : {"", " --steered"}) {
    SCOPED_TRACE(mode);
    const PlayedGlb clip = Baked("spider --ground corner.obj --path up.csv" + mode);
    EXPECT_NEAR(UprightnessAt(clip, 1), 1, 1e-3);
    const Affine root = clip.At("footfall_root", 10);
    EXPECT_LT((root.linear().col(1) + Vec3::UnitZ()).norm(), 0.03);
    EXPECT_LT((root.translation() - Vec3(0, 2.4f, 2)).norm(), 0.1);
    for (const char* foot : {"front_foot_l", "second_foot_r", "third_foot_l", "hind_foot_r"}) {
      EXPECT_NEAR(clip.PlaceAt(foot, 10).z(), 2, 0.02) << foot;
      EXPECT_GT(clip.PlaceAt(foot, 10).y(), 1.5) << foot;
    }
  }
}

TEST_F(BakeMoves, ClingsCueDropsASteeredSpider) {
  const PlayedGlb clip = Baked("spider --steered --ground corner.obj --path up.csv",
                               R"({"time": 7.5, "clings": false})");
  EXPECT_LT(UprightnessAt(clip, 7.4f), 0.1);
  EXPECT_GT(UprightnessAt(clip, 10), 0.99);
  EXPECT_NEAR(clip.PlaceAt("footfall_root", 10).y(), 0, 0.05);
}

TEST_F(BakeMoves, PostureCuesSitAFoxAndGetItUp) {
  const PlayedGlb clip = Baked("quadruped --path still.csv",
                               R"({"time": 1, "posture": "POSTURE_SIT"}
                                  {"time": 4, "posture": "POSTURE_STAND"})");
  const float standing_m = clip.PlaceAt("pelvis", 0.9f).y();
  EXPECT_LT(clip.PlaceAt("pelvis", 3.9f).y(), standing_m / 2);
  EXPECT_GT(clip.PlaceAt("head", 3.9f).y(), standing_m);
  EXPECT_NEAR(clip.PlaceAt("pelvis", 8).y(), standing_m, 0.03);
}

TEST_F(BakeMoves, MouthCueLowersTheHeadUntilItLetsGo) {
  const PlayedGlb clip = Baked("quadruped --path still.csv",
                               R"({"time": 1, "mouth_at": {"target_m": [0, 0.1, 0.6]}}
                                  {"time": 4, "mouthAt": {}})");
  EXPECT_LT((clip.PlaceAt("head", 3.9f) - Vec3(0, 0.1f, 0.6f)).norm(), 0.3);
  EXPECT_GT(clip.PlaceAt("head", 8).y(), 0.7);
}

TEST_F(BakeMoves, LeapCueThrowsASteeredFoxToItsMark) {
  Save("gap.csv", "time,x,y,z,yaw\n0,0,0,0,0\n1.5,0,0,0,0\n2.2,0,0,2,0\n4,0,0,2,0\n");
  const PlayedGlb clip = Baked(
      "quadruped --steered --path gap.csv",
      R"({"time": 1, "leap": {"landing_m": [0, 0, 2], "takes_off_in_s": 0.5, "lands_in_s": 1.2}})");
  EXPECT_LT(clip.PlaceAt("pelvis", 1.35f).y(), clip.PlaceAt("pelvis", 0.9f).y() - 0.05);
  EXPECT_GT(clip.PlaceAt("hind_toe_l", 1.85f).y(), 0.4);
  EXPECT_LT((clip.PlaceAt("footfall_root", 4) - Vec3(0, 0, 2)).norm(), 0.1);
}

TEST_F(BakeMoves, SnakeWindsAlongTheDefaultRoute) {
  EXPECT_THAT(OutputOf("rig snake"), testing::HasSubstr("it slithers"));
  EXPECT_THAT(OutputOf("rig spider"), testing::Not(testing::HasSubstr("slithers")));
  Save("ahead.csv", "time,x,y,z,yaw\n0,0,0,0,0\n6,0,0,4,0\n");
  OutputOf("bake snake --ground hills --out hills.glb");
  const PlayedGlb clip = Baked("snake --path ahead.csv");
  Eigen::AlignedBox3f body_m;
  for (int link = 1; link < 24; ++link) {
    body_m.extend(clip.PlaceAt("tail_" + std::to_string(link), 5));
  }
  EXPECT_LT(body_m.min().x(), -0.04);
  EXPECT_GT(body_m.max().x(), 0.04);
  EXPECT_LT(body_m.max().y(), 0.1);
}

TEST_F(BakeMoves, CueThatCannotBeMetIsRefusedWithItsLine) {
  const auto expect = [&](const std::string& model, const std::string& fields,
                          const std::string& words) {
    Save("cues.jsonl", "{\"time\": 0}\n{\"time\": 1, " + fields + "}");
    ExpectRefusal("bake " + model + " --path still.csv --cues cues.jsonl --out clip.glb",
                  "cues.jsonl: line 2: " + words);
  };
  expect("snake", R"("posture": "POSTURE_SIT")", "posture: a body without legs cannot");
  expect("snake", R"("clings": true)", "clings: a body without legs cannot");
  expect("spider", R"("posture": "sit")", R"(posture: no value "sit")");
  expect("spider", R"("leap": {"landing_m": [0, 0, 1], "lands_in_s": -1})", "leap.lands_in_s");
  expect("spider", R"("leap": {"lands_in_s": 1})", "leap.landing_m");
  expect("spider", R"("mouth_at": [0, 0, 1])",
         R"(mouth_at: expected an object, as in {"target_m")");
}

}  // namespace
}  // namespace footfall
