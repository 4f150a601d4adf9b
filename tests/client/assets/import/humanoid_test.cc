#include "client/assets/import/humanoid.h"

#include <gmock/gmock.h>

#include "core/rig/rig.h"
#include "tests/client/assets/gltf_maker.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A person whose shape and joint names ("n" and the bone's, backwards) hide which way it faces.
// Its arms hang to the floor, and a helper lies between each thigh and shin.
struct Avatar : GltfMaker {
  explicit Avatar(int version) : version(version) {
    json["nodes"] = Json::array();
    json["scenes"][1]["nodes"] = {0};
    const float left = version == 0 ? -1 : 1;
    const int hips = Bone("hips", -1, 0, 1);
    const int chest = Bone("chest", Bone("spine", hips, 0, .1f), 0, .2f);
    const int head = Bone("head", Bone("neck", chest, 0, .2f), 0, .1f);
    for (const auto& [side, x] : {std::pair<std::string, float>{"left", left}, {"right", -left}}) {
      const int helper = Bone(side + "Helper", Bone(side + "UpperLeg", hips, .1f * x, 0), 0, -.2f);
      Bone(side + "Foot", Bone(side + "LowerLeg", helper, 0, -.3f), 0, -.45f);
      const int arm = Bone(side + "UpperArm", chest, .3f * x, .1f);
      Bone(side + "Hand", Bone(side + "LowerArm", arm, 0, -.7f), 0, -.65f);
      Bone(side + "Eye", head, .03f * x, .1f);
    }
  }

  static std::string NameOf(const std::string& bone) {
    return "n" + std::string(bone.rbegin(), bone.rend());
  }

  int Bone(const std::string& bone, int parent, float x, float y) {
    const int node = Add("nodes", {{"name", NameOf(bone)}, {"translation", {x, y, 0}}});
    if (parent >= 0) json["nodes"][parent]["children"].push_back(node);
    if (bone.ends_with("Helper")) return node;
    if (version == 0) {
      json["extensions"]["VRM"]["humanoid"]["humanBones"].push_back(
          {{"bone", bone}, {"node", node}});
    } else {
      json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"][bone]["node"] = node;
    }
    return node;
  }

  int version;
};

TEST(Vrm, HumanoidMapIsBelieved) {
  const auto name = Avatar::NameOf;
  for (const int version : {0, 1}) {
    SCOPED_TRACE(version);
    const Model model = Avatar(version).Read().value();
    std::vector<std::string> warnings;
    const auto rigged = [&](const RigSpec& given) {
      return BuildRig(model.skeleton, WithHumanoid(model, given, warnings)).value().spec;
    };
    const RigSpec spec = rigged({});
    EXPECT_EQ(spec.forward, Vec3(0, 0, version == 0 ? -1 : 1));
    ASSERT_EQ(spec.legs.size(), 2);
    EXPECT_THAT(spec.legs[0].joints, ElementsAre(name("leftUpperLeg"), name("leftHelper"),
                                                 name("leftLowerLeg"), name("leftFoot")));
    EXPECT_THAT(spec.legs[0].twist_joints, ElementsAre(name("leftHelper")));
    ASSERT_EQ(spec.arms.size(), 2);
    EXPECT_EQ(spec.arms[1].joints.back(), name("rightHand"));
    EXPECT_EQ(spec.body, name("hips"));
    EXPECT_THAT(spec.spine, ElementsAre(name("spine"), name("chest")));
    EXPECT_EQ(spec.head, name("head"));
    EXPECT_THAT(spec.eyes, ElementsAre(name("leftEye"), name("rightEye")));

    const RigSpec own = rigged({.forward = -*spec.forward, .omit = {BodyPart::kEyes}});
    EXPECT_EQ(own.forward, -*spec.forward);
    EXPECT_THAT(own.eyes, IsEmpty());
    EXPECT_EQ(own.legs.size(), 2);
    EXPECT_THAT(warnings, IsEmpty());

    // Walking on the arms too is the user's word against the map's.
    RigSpec on_all_fours = {.legs = spec.legs};
    for (const ChainSpec& arm : spec.arms) on_all_fours.legs.push_back({.joints = arm.joints});
    EXPECT_EQ(rigged(on_all_fours).legs.size(), 4);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"("arms" is not taken from the humanoid map)")));
  }
}

}  // namespace
}  // namespace footfall
