// What Footfall writes, as the Khronos validator and three.js read it.
#include <tiny_gltf.h>

#include <algorithm>
#include <cstdlib>

#include "client/assets/creatures/creatures.h"
#include "tests/client/assets/export/swaying_clip.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

class ExportedGlb : public InScratchFolder {
 protected:
  void SetUp() override {
    if (!Run("command -v npm")) GTEST_SKIP() << "npm is not installed";
  }

  // In the scratch folder, with $web as the folder of the web tools.
  bool Run(const std::string& command) {
    const std::string line = "web='" FOOTFALL_SOURCE_DIR "/client/web'; cd '" + Path(".") +
                             "' && " + command + " >log 2>&1";
    return std::system(line.c_str()) == 0;
  }

  void Export(const Model& model, const std::string& name) {
    const absl::StatusOr<std::string> glb = EncodeGlb(model, SwayingClip(model));
    ASSERT_TRUE(glb.ok()) << name << ": " << glb.status();
    Save(name + ".glb", *glb);
  }

  void ExpectAllValid() { EXPECT_TRUE(Run("\"$web\"/validate *.glb")) << Contents("log"); }
};

// Of each image in a GLB file.
std::vector<std::vector<unsigned char>> PixelsOf(const std::string& path) {
  tinygltf::Model file;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&file, nullptr, nullptr, path)) << path;
  std::vector<std::vector<unsigned char>> pixels(file.images.size());
  std::ranges::transform(file.images, pixels.begin(), &tinygltf::Image::image);
  return pixels;
}

// In a strip, only the creature is far more red than green.
Eigen::Matrix2i RedPixelsByQuarter(const std::string& png) {
  const std::vector<unsigned char> bytes(png.begin(), png.end());
  tinygltf::Image image;
  EXPECT_TRUE(tinygltf::LoadImageData(&image, 0, nullptr, nullptr, 0, 0, bytes.data(), bytes.size(),
                                      nullptr));
  Eigen::Matrix2i counts = Eigen::Matrix2i::Zero();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int red = (y * image.width + x) * image.component;
      if (image.image[red] > image.image[red + 1] + 50)
        ++counts(2 * y / image.height, 2 * x / image.width);
    }
  }
  return counts;
}

TEST_F(ExportedGlb, BuiltinCreaturesPassTheValidatorWithoutAWarning) {
  for (const std::string_view name : BuiltinModelNames()) {
    const Model model = LoadModel(std::string(name)).value();
    Export(model, model.name);
    Save(model.name + "-still.glb", EncodeGlb(model).value());
  }
  ExpectAllValid();
  EXPECT_EQ(Contents("log").find("warning"), std::string::npos) << Contents("log");
}

TEST_F(ExportedGlb, ValidatorRefusesATruncatedFile) {
  const std::string glb = EncodeGlb(LoadModel("hexapod").value()).value();
  Save("cut.glb", glb.substr(0, glb.size() / 2));
  EXPECT_FALSE(Run("\"$web\"/validate cut.glb"));
  EXPECT_NE(Contents("log").find("cut.glb: error"), std::string::npos) << Contents("log");
}

TEST_F(ExportedGlb, FaultsOfTheInputAreMended) {
  Model model = LoadModel("hexapod").value();
  model.skeleton.joints[1].name = "K\xf6rper";
  model.materials[0] = {.base_color = {2, -1, NAN, 1}, .metallic = 5};
  Mesh& mesh = model.meshes[0];
  mesh.bindings.push_back(mesh.bindings[1]);
  mesh.normals[0] = Vec3::Zero();
  mesh.normals[1] = {0, 3, 0};
  mesh.colors[0] = {2, NAN, 0, 1};
  mesh.slots[0] = mesh.slots[1] = {3, 3, 2, 1};
  mesh.weights[0] = {0.5, 0.7, -0.1, 0};
  mesh.weights[1] = {0, 0, 0, 0};
  model.meshes.emplace_back();
  Export(model, "mended");
  ExpectAllValid();
}

TEST_F(ExportedGlb, RealModelsPassTheValidatorAndKeepTheirTextures) {
  const std::filesystem::path models = FOOTFALL_SOURCE_DIR "/../shared/models";
  if (!exists(models)) GTEST_SKIP() << "no real models at " << models;
  for (const auto& entry : std::filesystem::directory_iterator(models)) {
    const std::filesystem::path& file = entry.path();
    const std::string kind = file.extension();
    if (kind != ".glb" && kind != ".gltf" && kind != ".fbx" && kind != ".bvh") continue;
    SCOPED_TRACE(file);
    const absl::StatusOr<Model> model = LoadModel(file);
    ASSERT_TRUE(model.ok()) << model.status();
    Export(*model, file.stem());
    const std::string baked = Path(file.stem().string() + ".glb");
    const absl::StatusOr<Model> again = LoadModel(baked);
    ASSERT_TRUE(again.ok()) << again.status();
    EXPECT_EQ(again->meshes.size(), model->meshes.size());
    EXPECT_EQ(again->clips.size(), model->clips.size() + 1);
    EXPECT_TRUE(kind != ".glb" || PixelsOf(baked) == PixelsOf(file));
    EXPECT_TRUE(kind != ".fbx" || PixelsOf(baked).size() == model->textures.size());
  }
  ExpectAllValid();
}

TEST_F(ExportedGlb, StripDrawsMeshesAndBareBonesAndNamesABadClip) {
  if (!Run("test -x \"${CHROMIUM:-/usr/bin/chromium}\"")) GTEST_SKIP() << "no Chromium";
  Model model = LoadModel("quadruped").value();
  Export(model, "skin");
  model.meshes.clear();
  Export(model, "bones");
  Save("ground.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n");
  ASSERT_TRUE(Run("\"$web\"/strip skin.glb bones.glb --ground ground.obj --frames 2 --out s.png"))
      << Contents("log");

  EXPECT_GT(RedPixelsByQuarter(Contents("s.png")).minCoeff(), 1000);

  EXPECT_FALSE(Run("\"$web\"/strip ground.obj --out bad.png"));
  EXPECT_TRUE(Contents("log").starts_with("strip: ground.obj: not a whole GLB")) << Contents("log");
  EXPECT_FALSE(std::filesystem::exists(Path("bad.png")));
}

}  // namespace
}  // namespace footfall
