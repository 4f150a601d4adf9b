#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/client/assets/gltf_maker.h"
#include "tests/client/assets/place_of.h"

namespace footfall {
namespace {

// A joint's local transform under the model's first clip, whose keys are joined by straight lines.
Transform Played(const Model& model, const std::string& joint, float time_s) {
  Transform local = model.skeleton.joints[FindJoint(model.skeleton, joint).value()].rest_local;
  const auto sample = [&](const std::vector<float>& times_s, const auto& values, auto& out,
                          auto mix) {
    if (values.empty()) return;
    const size_t next = std::ranges::upper_bound(times_s, time_s) - times_s.begin();
    out = values[next - 1];
    if (next == values.size()) return;
    out =
        mix(out, values[next], (time_s - times_s[next - 1]) / (times_s[next] - times_s[next - 1]));
  };
  for (const ClipTrack& track : model.clips.at(0).source.tracks) {
    if (track.joint != joint) continue;
    sample(track.translation_times_s, track.translations, local.translation,
           [](const Vec3& a, const Vec3& b, float t) -> Vec3 { return a + t * (b - a); });
    sample(track.rotation_times_s, track.rotations, local.rotation,
           [](const Quat& a, const Quat& b, float t) -> Quat { return a.slerp(t, b); });
  }
  return local;
}

void ExpectGltfKeysPlayAsTheySay() {
  GltfMaker file;
  const size_t along_x = file.Accessor<float>({0, 0, 0, 4, 0, 0}, 3);
  file.Animate(3, "translation", "STEP", {0, 2}, along_x);
  file.Animate(2, "translation", "LINEAR", {0, 2}, along_x);
  // x = t^3 and y = t.
  file.Animate(1, "translation", "CUBICSPLINE", {0, 2},
               file.Accessor<float>({9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9}, 3));
  file.Animate(
      2, "rotation", "LINEAR", {0, 2},
      file.Accessor<int16_t>({0, 0, 0, 32767, -23170, 0, 0, 23170}, 4, {{"normalized", true}}));
  const Model model = file.Read().value();
  for (const float t : {0.f, 0.31f, 1.f, 1.99f}) {
    EXPECT_EQ(Played(model, "hip", t).translation.x(), 0);
    EXPECT_NEAR(Played(model, "knee", t).translation.x(), 2 * t, 1e-5);
    EXPECT_LT((Played(model, "foot", t).translation - Vec3(t * t * t, t, 0)).norm(), 1e-3);
    const Quat bent(Eigen::AngleAxisf(-t * kPi / 4, Vec3::UnitX()));
    EXPECT_LT(Played(model, "knee", t).rotation.angularDistance(bent), 1e-4);
  }
  EXPECT_EQ(Played(model, "hip", 2).translation.x(), 4);
}

using FbxProperties = std::map<std::string, Vec3>;

// Hip, Knee and Foot. The knee holds a triangle, and its clip turns it from 0 to 60 degrees about
// X.
Model FbxLeg(const FbxProperties& knee) {
  std::string properties;
  for (const auto& [name, v] : knee) {
    absl::StrAppendFormat(&properties, "P: \"%s\", \"Vector3D\", \"Vector\", \"\",%g,%g,%g\n", name,
                          v.x(), v.y(), v.z());
  }
  const std::string text = absl::StrCat(R"(FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",100
  }
}
Objects: {
  Model: 1, "Model::Hip", "LimbNode" {
  }
  Model: 2, "Model::Knee", "Mesh" {
    Properties70: {
      P: "RotationActive", "bool", "", "",1
)",
                                        properties, R"(    }
  }
  Model: 3, "Model::Foot", "LimbNode" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,-1,0
      P: "InheritType", "enum", "", "",2
    }
  }
  Model: 4, "Model::Toe", "LimbNode" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,1
    }
  }
  Model: 5, "Model::Tip", "LimbNode" {
  }
  Geometry: 6, "Geometry::Shin", "Mesh" {
    Vertices: *9 {
      a: 1,0,0,0,1,0,0,0,1
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  AnimationStack: 10, "AnimStack::Bend", "" {
  }
  AnimationLayer: 11, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 12, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 13, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,60
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",3,2
  C: "OO",4,3
  C: "OO",5,4
  C: "OO",6,2
  C: "OO",11,10
  C: "OO",12,11
  C: "OP",12,2, "Lcl Rotation"
  C: "OP",13,12, "d|X"
}
)");
  return ParseModel(text, "leg.fbx").value();
}

// Autodesk's formula, and its geometric transform.
std::pair<Affine, Affine> ByAutodesk(FbxProperties of, float bend_deg) {
  of["Lcl Rotation"] = {bend_deg, 0, 0};
  const auto get = [&](const char* name, float otherwise) {
    return of.try_emplace(name, Vec3::Constant(otherwise)).first->second;
  };
  const auto move = [&](const char* name) { return Affine(Eigen::Translation3f(get(name, 0))); };
  const auto scale = [&](const char* name) { return Affine(Eigen::Scaling(get(name, 1))); };
  const auto turn = [&](const char* name) {
    const auto about = [&](int axis) {
      return Eigen::AngleAxisf(Radians(get(name, 0)[axis]), Vec3::Unit(axis));
    };
    return Affine(about(2) * about(1) * about(0));
  };
  return {move("Lcl Translation") * move("RotationOffset") * move("RotationPivot") *
              turn("PreRotation") * turn("Lcl Rotation") * turn("PostRotation").inverse() *
              move("RotationPivot").inverse() * move("ScalingOffset") * move("ScalingPivot") *
              scale("Lcl Scaling") * move("ScalingPivot").inverse(),
          move("GeometricTranslation") * turn("GeometricRotation") * scale("GeometricScaling")};
}

void ExpectFbxFollowsAutodesk(const FbxProperties& properties) {
  const Model model = FbxLeg(properties);
  const auto [at_rest, geometric] = ByAutodesk(properties, 0);
  ASSERT_EQ(model.skeleton.size(), 5);
  EXPECT_LT((PlaceOf(model, "Foot") - at_rest * Vec3(0, -1, 0)).norm(), 1e-4);
  // The foot does not inherit the knee's scale.
  EXPECT_NEAR((PlaceOf(model, "Toe") - PlaceOf(model, "Foot")).norm(), 1, 1e-4);
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_LT((mesh.bindings[0].inverse_bind * mesh.positions[0] - geometric * Vec3::UnitX()).norm(),
            1e-4);
  for (const float t : {0.f, 0.37f, 1.f}) {
    const Affine expected = ByAutodesk(properties, 60 * t).first;
    EXPECT_LT((Played(model, "Knee", t).ToAffine().matrix() - expected.matrix()).norm(), 1e-3) << t;
  }
}

TEST(ImportedKeys, KeysPlayAsTheirFileSays) {
  ExpectGltfKeysPlayAsTheySay();
  const FbxProperties all = {
      {"Lcl Translation", {0, -1, 0}},     {"Lcl Scaling", {2, 2, 2}},
      {"RotationOffset", {.1f, 0, .2f}},   {"RotationPivot", {0, .5f, .3f}},
      {"PreRotation", {10, 20, 30}},       {"PostRotation", {40, -15, 25}},
      {"ScalingOffset", {0, .2f, 0}},      {"ScalingPivot", {.3f, .1f, 0}},
      {"GeometricTranslation", {0, 3, 0}}, {"GeometricRotation", {0, 30, 45}},
      {"GeometricScaling", {1, 2, 3}}};
  ExpectFbxFollowsAutodesk(all);
  for (const auto& property : all) {
    SCOPED_TRACE(property.first);
    ExpectFbxFollowsAutodesk({property});
  }
}

}  // namespace
}  // namespace footfall
