#include "client/assets/model.h"

#include <gmock/gmock.h>
#include <tiny_gltf.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "client/assets/glb_writer.h"
#include "client/assets/import/scene.h"
#include "core/rig/auto/auto_rig.h"
#include "tests/client/assets/place_of.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class Import : public InScratchFolder {};

std::vector<std::string> JointNames(const Model& model) {
  std::vector<std::string> names(model.skeleton.size());
  std::ranges::transform(model.skeleton.joints, names.begin(), &Joint::name);
  return names;
}

std::string FaultOf(const std::string& path) {
  return std::string(LoadModel(path).status().message());
}

// A glTF file whose mesh 0 is one triangle with the image "skin.png".
std::string TriangleGltf(const std::string& nodes) {
  const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  const std::string data =
      absl::Base64Escape({reinterpret_cast<const char*>(corners.data()), sizeof corners});
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,)" +
         data + R"("}], "nodes": [)" + nodes + "]}";
}

const char* const kRobotNodes = R"(
    {"name": "robot", "children": [1, 4]},
    {"name": "part", "mesh": 0, "translation": [0, 3, 0], "children": [2]},
    {"name": "part", "mesh": 0, "translation": [0, -1, 0], "children": [3]},
    {"name": "part_2", "mesh": 0, "translation": [0, -1, 0]},
    {"name": "camera", "camera": 0})";

// Two legs whose bones all lie along +X until the frames turn them down. Frame 0 is mid-stride.
const char* const kFlatBvh = R"(HIERARCHY
ROOT Hips
{
 OFFSET 0 0 0
 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT Left
 {
  OFFSET 1 0 0
  CHANNELS 3 Xrotation Zrotation Yrotation
  JOINT LeftKnee
  {
   OFFSET 4 0 0
   CHANNELS 3 Xrotation Zrotation Yrotation
   End Site
   {
    OFFSET 4 0 0
   }
  }
 }
 JOINT Right
 {
  OFFSET -1 0 0
  CHANNELS 3 Xrotation Zrotation Yrotation
  JOINT RightKnee
  {
   OFFSET 4 0 0
   CHANNELS 3 Xrotation Zrotation Yrotation
   End Site
   {
    OFFSET 4 0 0
   }
  }
 }
}
MOTION
Frames: 2
Frame Time: 0.1
50 8 70 0 0 40 30 -90 0 0 0 0 -30 -90 0 0 0 0
50 8 90 0 0 40 0 -90 0 0 0 0 0 -90 0 0 0 0
)";

TEST_F(Import, GlbAndVrmKeepJointsAndSkin) {
  const Model source = LoadModel("quadruped").value();
  for (const char* name : {"beast.glb", "BEAST.VRM"}) {
    const Model model = LoadModel(Save(name, EncodeGlb(source).value())).value();
    EXPECT_THAT(model.warnings, IsEmpty());
    ASSERT_THAT(model.meshes, SizeIs(source.meshes.size()));
    EXPECT_EQ(model.meshes[0].indices.size(), source.meshes[0].indices.size());
    for (const Joint& joint : source.skeleton.joints) {
      EXPECT_LT((PlaceOf(model, joint.name) - PlaceOf(source, joint.name)).norm(), 1e-5f);
      const Joint& read = model.skeleton.joints[*FindJoint(model.skeleton, joint.name)];
      EXPECT_EQ(read.skin_local.empty(), joint.skin_local.empty()) << joint.name;
    }
  }
}

TEST_F(Import, EmptiesAroundTheModelAndHiddenOnesAreNotJoints) {
  Model source = LoadModel("quadruped").value();
  std::vector<Joint>& joints = source.skeleton.joints;
  const int own = source.skeleton.size();
  for (Joint& joint : joints) {
    if (joint.parent == kNoJoint) joint.parent = own;
  }
  joints.push_back({.name = "scene"});
  joints.push_back(
      {.name = "pole", .parent = own, .rest_local = {.translation = {0.1f, 0.3f, 0.2f}}});
  std::vector<std::string> expected = JointNames(source);
  expected.emplace_back("footfall_root");
  joints.push_back({.name = "lamp", .parent = own, .rest_local = {.translation = {4, 6, -1}}});
  joints.push_back({.name = "muzzle", .parent = 1, .rest_local = {.scale = Vec3::Zero()}});
  EXPECT_THAT(JointNames(LoadModel(Save("lit.glb", EncodeGlb(source).value())).value()),
              testing::UnorderedElementsAreArray(expected));
}

TEST_F(Import, BoneThatIsHiddenByAScaleOfZeroIsRead) {
  const std::string nodes = absl::StrReplaceAll(
      kRobotNodes, {{R"("name": "part_2",)", R"("name": "part_2", "scale": [0, 0, 0],)"}});
  const Model model = LoadModel(Save("robot.gltf", TriangleGltf(nodes))).value();
  EXPECT_THAT(model.warnings, Contains(AllOf(HasSubstr("part_2"), HasSubstr("scale of zero"))));
}

TEST_F(Import, LeafThatOnlyDequantisesAPartIsNotAJoint) {
  const char* const nodes = R"(
      {"name": "robot", "children": [1]},
      {"name": "hip", "translation": [0, 3, 0], "children": [2, 4]},
      {"name": "knee", "translation": [0, -1, 0], "children": [3, 5]},
      {"name": "foot", "translation": [0, -1, 0], "children": [6]},
      {"mesh": 0, "translation": [-1, -1, -1], "scale": [0.01, 0.01, 0.01]},
      {"mesh": 0, "translation": [-1, -1, -1], "scale": [0.01, 0.01, 0.01]},
      {"mesh": 0, "translation": [-1, -1, -1], "scale": [0.01, 0.01, 0.01]})";
  EXPECT_THAT(JointNames(LoadModel(Save("packed.gltf", TriangleGltf(nodes))).value()),
              ElementsAre("robot", "hip", "knee", "foot"));
}

TEST_F(Import, BindPoseReplacesAStride) {
  const Model standing = LoadModel("biped").value();
  Model striding = standing;
  Quat& hip = striding.skeleton.joints[*FindJoint(standing.skeleton, "hip_l")].rest_local.rotation;
  hip = hip * Quat(Eigen::AngleAxisf(0.7f, Vec3::UnitX()));
  const Model model = LoadModel(Save("stride.glb", EncodeGlb(striding).value())).value();
  EXPECT_LT((PlaceOf(model, "ankle_l") - PlaceOf(standing, "ankle_l")).norm(), 1e-4f);
  EXPECT_THAT(model.warnings, Contains(HasSubstr("bind pose")));
}

// Converters from FBX scale the armature and the mesh's node alike, and bind within that node.
TEST_F(Import, BindPoseKeepsTheSizeOfAConvertedFile) {
  const Model standing = LoadModel("biped").value();
  Model striding = standing;
  Quat& hip = striding.skeleton.joints[*FindJoint(standing.skeleton, "hip_l")].rest_local.rotation;
  hip = hip * Quat(Eigen::AngleAxisf(0.7f, Vec3::UnitX()));
  const std::string glb = EncodeGlb(striding).value();
  tinygltf::TinyGLTF gltf;
  tinygltf::Model file;
  ASSERT_TRUE(gltf.LoadBinaryFromMemory(&file, nullptr, nullptr,
                                        reinterpret_cast<const unsigned char*>(glb.data()),
                                        static_cast<unsigned>(glb.size())));
  for (const int top : file.scenes[0].nodes) file.nodes[top].scale = {100, 100, 100};
  ASSERT_TRUE(gltf.WriteGltfSceneToFile(&file, Path("large.glb"), true, true, false, true));
  const Model model = LoadModel(Path("large.glb")).value();
  EXPECT_LT((PlaceOf(model, "ankle_l") - 100 * PlaceOf(standing, "ankle_l")).norm(), 0.01f);
}

TEST_F(Import, LegWithoutAFootJointGetsATip) {
  Model source = LoadModel("hexapod").value();
  // Each foot is bare, so moving it up to the body leaves legs of two joints.
  for (Joint& joint : source.skeleton.joints) {
    if (joint.name.find("foot") != std::string::npos) joint = {.name = joint.name, .parent = 0};
  }
  const Model model = LoadModel(Save("stumps.glb", EncodeGlb(source).value())).value();
  const RigSpec spec = AutoRig(model.skeleton, {}).value().spec;
  ASSERT_THAT(spec.legs, SizeIs(6));
  EXPECT_THAT(spec.legs[0].joints, ElementsAre("front_hip_l", "front_knee_l", "front_knee_l_end"));
  EXPECT_LT(
      (PlaceOf(model, "front_knee_l_end") - PlaceOf(*LoadModel("hexapod"), "front_foot_l")).norm(),
      0.03f);
}

TEST_F(Import, RigidPartsBecomeJointsWithUniqueNames) {
  const Model model = LoadModel(Save("robot.gltf", TriangleGltf(kRobotNodes))).value();
  EXPECT_THAT(JointNames(model), ElementsAre("robot", "part", "part_3", "part_2"));
  ASSERT_THAT(model.meshes, SizeIs(3));
  EXPECT_EQ(model.meshes[2].bindings[model.meshes[2].slots[0][0]].joint, 3);
  EXPECT_EQ(model.meshes[2].weights[0][0], 1);
}

TEST_F(Import, TextureBesideTheFileIsKeptAndAMissingOneIsAWarning) {
  const std::string path = Save("robot.gltf", TriangleGltf(kRobotNodes));
  EXPECT_THAT(LoadModel(path).value().warnings, Contains(HasSubstr("\"skin.png\" is neither in")));
  Save("skin.png", "plain text");
  EXPECT_THAT(LoadModel(path).value().warnings, Contains(HasSubstr("is not PNG, JPEG or WebP")));
  Save("skin.png", "\x89PNG pixels");
  const Model model = LoadModel(path).value();
  EXPECT_THAT(model.warnings, Not(Contains(HasSubstr("skin.png"))));
  EXPECT_THAT(EncodeGlb(model).value(), HasSubstr("\x89PNG pixels"));
}

TEST_F(Import, FlatBvhStandsAsInItsSquarestFrame) {
  const std::string from_windows = "\xEF\xBB\xBF" + absl::StrReplaceAll(kFlatBvh, {{"\n", "\r\n"}});
  for (const std::string& text : {std::string(kFlatBvh), from_windows}) {
    const Model model = LoadModel(Save("flat.bvh", text)).value();
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("frame 1")));
    EXPECT_LT((PlaceOf(model, "LeftKnee") - Vec3(1, 4, 0)).norm(), 1e-3f);
    EXPECT_LT((PlaceOf(model, "RightKnee") - Vec3(-1, 4, 0)).norm(), 1e-3f);
  }
}

TEST_F(Import, BvhNamesMayHaveSpaces) {
  const std::string text = absl::StrReplaceAll(
      kFlatBvh, {{"JOINT LeftKnee\n  {", "JOINT\tBip01 L Calf{"}, {"End Site", "End site"}});
  const Model model = LoadModel(Save("spaced.bvh", text)).value();
  EXPECT_THAT(JointNames(model), Contains("EndSite_Bip01 L Calf"));
  EXPECT_EQ(model.clips.at(0).source.tracks.at(2).joint, "Bip01 L Calf");
}

TEST_F(Import, RigidPartsSideBySideAreJoints) {
  const Model model = LoadModel(Save("blocks.gltf", TriangleGltf(R"(
      {"name": "root", "children": [1, 2, 3]}, {"name": "torso", "mesh": 0, "translation": [0, 1, 0]},
      {"name": "left", "mesh": 0, "translation": [1, 1, 0]},
      {"name": "right", "mesh": 0, "translation": [-1, 1, 0], "scale": [-1, 1, 1]})")))
                          .value();
  EXPECT_THAT(JointNames(model), ElementsAre("root", "torso", "left", "right"));
  EXPECT_THAT(model.meshes[2].indices, ElementsAre(0, 2, 1));  // It is mirrored.
}

TEST_F(Import, BadFileIsNamedWithItsCause) {
  const auto expect_fault = [](const std::string& path, const std::string& cause) {
    EXPECT_THAT(FaultOf(path), AllOf(HasSubstr(path), HasSubstr(cause)));
  };
  expect_fault(Path("absent.glb"), "no such file");
  expect_fault("quadraped", "quadruped");
  expect_fault(Path(""), "not a regular file");
  expect_fault(Save("empty.fbx", ""), "empty");
  expect_fault(Save("model.blend", "BLENDER"), ".gltf, .glb, .vrm, .fbx or .bvh");
  expect_fault(Save("noise.fbx", "not a model"), "is not FBX");
  expect_fault(Save("cut.gltf", "{\"asset\": {\"generator\": \"solid mtllib usemtl\",\n"),
               "truncated");
  expect_fault(Save("mesh.fbx", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"),
               "is not FBX");
  expect_fault(Save("cut.bvh", "HIERARCHY\nROOT Hips\n{\nOFFSET 0"), "line 4");
  expect_fault(Save("old.fbx", "FBXHeaderExtension: {\n FBXVersion: 6100\n}\n"), "too old");
  expect_fault(Save("long.bvh", absl::StrReplaceAll(kFlatBvh, {{"Frames: 2", "Frames: 4e9"}})),
               "the limit is");
  expect_fault(Save("statue.gltf", TriangleGltf(R"({"mesh": 0})")), "no bones");
  expect_fault(Save("deep.bvh", std::string(kMaxJoints + 1, '{')), "the limit is 512");
  std::filesystem::resize_file(Save("huge.glb", "glTF"), kMaxModelFileBytes + 1);
  expect_fault(Path("huge.glb"), "the limit is 512 MiB");
}

TEST_F(Import, TruncatedFileIsRefusedWhereverItIsCut) {
  const std::pair<const char*, std::string> files[] = {
      {"cut.glb", EncodeGlb(*LoadModel("hexapod")).value()},
      {"cut.gltf", TriangleGltf(kRobotNodes)},
      {"cut.bvh", kFlatBvh}};
  for (const auto& [name, bytes] : files) {
    for (size_t twentieths = 1; twentieths < 20; ++twentieths) {
      const std::string path = Save(name, bytes.substr(0, bytes.size() * twentieths / 20));
      EXPECT_THAT(FaultOf(path), AllOf(HasSubstr(path), HasSubstr("truncated"))) << twentieths;
    }
  }
}

TEST_F(Import, FbxIsInMetresWithYUp) {
  const std::string path = FOOTFALL_SOURCE_DIR "/../shared/models/biped.fbx";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no ../shared/models";
  const Model model = LoadModel(path).value();
  EXPECT_NEAR(PlaceOf(model, "Bip01 Head").y(), 1.59f, 0.01f);
  EXPECT_THAT(model.warnings, Contains(HasSubstr("m022_body_color.tga")));
}

}  // namespace
}  // namespace footfall
