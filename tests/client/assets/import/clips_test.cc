#include <gmock/gmock.h>

#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "client/assets/model.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

class ImportedClips : public InScratchFolder {};

// Three joints in a row, the lower two of one name. Each of two animations of one name moves the
// lowest joint and the camera, and scales the top joint, with a time that is repeated.
std::string AnimatedGltf() {
  const std::array<float, 16> numbers = {2, 2.5f, 2.5f, 3, 0, -2, 0, 0, -3, 0, 0, -4, 0, 0, -5, 0};
  const std::string animation = R"({"name": "sink", "samplers": [{"input": 0, "output": 1}],
    "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}},
                 {"sampler": 0, "target": {"node": 3, "path": "translation"}},
                 {"sampler": 0, "target": {"node": 0, "path": "scale"}}]})";
  return absl::StrReplaceAll(
      R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
    "nodes": [{"name": "top", "children": [1]},
              {"name": "link", "translation": [0, -1, 0], "children": [2]},
              {"name": "link", "translation": [0, -2, 0]}, {"name": "camera", "camera": 0}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "animations": [$A, $A],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 16, "componentType": 5126, "count": 4, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 64}],
    "buffers": [{"byteLength": 64, "uri": "data:application/octet-stream;base64,$D"}]})",
      {{"$A", animation},
       {"$D",
        absl::Base64Escape({reinterpret_cast<const char*>(numbers.data()), sizeof numbers})}});
}

TEST_F(ImportedClips, StartAtZeroOnTheJointsOwnNamesAndSayWhatIsLeftOut) {
  const Model model = LoadModel(Save("sink.gltf", AnimatedGltf())).value();
  ASSERT_THAT(model.clips, SizeIs(2));
  EXPECT_EQ(model.clips[1].source.name, "sink_2");
  const ModelClip& clip = model.clips[0];
  ASSERT_THAT(clip.source.tracks, SizeIs(1));
  const ClipTrack& track = clip.source.tracks[0];
  EXPECT_EQ(track.joint, "link_2");
  EXPECT_THAT(track.translation_times_s, ElementsAre(0, 0.5f, 1));
  EXPECT_EQ(track.translations.back(), Vec3(0, -5, 0));
  EXPECT_THAT(clip.warnings,
              ElementsAre(HasSubstr(R"(scale keys are not played, and those of "top")"),
                          HasSubstr("left out: 1")));
}

// A wrong unit or axis on a top joint would put the skeleton far from where it rests.
TEST_F(ImportedClips, AreInTheSpaceOfTheRestPose) {
  for (const char* file : {"fox.glb", "farmhorse.fbx", "trex.fbx", "cmu_walk.bvh"}) {
    const std::string path = std::string(FOOTFALL_SOURCE_DIR "/../shared/models/") + file;
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no ../shared/models";
    const Model model = LoadModel(path).value();
    ASSERT_FALSE(model.clips.empty()) << file;
    Skeleton posed = model.skeleton;
    for (const ClipTrack& track : model.clips[0].source.tracks) {
      Transform& local = posed.joints[*FindJoint(posed, track.joint)].rest_local;
      if (!track.rotations.empty()) local.rotation = track.rotations[0];
      if (!track.translations.empty()) local.translation = track.translations[0];
    }
    const auto middle_and_size = [](const Skeleton& skeleton) {
      Eigen::AlignedBox3f box;
      for (const Affine& joint : RestModel(skeleton)) box.extend(Vec3(joint.translation()));
      return std::pair(Vec3(box.center()), box.diagonal().norm());
    };
    const auto [middle, size] = middle_and_size(model.skeleton);
    EXPECT_LT((middle_and_size(posed).first - middle).norm(), 0.2f * size) << file;
  }
}

}  // namespace
}  // namespace footfall
