#include <draco/compression/encode.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <functional>
#include <map>

#include "client/assets/glb_writer.h"
#include "tests/client/assets/gltf_maker.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

class RealFiles : public InScratchFolder {};

// For each corner of each triangle, from its first vertex on: its place in the space of the joint
// that it is first bound to, and its weight on each joint.
std::vector<float> CornersOf(const Model& model) {
  std::vector<float> numbers;
  for (Mesh mesh : model.meshes) {
    for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
      std::rotate(corner, std::min_element(corner, corner + 3), corner + 3);
    }
    for (const uint32_t v : mesh.indices) {
      const Vec3 place = mesh.bindings[0].inverse_bind * mesh.positions[v];
      std::map<std::string, float> weights = {{"hip", 0}, {"knee", 0}, {"foot", 0}};
      for (size_t i = 0; i < 4; ++i) {
        const int joint = mesh.bindings[mesh.slots[v][i]].joint;
        weights.at(model.skeleton.joints[joint].name) += mesh.weights[v][i];
      }
      numbers.insert(numbers.end(), place.begin(), place.end());
      for (const auto& [joint, weight] : weights) numbers.push_back(weight);
    }
  }
  return numbers;
}

void UseNormalisedIntegers(SkinnedSquare& file) {
  const Json normalised = {{"normalized", true}};
  file.attributes()["WEIGHTS_0"] = file.Accessor<uint8_t>(
      {255, 0, 0, 0, 255, 0, 0, 0, 204, 51, 0, 0, 153, 102, 0, 0}, 4, normalised);
  file.attributes()["POSITION"] =
      file.Accessor<int16_t>({0, 0, 0, 32767, 0, 0, 0, 32767, 0, 32767, 32767, 0}, 3, normalised);
  file.Require("KHR_mesh_quantization");
}

// The inverse binds scale the integers back.
void UseQuantisation(SkinnedSquare& file) {
  file.attributes()["POSITION"] =
      file.Accessor<uint16_t>({0, 0, 0, 500, 0, 0, 0, 500, 0, 500, 500, 0}, 3);
  const Eigen::Matrix<float, 16, 3> binds =
      Eigen::Matrix4f(Eigen::Vector4f(.002f, .002f, .002f, 1).asDiagonal())
          .reshaped()
          .replicate(1, 3);
  file.json["skins"][0]["inverseBindMatrices"] =
      file.Accessor(std::vector(binds.data(), binds.data() + binds.size()), 16);
  file.Require("KHR_mesh_quantization");
}

void UseSparse(SkinnedSquare& file) {
  const Json sparse = {
      {"count", 3},
      {"indices", {{"bufferView", file.View<uint8_t>({1, 2, 3})}, {"componentType", 5121}}},
      {"values", {{"bufferView", file.View(SkinnedSquare::kPositions)}, {"byteOffset", 12}}}};
  file.json["accessors"][0].merge_patch({{"bufferView", nullptr}, {"sparse", sparse}});
}

void UseInterleaving(SkinnedSquare& file) {
  std::vector<float> both;
  for (size_t v = 0; v < 4; ++v) {
    std::copy_n(&SkinnedSquare::kWeights[4 * v], 4, std::back_inserter(both));
    std::copy_n(&SkinnedSquare::kPositions[3 * v], 3, std::back_inserter(both));
  }
  const size_t view = file.View(both);
  file.json["bufferViews"][view]["byteStride"] = 28;
  file.json["accessors"][0].update({{"bufferView", view}, {"byteOffset", 16}});
  file.json["accessors"][2]["bufferView"] = view;
}

void UseTwoSetsOfWeights(SkinnedSquare& file) {
  file.attributes()["JOINTS_1"] = file.attributes()["JOINTS_0"];
  file.attributes()["WEIGHTS_1"] = file.attributes()["WEIGHTS_0"];
  file.attributes()["JOINTS_0"] = file.Accessor(std::vector<uint16_t>(16, 2), 4);
  file.attributes()["WEIGHTS_0"] = file.Accessor(std::vector<float>(16), 4);
}

void UseMeshopt(SkinnedSquare& file) {
  std::vector<unsigned char> packed(1024);
  const auto pack = [&](int view, size_t size, Json extension) {
    extension.update(file.Store(BytesOf(packed).substr(0, size)));
    file.json["bufferViews"][view].update(
        {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", extension}}}});
  };
  std::vector<float> filtered(12);
  meshopt_encodeFilterExp(filtered.data(), 4, 12, 16, SkinnedSquare::kPositions.data());
  pack(0, meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, 12),
       {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 12}});
  pack(3,
       meshopt_encodeIndexBuffer(packed.data(), packed.size(), SkinnedSquare::kIndices.data(), 6),
       {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 2}});
  file.json["buffers"][1] = {{"byteLength", 1024}};
  file.Require("EXT_meshopt_compression");
}

void UseDraco(SkinnedSquare& file) {
  draco::Mesh mesh;
  mesh.set_num_points(4);
  const auto add = [&](draco::GeometryAttribute::Type kind, draco::DataType type,
                       const auto& values) {
    const size_t width = values.size() / 4;
    draco::GeometryAttribute format;
    format.Init(kind, nullptr, width, type, false, width * sizeof values[0], 0);
    draco::PointAttribute& attribute = *mesh.attribute(mesh.AddAttribute(format, true, 4));
    attribute.buffer()->Write(0, values.data(), values.size() * sizeof values[0]);
    return attribute.unique_id();
  };
  using Kind = draco::GeometryAttribute;
  const Json ids = {{"POSITION", add(Kind::POSITION, draco::DT_FLOAT32, SkinnedSquare::kPositions)},
                    {"JOINTS_0", add(Kind::GENERIC, draco::DT_UINT8, SkinnedSquare::kSlots)},
                    {"WEIGHTS_0", add(Kind::GENERIC, draco::DT_FLOAT32, SkinnedSquare::kWeights)}};
  for (const uint16_t* corner : {&SkinnedSquare::kIndices[0], &SkinnedSquare::kIndices[3]}) {
    using Index = draco::PointIndex;
    mesh.AddFace({Index(corner[0]), Index(corner[1]), Index(corner[2])});
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  encoder.SetAttributeQuantization(Kind::POSITION, 14);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(encoder.EncodeMeshToBuffer(mesh, &packed).ok());
  for (Json& accessor : file.json["accessors"]) accessor.erase("bufferView");
  file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.View(*packed.buffer())}, {"attributes", ids}};
  file.Require("KHR_draco_mesh_compression");
}

TEST_F(RealFiles, EveryAccessorEncodingReadsAlike) {
  const std::map<std::string, std::function<void(SkinnedSquare&)>> encodings = {
      {"normalised", UseNormalisedIntegers},
      {"quantised", UseQuantisation},
      {"sparse", UseSparse},
      {"interleaved", UseInterleaving},
      {"eight weights", UseTwoSetsOfWeights},
      {"meshopt", UseMeshopt},
      {"Draco", UseDraco},
      {"no scenes",
       [](SkinnedSquare& file) {
         file.json.merge_patch({{"scene", {}}, {"scenes", {}}});
       }},
      {"strip",
       [](SkinnedSquare& file) {
         file.primitive().merge_patch({{"mode", 5}, {"indices", {}}});
       }},
      {"fan", [](SkinnedSquare& file) {
         file.primitive().update(
             {{"mode", 6}, {"indices", file.Accessor<uint32_t>({2, 0, 1, 3}, 1)}});
       }}};
  const std::vector<float> plain = CornersOf(SkinnedSquare().Read().value());
  ASSERT_EQ(plain.size(), 36);
  EXPECT_THAT(std::span(plain).last(6), Pointwise(FloatNear(1e-6), {0., 1., 0., 0., .8, .2}));
  for (const auto& [name, encode] : encodings) {
    SCOPED_TRACE(name);
    SkinnedSquare file;
    encode(file);
    const absl::StatusOr<Model> model = file.Read();
    ASSERT_TRUE(model.ok()) << model.status();
    EXPECT_THAT(CornersOf(*model), Pointwise(FloatNear(1e-4), plain));
    const std::string glb = EncodeGlb(*model).value();
    EXPECT_FALSE(JsonOfGlb(glb).contains("extensionsUsed"));
    EXPECT_THAT(CornersOf(ParseModel(glb, "baked.glb").value()), Pointwise(FloatNear(1e-4), plain));
  }

  SkinnedSquare file;
  file.Add("extensionsUsed", "ACME_voxels");
  EXPECT_TRUE(file.Read().ok());
  file.Require("ACME_voxels");
  EXPECT_THAT(file.Read().status().message(), HasSubstr("requires the extension ACME_voxels"));
}

TEST_F(RealFiles, MeshFollowsTheSkinOfEachOfItsNodes) {
  SkinnedSquare file;
  const size_t twin =
      file.Add("nodes", {{"mesh", 0}, {"skin", file.Add("skins", {{"joints", {1, 2}}})}});
  file.json["scenes"][1]["nodes"].push_back(twin);
  const Model model = file.Read().value();
  ASSERT_EQ(model.meshes.size(), 2);
  EXPECT_EQ(model.skeleton.joints[model.meshes[0].bindings[0].joint].name, "hip");
  EXPECT_EQ(model.skeleton.joints[model.meshes[1].bindings[0].joint].name, "foot");
}

TEST_F(RealFiles, SkinWithoutInverseBindsIsBoundWhereItsVerticesLie) {
  SkinnedSquare file;
  EXPECT_TRUE(file.Read().value().meshes[0].bindings[1].inverse_bind.matrix().isIdentity());
  file.json["nodes"][3]["translation"] = {0, 10, 0};
  file.attributes()["POSITION"] = file.Accessor<float>({0, 9, 0, 1, 9, 0, 0, 10, 0, 1, 10, 0}, 3);
  const Model model = file.Read().value();
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("no inverse bind matrices")));
  const Model baked = ParseModel(EncodeGlb(model).value(), "baked.glb").value();
  EXPECT_EQ(baked.meshes[0].bindings[1].inverse_bind.translation(), Vec3(0, -9, 0));
}

TEST_F(RealFiles, BufferIsFoundByItsUriAndOneFromOutsideIsAWarning) {
  const SkinnedSquare file;
  std::filesystem::create_directory(Path("model"));
  const auto load = [&](const char* uri) {
    Json json = file.json;
    json["buffers"][0] = {{"uri", uri}, {"byteLength", file.buffer.size()}};
    return LoadModel(Save("model/a.gltf", "\ufeff" + json.dump()));
  };
  Save("model/bär 1+1.bin", file.buffer);
  EXPECT_THAT(load("b%C3%A4r%201+1.bin").value().warnings, IsEmpty());
  std::filesystem::create_symlink(Save("far.bin", file.buffer), Path("model/link.bin"));
  for (const char* uri : {"../far.bin", "%2e%2e/far.bin", "link.bin"}) {
    EXPECT_THAT(load(uri).value().warnings, ElementsAre(HasSubstr("outside the model's folder")));
  }
  EXPECT_THAT(load("lost.bin").status().message(), HasSubstr("lost.bin: no such file"));
}

TEST_F(RealFiles, FaultInGltfIsRefusedWithItsPlace) {
  const auto fault = [](const char* place, const Json& value) {
    SkinnedSquare file;
    file.json[Json::json_pointer(place)] = value;
    return std::string(file.Read().status().message());
  };
  EXPECT_EQ(fault("/nodes/0/mesh", 7), "(/nodes/0/mesh) the file has no meshes[7]");
  EXPECT_THAT(fault("/nodes/1/children", {3}), HasSubstr("in the scene twice"));
  EXPECT_THAT(fault("/nodes/1/scale", "big"), HasSubstr("/nodes/1/scale"));
  EXPECT_THAT(fault("/accessors/0/count", 5), AllOf(HasSubstr("/accessors/0"), HasSubstr("past")));
  EXPECT_THAT(fault("/accessors/0/count", -1), HasSubstr("not a count"));
  EXPECT_THAT(fault("/accessors/0/count", 300'000'000), HasSubstr("over the limit"));
  EXPECT_THAT(fault("/accessors/3/count", 300'000'000), HasSubstr("more than its limit"));
  EXPECT_THAT(fault("/accessors/2/count", 3), HasSubstr("as many elements as POSITION"));
  EXPECT_THAT(fault("/accessors/3/componentType", 5122), HasSubstr("unsigned"));
  EXPECT_THAT(fault("/asset/version", "1.0"), HasSubstr("export it as glTF 2.0"));
  EXPECT_THAT(
      ParseModel(std::string(999, '[') + std::string(999, ']'), "a.gltf").status().message(),
      HasSubstr("nested"));
}

TEST_F(RealFiles, RequiredExtensionIsKnownByItsWholeName) {
  for (const char* name : {"VRMX_anything", "KHR_materials_madeup"}) {
    SkinnedSquare file;
    file.Require(name);
    EXPECT_THAT(file.Read().status().ToString(), HasSubstr(name));
  }
}

TEST_F(RealFiles, WithoutADefaultSceneTheFirstWithASkinIsRead) {
  SkinnedSquare file;
  file.json.erase("scene");
  file.json["scenes"][0]["nodes"] = {file.Add("nodes", {{"name", "camera"}})};
  file.json["scenes"][1]["nodes"] = {3};
  file.json["nodes"][1]["children"] = {0};
  EXPECT_EQ(file.Read().value().meshes.size(), 1);
}

TEST_F(RealFiles, BvhChannelsThatCannotBeReadAreNamed) {
  const auto fault = [](const std::string& channels) {
    const std::string text = "HIERARCHY\nROOT Left hip\n{\nOFFSET 0 0 0\nCHANNELS " + channels +
                             "\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
                             "MOTION\nFrames: 1\nFrame Time: 0.1\n0 0 0 0 0 0\n";
    return ParseModel(text, "take.bvh").status().ToString();
  };
  EXPECT_THAT(fault("4 Xposition Yposition Zposition Yrotation"),
              HasSubstr(R"("Left hip" has 3 position and 1 rotation channels)"));
  EXPECT_THAT(fault("6 Xrotation Yrotation Zrotation Xscale Yscale Zscale"),
              HasSubstr("the channel Xscale"));
}

}  // namespace
}  // namespace footfall
