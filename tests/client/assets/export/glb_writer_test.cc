#include "client/assets/glb_writer.h"

#include <gtest/gtest.h>
#include <tiny_gltf.h>

#include <cstring>

#include "tests/client/assets/export/swaying_clip.h"

namespace footfall {
namespace {

// Three joints with no mesh, and a child listed before its parent.
Model Stick() {
  Model model;
  model.skeleton.joints = {{"Shin_end", 2, {.translation = {0, -1, 0}}},
                           {"Hip", kNoJoint, {.translation = {0, 2, 0}, .scale = {2, 2, 2}}},
                           {"Shin", 1, {.translation = {0, -1, 0}}}};
  return model;
}

tinygltf::Model ReadBack(const absl::StatusOr<std::string>& glb) {
  const std::vector<unsigned char> bytes(glb.value().begin(), glb.value().end());
  tinygltf::Model file;
  std::string error;
  EXPECT_TRUE(
      tinygltf::TinyGLTF().LoadBinaryFromMemory(&file, &error, nullptr, bytes.data(), bytes.size()))
      << error;
  return file;
}

// A channel's keys, laid end to end. Empty if there is no such channel.
std::vector<float> Keys(const tinygltf::Model& file, const std::string& node, const char* path) {
  const tinygltf::Animation& animation = file.animations.at(0);
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    if (file.nodes[channel.target_node].name != node || channel.target_path != path) continue;
    const int accessor = animation.samplers[channel.sampler].output;
    const tinygltf::BufferView& view = file.bufferViews[file.accessors[accessor].bufferView];
    std::vector<float> keys(view.byteLength / sizeof(float));
    std::memcpy(keys.data(), &file.buffers[0].data[view.byteOffset], view.byteLength);
    return keys;
  }
  return {};
}

TEST(GlbWriter, ScaledJointGetsAScaleChannel) {
  BakedClip clip = SwayingClip(Stick());
  clip.scaled_joints = {2};
  EXPECT_FALSE(EncodeGlb(Stick(), clip).ok());
  for (ClipFrame& frame : clip.frames)
    frame.scales = {Vec3(1, 1 + static_cast<float>(frame.time_s), 1)};
  const std::vector<float> keys = Keys(ReadBack(EncodeGlb(Stick(), clip)), "Shin", "scale");
  ASSERT_EQ(keys.size(), 3 * clip.frames.size());
  EXPECT_EQ(Vec3(&keys[keys.size() - 3]), Vec3(1, 2, 1));
}

TEST(GlbWriter, NodesAreTheJointsInTheClipsRestPoseUnderAScaledRoot) {
  BakedClip clip = SwayingClip(Stick());
  clip.scale = 0.25f;
  clip.rest_pose[1].translation = {1, 2, 3};
  const tinygltf::Model file = ReadBack(EncodeGlb(Stick(), clip));

  ASSERT_EQ(file.nodes.size(), 4);
  EXPECT_EQ(file.nodes[0].name, "Shin_end");
  EXPECT_EQ(file.nodes[2].children, std::vector{0});
  EXPECT_EQ(file.nodes[1].translation, (std::vector<double>{1, 2, 3}));
  EXPECT_EQ(file.nodes[1].scale, std::vector<double>(3, 2));
  EXPECT_EQ(file.nodes[3].name, "footfall_root");
  EXPECT_EQ(file.nodes[3].scale, std::vector<double>(3, 0.25));
  EXPECT_EQ(file.nodes[3].children, std::vector{1});
  EXPECT_EQ(Keys(file, "footfall_root", "translation").back(), 1);
  EXPECT_NEAR(Keys(file, "Shin", "rotation").at(40), std::sin(0.05), 1e-6);
}

TEST(GlbWriter, ChannelAtRestIsLeftOutAndAHeldOneHasOneKey) {
  BakedClip clip = SwayingClip(Stick(), 0);
  for (ClipFrame& frame : clip.frames) frame.joints[4] = 0.5f;
  const tinygltf::Model file = ReadBack(EncodeGlb(Stick(), clip));
  EXPECT_EQ(Keys(file, "Shin_end", "translation"), (std::vector<float>{0.5, -1, 0}));
  EXPECT_EQ(file.animations[0].channels.size(), 3);  // The other two are the root's.
}

TEST(GlbWriter, RotationsKeepTheirSignThroughAFullTurn) {
  const std::vector<float> keys =
      Keys(ReadBack(EncodeGlb(Stick(), SwayingClip(Stick()))), "footfall_root", "rotation");
  ASSERT_EQ(keys.size(), 44);
  for (size_t i = 4; i < keys.size(); i += 4)
    EXPECT_GT(Quat(&keys[i]).dot(Quat(&keys[i - 4])), 0.9);
}

TEST(GlbWriter, FarRouteKeepsItsMillimetres) {
  BakedClip clip = SwayingClip(Stick());
  for (ClipFrame& frame : clip.frames) frame.root_position_m.z() += 1e6 + 0.001;
  const tinygltf::Model file = ReadBack(EncodeGlb(Stick(), clip));
  const double origin_m = file.nodes[file.scenes[0].nodes[0]].translation.at(2);
  EXPECT_NEAR(origin_m + Keys(file, "footfall_root", "translation").at(5), 1e6 + 0.101, 1e-6);
}

TEST(GlbWriter, ModelWithoutAClipKeepsItsSkinAndHasNoAnimation) {
  const Model model = LoadModel("quadruped").value();
  const tinygltf::Model file = ReadBack(EncodeGlb(model));
  EXPECT_TRUE(file.animations.empty());
  EXPECT_EQ(file.skins.size(), model.meshes.size());
  EXPECT_EQ(file.materials.size(), model.materials.size());
  for (int j = 0; j < model.skeleton.size(); ++j) {
    EXPECT_EQ(file.nodes[j].name, model.skeleton.joints[j].name);
  }
}

TEST(GlbWriter, BadClipNamesItsField) {
  const auto error_after = [](auto spoil) {
    BakedClip clip = SwayingClip(Stick());
    spoil(clip);
    return std::string(EncodeGlb(Stick(), clip).status().message());
  };
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.frames.clear(); }),
            "frames: a clip needs at least one");
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.scale = 0; }), "scale: not a positive number");
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.rest_pose.pop_back(); }),
            "rest_pose: 2 joints, but the model has 3");
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.frames[2].time_s = 0; }),
            "frames[2].time_s: not later than the frame before");
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.frames[3].joints.pop_back(); }),
            "frames[3].joints: 20 floats, not 21");
  EXPECT_EQ(error_after([](BakedClip& clip) { clip.frames[4].joints[8] = NAN; }),
            "frames[4].joints[1]: not a rotation and a translation");
}

}  // namespace
}  // namespace footfall
