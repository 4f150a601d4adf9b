#include <gmock/gmock.h>

#include "tests/client/assets/export/swaying_clip.h"
#include "tests/client/assets/gltf_maker.h"

namespace footfall {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// The skinned square with everything else that an artist may add.
SkinnedSquare DressedSquare() {
  SkinnedSquare file;
  file.attributes()["TEXCOORD_0"] = file.Accessor(std::vector<float>(8, 0.25f), 2);
  file.attributes()["TEXCOORD_1"] = file.Accessor(std::vector<float>(8, 0.75f), 2);
  file.attributes()["COLOR_0"] = file.Accessor(std::vector<float>(12, 0.5f), 3);
  file.primitive()["targets"][0]["POSITION"] = file.Accessor(std::vector<float>(12, 0.125f), 3);
  file.primitive()["material"] = 0;
  file.json["meshes"][0]["extras"]["targetNames"] = {"smile"};
  file.json.merge_patch(Json::parse(R"({
    "materials": [{"occlusionTexture": {"index": 0, "texCoord": 1}, "alphaMode": "MASK",
                   "extensions": {"KHR_materials_sheen": {"sheenRoughnessFactor": 0.5},
                                  "ACME_fur": {}}}],
    "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "wrapS": 33071}],
    "images": [{"uri": "data:image/png;base64,iVBORyBwaXhlbHM="}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "extensions": {"VRM": {}, "VRMC_springBone": {"springs": [{"center": 3, "joints": [{"node": 1}]}]}}
  })"));
  file.json["nodes"][2]["children"].push_back(
      file.Add("nodes", {{"name", "mirrored"}, {"mesh", 0}, {"scale", {-1, 1, 1}}}));
  file.json["scenes"][1]["nodes"].push_back(file.Add("nodes", {{"name", "eye"}, {"camera", 0}}));
  file.Animate(3, "translation", "CUBICSPLINE", {0, 1},
               file.Accessor<float>({0, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1, 0, 2, 1, 0, 0, 0}, 3));
  file.Animate(0, "weights", "STEP", {0, 1}, file.Accessor<float>({0, 1}, 1));
  return file;
}

TEST(GlbWriter, BakeKeepsTheModel) {
  SkinnedSquare file = DressedSquare();
  const Model model = file.Read().value();
  // As a rig does: it turns and moves the top joint. It also straightens the knee differently.
  BakedClip clip = SwayingClip(model);
  clip.rest_pose[0] = {{5, 2, 0}, Quat(Eigen::AngleAxisf(kPi / 2, Vec3::UnitY()))};
  clip.rest_pose[1].rotation = Eigen::AngleAxisf(1, Vec3::UnitX());
  const std::string glb = EncodeGlb(model, clip).value();
  Json baked = JsonOfGlb(glb);
  const auto node = [&](const Json& index) { return baked["nodes"][index.get<size_t>()]; };

  for (const char* list : {"meshes", "materials", "textures", "samplers", "cameras"}) {
    EXPECT_EQ(baked[list], file.json[list]) << list;
  }
  const auto accessor = [&](const Json& index) { return baked["accessors"][index.get<size_t>()]; };
  EXPECT_EQ(accessor(file.primitive()["targets"][0]["POSITION"])["max"][0], 0.125);
  EXPECT_EQ(accessor(file.attributes()["COLOR_0"])["type"], "VEC3");
  EXPECT_THAT(glb, HasSubstr(BytesOf(std::vector<float>(8, 0.75f))));
  EXPECT_THAT(glb, HasSubstr("\x89PNG pixels"));
  EXPECT_EQ(node(baked["nodes"][1]["children"][1]), file.json["nodes"][4]);
  EXPECT_EQ(node(node(baked["nodes"][3]["children"][1])["children"][0])["name"], "eye");
  EXPECT_EQ(baked["extensionsUsed"], Json({"ACME_fur", "KHR_materials_sheen", "VRMC_springBone"}));
  const Json& spring = baked["extensions"]["VRMC_springBone"]["springs"][0];
  EXPECT_EQ(node(spring["center"])["name"], "hip");
  EXPECT_EQ(node(spring["joints"][0]["node"])["name"], "foot");
  EXPECT_THAT(model.not_baked, ElementsAre(HasSubstr("the extension VRM")));

  ASSERT_EQ(baked["animations"].size(), 2);
  EXPECT_EQ(baked["animations"][0]["name"], "footfall");
  EXPECT_EQ(baked["animations"][1]["samplers"][0]["interpolation"], "CUBICSPLINE");
  EXPECT_EQ(node(baked["animations"][1]["channels"][1]["target"]["node"])["name"], "skin");
  // The model's own clip went a metre along +Z with a straight knee, and is turned with it.
  const ClipSource own = ParseModel(glb, "baked.glb").value().clips.at(1).source;
  const auto track = [&](const char* joint) {
    return *std::ranges::find(own.tracks, joint, &ClipTrack::joint);
  };
  const std::vector<Vec3> path = track("hip").translations;
  EXPECT_LT((path[path.size() / 2] - Vec3(5.5f, 2, 0)).norm(), 1e-5f);
  EXPECT_LT((path.back() - Vec3(6, 2, 0)).norm(), 1e-5f);
  EXPECT_TRUE(track("knee").rotations.at(0).isApprox(Quat::Identity()));
}

// The joint that a vertex follows most, and its place in that joint's space.
std::pair<std::string, Vec3> BoundPlace(const Model& model, const Mesh& mesh, size_t vertex) {
  const auto& weights = mesh.weights.at(vertex);
  const auto& [joint, bind] =
      mesh.bindings.at(mesh.slots[vertex][std::ranges::max_element(weights) - weights.begin()]);
  const Joint& bound = model.skeleton.joints[joint];
  const bool stands_in = bound.name.starts_with("footfall_binding");
  return {(stands_in ? model.skeleton.joints[bound.parent] : bound).name,
          bind * mesh.positions[vertex]};
}

TEST(GlbWriter, VerticesWithoutWeightsFollowTheJointOverTheirMesh) {
  for (const bool under_foot : {true, false}) {
    SkinnedSquare file;
    file.json["nodes"][0]["translation"] = {0, 0, 3};
    if (under_foot) {
      file.json["scenes"][1]["nodes"] = {3};
      file.json["nodes"][1]["children"] = {0};
    }
    std::vector<float> weights = SkinnedSquare::kWeights;
    weights[4] = 0;
    file.attributes()["WEIGHTS_0"] = file.Accessor(weights, 4);
    Json bare = file.primitive();
    bare["attributes"] = {{"POSITION", file.attributes()["POSITION"]}};
    Json& primitives = file.json["meshes"][0]["primitives"];
    primitives.insert(primitives.begin(), bare);

    const Model baked = ParseModel(EncodeGlb(file.Read().value()).value(), "baked.glb").value();
    ASSERT_EQ(baked.meshes.size(), 2);
    EXPECT_EQ(BoundPlace(baked, baked.meshes[1], 0).first, "knee");
    for (const Mesh& mesh : baked.meshes) {
      const auto [joint, place] = BoundPlace(baked, mesh, 1);
      EXPECT_EQ(joint, under_foot ? "foot" : "hip");
      EXPECT_LT((place - Vec3(1, under_foot ? 0 : -2, 3)).norm(), 1e-5f);
    }
  }
}

TEST(GlbWriter, UnknownExtensionKeepsItsViewsOrIsNamed) {
  SkinnedSquare file;
  file.json["extensions"]["ACME_table"]["values"] = file.View<char>({'h', 'e', 'l', 'l', 'o'});
  file.json["bufferViews"][3]["extensions"]["ACME_packing"] = file.Store("packed");
  const Model model = file.Read().value();
  EXPECT_THAT(model.not_baked, ElementsAre(HasSubstr("ACME_packing")));
  const std::string glb = EncodeGlb(model).value();
  Json baked = JsonOfGlb(glb);
  EXPECT_EQ(baked["extensionsUsed"], Json::array({"ACME_table"}));
  Json view = baked["bufferViews"][baked["extensions"]["ACME_table"]["values"].get<size_t>()];
  const std::string buffer =
      glb.substr(glb.size() - baked["buffers"][0]["byteLength"].get<size_t>());
  EXPECT_EQ(buffer.substr(view["byteOffset"], view["byteLength"]), "hello");
}

TEST(GlbWriter, PointersToJointsPlayAndOthersKeepTheirIntegers) {
  SkinnedSquare file;
  file.Require("KHR_animation_pointer");
  const auto point = [&](const char* pointer, size_t output) {
    file.Animate(0, "pointer", "STEP", {0, 1}, output);
    Json& target = file.json["animations"][0]["channels"].back()["target"];
    target.erase("node");
    target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
  };
  point("/nodes/2/translation", file.Accessor<uint8_t>({0, 0, 0, 0, 0, 4}, 3));
  const size_t visible = file.Accessor<uint8_t>({1, 0}, 1);
  point("/nodes/0/extensions/KHR_node_visibility/visible", visible);
  const Model model = file.Read().value();
  const std::vector<ClipTrack>& tracks = model.clips.at(0).source.tracks;
  const auto knee = std::ranges::find(tracks, "knee", &ClipTrack::joint);
  ASSERT_NE(knee, tracks.end());
  EXPECT_EQ(knee->translations.back(), Vec3(0, 0, 4));
  Json baked = JsonOfGlb(EncodeGlb(model, SwayingClip(model)).value());
  EXPECT_EQ(baked["accessors"][visible]["componentType"], 5121);
  EXPECT_EQ(baked["accessors"][visible - 2]["componentType"], 5126);
}

TEST(GlbWriter, FbxOpacityBlendsUnlessItIsZero) {
  for (const std::string opacity : {"0.25", "0", "1"}) {
    const std::string text = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Model: 1, "Model::Hip", "LimbNode" {
  }
  Model: 2, "Model::Knee", "LimbNode" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,-1,0
    }
  }
  Model: 3, "Model::Foot", "LimbNode" {
  }
  Model: 7, "Model::Toe", "LimbNode" {
  }
  Model: 8, "Model::Tip", "LimbNode" {
  }
  Model: 4, "Model::Visor", "Mesh" {
  }
  Geometry: 5, "Geometry::Visor", "Mesh" {
    Vertices: *9 {
      a: 1,0,0,0,1,0,0,0,1
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Material: 6, "Material::Glass", "" {
    Properties70: {
      P: "Opacity", "double", "Number", "",)" +
                             opacity + R"(
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",3,2
  C: "OO",7,3
  C: "OO",8,7
  C: "OO",4,2
  C: "OO",5,4
  C: "OO",6,4
}
)";
    Json glass =
        JsonOfGlb(EncodeGlb(ParseModel(text, "visor.fbx").value()).value())["materials"][0];
    const bool blends = opacity == "0.25";
    EXPECT_EQ(glass["name"], "Glass");
    EXPECT_EQ(glass.value("alphaMode", "OPAQUE"), blends ? "BLEND" : "OPAQUE");
    EXPECT_EQ(glass["pbrMetallicRoughness"]["baseColorFactor"][3], blends ? 0.25 : 1);
  }
}

TEST(GlbWriter, MaterialLetsGoOfATextureThatIsLeftOut) {
  SkinnedSquare file = DressedSquare();
  file.json["textures"][0] = {{"extensions", {{"KHR_texture_basisu", {{"source", 0}}}}}};
  file.json["images"][0] = {{"name", "fur"}, {"uri", "data:image/ktx2;base64,q0tUWCAyMLs="}};
  file.Require("KHR_texture_basisu");
  const Model model = file.Read().value();
  EXPECT_THAT(model.warnings, Contains(HasSubstr(R"(texture "fur" is not PNG, JPEG or WebP)")));
  const Json baked = JsonOfGlb(EncodeGlb(model).value());
  EXPECT_FALSE(baked["materials"][0].contains("occlusionTexture"));
  EXPECT_FALSE(baked.contains("extensionsRequired"));
}

TEST(GlbWriter, ModelOfAnotherFormatKeepsItsMorphTargetsAndClips) {
  Model model = LoadModel("hexapod").value();
  Mesh& mesh = model.meshes[0];
  mesh.morph_targets = {{"puff", std::vector(mesh.positions.size(), Vec3(0, 0.5f, 0))}};
  mesh.texcoords.assign(2, std::vector<std::array<float, 2>>(mesh.positions.size()));
  const ClipTrack nod = {
      model.skeleton.joints[1].name, {}, {}, {0, 1}, {Vec3::Zero(), Vec3::Ones()}};
  model.clips = {{{.name = "nod", .tracks = {nod}}}};
  const std::string glb = EncodeGlb(model, SwayingClip(model)).value();
  const Json baked = JsonOfGlb(glb)["meshes"][0];
  EXPECT_EQ(baked["extras"]["targetNames"][0], "puff");
  EXPECT_EQ(baked["primitives"][0]["targets"].size(), 1);
  EXPECT_TRUE(baked["primitives"][0]["attributes"].contains("TEXCOORD_1"));
  const ClipSource own = ParseModel(glb, "baked.glb").value().clips.at(1).source;
  EXPECT_EQ(own.name, "nod");
  EXPECT_EQ(own.tracks.at(0).translations, nod.translations);
}

}  // namespace
}  // namespace footfall
