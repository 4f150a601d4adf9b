// `footfall pack`, and the files that it writes.
#include <filesystem>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "core/local/local_world.h"
#include "tests/client/cli/command_line.h"
#include "tests/core/creature_file/sources.h"

namespace footfall {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

// A capture of two frames, in which the head of a stick figure rises off its neck.
std::string RisingHead(const std::string& head, double frame_s) {
  const auto joint = [](const std::string& name, const char* offset, const std::string& under) {
    return absl::StrCat("JOINT ", name, "\n{\nOFFSET ", offset,
                        "\nCHANNELS 3 Zrotation Xrotation Yrotation\n", under, "}\n");
  };
  const auto leg = [&](const std::string& side, const char* hip) {
    const std::string foot =
        joint("Foot" + side, "0 -0.45 -0.03", "End Site\n{\nOFFSET 0 -0.05 0.15\n}\n");
    return joint("Thigh" + side, hip, joint("Shin" + side, "0 -0.45 0.03", foot));
  };
  const char* moving = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
  const std::string top = absl::StrCat("JOINT ", head, "\n{\nOFFSET 0 0.3 0\n", moving,
                                       "End Site\n{\nOFFSET 0 0.2 0\n}\n}\n");
  const char* legs_still = " 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n";
  return absl::StrCat("HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\n", moving,
                      joint("Spine", "0 0.3 0", top), leg("L", "0.1 -0.05 0"),
                      leg("R", "-0.1 -0.05 0"), "}\nMOTION\nFrames: 2\nFrame Time: ", frame_s, "\n",
                      "0 1 0 0 0 0 0 0 0 0 0.3 0 0 0 0", legs_still,
                      "0 1 0 0 0 0 0 0 0 0 0.5 0 0 0 0", legs_still);
}

class Pack : public CommandLine {
 protected:
  CreatureAssets Packed(const std::string& arguments) const {
    OutputOf("pack " + arguments + " --out packed");
    return LoadCreatureFile(Contents("packed")).value();
  }

  // One creature holds the end of each clip, and another has it as its base.
  static TickResult PlayEveryClip(const CreatureAssets& loaded) {
    LocalWorld world(Convention::kGltf);
    const CreatureAssets creature = world.assets().Register(loaded);
    TickInputs inputs = {.dt_s = 0.05};
    for (CreatureId id = 1; const auto& clip : creature.clips) {
      const Action action = {
          .clip = clip, .start_s = clip->duration_s, .ending = Ending::kHold, .blend_s = 0};
      inputs.creatures.push_back({.id = id++, .actions = {action}});
      inputs.creatures.push_back({.id = id++, .base = BaseLayer{.clips = {{clip}}}});
    }
    for (const CreatureInput& input : inputs.creatures) {
      inputs.spawns.push_back(
          {.id = input.id, .rig = creature.rig, .scale = 1 / creature.rig->height});
    }
    TickResult result;
    EXPECT_THAT(world.Tick(inputs, result), Succeeds());
    EXPECT_THAT(result.failures, IsEmpty());
    for (int tick = 0; tick < 10; ++tick)
      EXPECT_THAT(world.Tick({.dt_s = 0.05}, result), Succeeds());
    EXPECT_EQ(result.poses.size(), 2 * creature.clips.size());
    return result;
  }
};

TEST_F(Pack, CreatureFileHoldsEverything) {
  const Model model = LoadModel(Save("stick.bvh", RisingHead("Head", 1))).value();
  Save("spec.json", R"({"gait": {"bob": 2}, "hitboxes": [{"joint": "Head", "radius": 0.25}]})");
  RigSpec spec = {.hitboxes = {{.joint = "Head", .radius = 0.25f}}};
  const Rig plain = BuildRig(model.skeleton, spec).value();
  ASSERT_THAT(BuildClip(plain, model.clips.at(0).source), IsInvalid("translating_joints"));

  const CreatureAssets packed = Packed("stick.bvh --rig spec.json");
  const Rig& rig = *packed.rig;
  EXPECT_EQ(rig.skeleton.size(), model.skeleton.size());
  EXPECT_EQ(rig.soles.size(), 2);
  EXPECT_EQ(rig.spec.gait.bob, 2);
  EXPECT_EQ(rig.doubts, plain.doubts);
  ASSERT_EQ(rig.hitboxes.size(), plain.hitboxes.size());
  for (size_t i = 0; i < rig.hitboxes.size(); ++i) {
    const auto parts = [](const Hitbox& box) {
      return std::tie(box.joint, box.start, box.end, box.radius);
    };
    EXPECT_EQ(parts(rig.hitboxes[i]), parts(plain.hitboxes[i]));
  }
  EXPECT_GE(rig.spec.hitboxes.size(), rig.skeleton.size());
  ASSERT_EQ(packed.clips.size(), 1);
  const int head = FindJoint(rig.skeleton, "Head").value();
  EXPECT_NEAR(PlayEveryClip(packed).poses.at(0).translation(head).y(), 0.5, 1e-3);

  std::string damaged = Contents("packed");
  damaged[damaged.size() / 2] ^= 1;
  EXPECT_THAT(LoadCreatureFile(damaged), FailsWith(absl::StatusCode::kDataLoss, "checksum"));
}

TEST_F(Pack, EveryClipOfEverySharedModelPlays) {
  int clips = 0;
  for (const char* name : {"models", "hard-models"}) {
    const auto folder = std::filesystem::path(FOOTFALL_SOURCE_DIR "/../shared") / name;
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no ../shared/" << name;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const absl::StatusOr<Model> model = LoadModel(file.path());
      if (!model.ok()) continue;
      SCOPED_TRACE(file.path());
      const CreatureAssets packed = Packed("'" + file.path().string() + "'");
      EXPECT_EQ(packed.clips.size(), model->clips.size());
      const Rig found = BuildRig(model->skeleton, {}).value();
      EXPECT_EQ(packed.rig->leg_length, found.leg_length);
      EXPECT_EQ(packed.rig->controls.size(), found.controls.size());
      EXPECT_EQ(packed.rig->hitboxes.size(), found.hitboxes.size());
      clips += static_cast<int>(PlayEveryClip(packed).poses.size() / 2);
    }
  }
  EXPECT_GT(clips, 0);
}

TEST_F(Pack, BuiltInCreatureBringsItsSpecAndPacksTheSameEachTime) {
  const Model duck = LoadModel("duck").value();
  const CreatureAssets packed = Packed("duck");
  EXPECT_TRUE(packed.rig->spec.legs.at(0).stretchy);
  for (int joint = 0; joint < duck.skeleton.size(); ++joint) {
    EXPECT_EQ(packed.rig->skeleton.joints.at(joint).skin_local,
              duck.skeleton.joints[joint].skin_local);
  }
  OutputOf("pack duck --out again");
  EXPECT_TRUE(Contents("again") == Contents("packed"));
}

TEST_F(Pack, NamesAClipThatItLeavesOut) {
  Save("slow.bvh", RisingHead("Head", 2 * kMaxClipS));
  const std::string output = OutputOf("pack slow.bvh --out packed");
  EXPECT_THAT(output, testing::ContainsRegex("clip \".*\": left out: .*3600"));
  EXPECT_THAT(output, HasSubstr("0 of 1 clips"));
  EXPECT_THAT(LoadCreatureFile(Contents("packed"))->clips, IsEmpty());
}

TEST_F(Pack, SpellsOutANameThatIsNotUtf8) {
  Save("latin.bvh", RisingHead("T\xeate", 1));
  const CreatureAssets packed = Packed("latin.bvh");
  EXPECT_THAT(packed.rig->spec.layers.translating_joints, Contains(HasSubstr("T")));
  EXPECT_EQ(packed.clips.size(), 1);
}

TEST_F(Pack, RefusalWritesNothing) {
  Save("stick.bvh", RisingHead("Head", 1));
  Save("wrong.json", R"({"head": "Hed"})");
  Save("kept", "before");
  ExpectRefusal("pack stick.bvh", "--out", 2);
  ExpectRefusal("pack missing.glb --out packed", "missing.glb");
  ExpectRefusal("pack stick.bvh --out stick.bvh", "would overwrite");
  ExpectRefusal("pack stick.bvh --out no/folder", "no/folder");
  ExpectRefusal("pack stick.bvh --rig wrong.json --out kept", "stick.bvh with wrong.json: head");
  EXPECT_EQ(Contents("kept"), "before");
}

}  // namespace
}  // namespace footfall
