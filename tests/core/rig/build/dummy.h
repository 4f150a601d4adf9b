// A model at rest, to be shot at both as triangles and as capsules.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "client/assets/model.h"
#include "core/history/capsule.h"
#include "core/history/placing.h"
#include "core/terrain/ground.h"

namespace footfall {

inline Pose RestPoseOf(const std::shared_ptr<const Rig>& rig) {
  Pose pose = {.id = 1, .rig = rig};
  for (const Transform& rest : rig->rest_pose) pose.AddJoint(rest.rotation, rest.translation);
  for (const int joint : rig->scaled_joints) pose.scales.push_back(rig->rest_pose[joint].scale);
  return pose;
}

// Its legs are 1 m long, whatever the model's units.
class Dummy {
 public:
  Dummy(const Model& model, const Rig& rig) {
    Pose pose = RestPoseOf(std::make_shared<Rig>(rig));
    pose.scale = 1 / rig.leg_length;
    capsules_ = PlaceCapsules(pose, Convention::kGltf);
    const std::vector<JointToWorld> joints = PlaceJoints(pose, Convention::kGltf);
    TriangleMesh skin;
    for (const Mesh& mesh : model.meshes) AddSkinned(mesh, joints, skin);
    for (const Vec3& vertex_m : skin.vertices_m) bounds_m_.extend(vertex_m.cast<double>());
    skin_ = BuildGround(std::move(skin)).value();
  }

  const Eigen::AlignedBox3d& bounds_m() const { return bounds_m_; }

  bool SkinStops(const UnitRay& ray) const {
    const Probe probe = {
        .origin_m = ray.origin_m, .direction = ray.direction.cast<float>(), .length_m = 1000};
    return skin_->Cast(probe).contact != Contact::kMiss;
  }

  bool CapsuleStops(const UnitRay& ray) const {
    return std::ranges::any_of(capsules_, [&](const Capsule& capsule) {
      return EnterCapsule(ray, capsule, 0).has_value();
    });
  }

 private:
  static void AddSkinned(const Mesh& mesh, const std::vector<JointToWorld>& joints,
                         TriangleMesh& skin) {
    const auto first = static_cast<uint32_t>(skin.vertices_m.size());
    for (size_t v = 0; v < mesh.positions.size(); ++v) {
      Point place_m = Point::Zero();
      for (size_t i = 0; i < mesh.weights[v].size(); ++i) {
        const Mesh::Binding& binding = mesh.bindings[mesh.slots[v][i]];
        const Point local = (binding.inverse_bind * mesh.positions[v]).cast<double>();
        place_m += mesh.weights[v][i] * (joints[binding.joint] * local);
      }
      skin.vertices_m.emplace_back(place_m.cast<float>());
    }
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      skin.triangles.push_back(
          {first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]});
    }
  }

  std::vector<Capsule> capsules_;
  std::unique_ptr<Ground> skin_;
  Eigen::AlignedBox3d bounds_m_;
};

}  // namespace footfall
