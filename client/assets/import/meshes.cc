#include "client/assets/import/meshes.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

absl::Status MeshError(const aiMesh& mesh, const char* fault) {
  return absl::InvalidArgumentError(absl::StrFormat("mesh \"%s\": %s", mesh.mName.C_Str(), fault));
}

void CopyVertices(const aiMesh& source, Mesh& mesh) {
  for (unsigned v = 0; v < source.mNumVertices; ++v) {
    mesh.positions.push_back(ToVec3(source.mVertices[v]));
    if (source.HasNormals()) mesh.normals.push_back(ToVec3(source.mNormals[v]));
    if (source.HasTextureCoords(0)) {
      const aiVector3D& from_bottom_left = source.mTextureCoords[0][v];
      mesh.texcoords.push_back({from_bottom_left.x, 1 - from_bottom_left.y});
    }
    if (source.HasVertexColors(0)) {
      const aiColor4D& color = source.mColors[0][v];
      mesh.colors.push_back({color.r, color.g, color.b, color.a});
    }
  }
}

// Keeps each vertex's four heaviest influences.
void AddWeights(const aiBone& bone, uint16_t slot, Mesh& mesh) {
  if (bone.mWeights == nullptr) return;
  for (const aiVertexWeight& influence : std::span(bone.mWeights, bone.mNumWeights)) {
    if (influence.mVertexId >= mesh.weights.size() || !std::isfinite(influence.mWeight)) continue;
    std::array<float, 4>& weights = mesh.weights[influence.mVertexId];
    const auto lightest = std::ranges::min_element(weights) - weights.begin();
    if (influence.mWeight <= weights[lightest]) continue;
    weights[lightest] = influence.mWeight;
    mesh.slots[influence.mVertexId][lightest] = slot;
  }
}

// Makes each vertex's weights sum to 1, and gives those that have none to `carrier`.
void CompleteWeights(const Mesh::Binding& carrier, Mesh& mesh) {
  const size_t carrier_slot = mesh.bindings.size();
  for (size_t v = 0; v < mesh.weights.size(); ++v) {
    std::array<float, 4>& weights = mesh.weights[v];
    if (const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f); sum > 0) {
      for (float& weight : weights) weight /= sum;
      continue;
    }
    mesh.bindings.resize(carrier_slot + 1, carrier);
    mesh.slots[v][0] = static_cast<uint16_t>(carrier_slot);
    weights[0] = 1;
  }
}

// The joint at or above a node, or else the first, bound so that the node's meshes stay put.
Mesh::Binding CarrierOf(const Scene& scene, const SceneJoints& joints, int node) {
  int above = node;
  while (above >= 0 && joints.joint_of_node[above] == kNoJoint) above = scene.nodes[above].parent;
  if (above < 0) above = joints.node_of_joint.front();
  const PreciseAffine bind = scene.nodes[above].to_scene.inverse() * scene.nodes[node].to_scene;
  return {joints.joint_of_node[above], bind.cast<float>()};
}

absl::Status Skin(const aiMesh& source, std::span<const int> bone_nodes, const SceneJoints& joints,
                  Mesh& mesh) {
  if (source.mNumBones >= std::numeric_limits<uint16_t>::max()) {
    return MeshError(source, "it has too many bones");
  }
  mesh.slots.resize(source.mNumVertices);
  mesh.weights.resize(source.mNumVertices);
  for (unsigned b = 0; b < source.mNumBones; ++b) {
    const Affine inverse_bind = ToAffine(source.mBones[b]->mOffsetMatrix).cast<float>();
    if (!inverse_bind.matrix().allFinite()) return MeshError(source, "a bind matrix is not finite");
    mesh.bindings.push_back({joints.joint_of_node[bone_nodes[b]], inverse_bind});
    AddWeights(*source.mBones[b], static_cast<uint16_t>(b), mesh);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ImportMeshes(const Scene& scene, const SceneJoints& joints, Model& model) {
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    const aiNode& node = *scene.nodes[n].source;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh& source = *scene.source->mMeshes[index];
      Mesh mesh{.name = source.mName.C_Str()};
      FOOTFALL_ASSIGN_OR_RETURN(mesh.indices, TriangleIndices(source));
      if (mesh.indices.empty()) {
        model.warnings.push_back(
            absl::StrFormat("mesh \"%s\" has no triangles, and is left out", mesh.name));
        continue;
      }
      if (source.mMaterialIndex >= model.materials.size()) {
        return MeshError(source, "its material is missing");
      }
      mesh.material = static_cast<int>(source.mMaterialIndex);
      CopyVertices(source, mesh);
      FOOTFALL_RETURN_IF_ERROR(Skin(source, joints.bone_nodes[index], joints, mesh));
      CompleteWeights(CarrierOf(scene, joints, n), mesh);
      model.meshes.push_back(std::move(mesh));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<uint32_t>> TriangleIndices(const aiMesh& mesh) {
  std::vector<uint32_t> indices;
  if (!mesh.HasPositions() || !mesh.HasFaces()) return indices;
  for (const aiVector3D& position : std::span(mesh.mVertices, mesh.mNumVertices)) {
    if (!ToVec3(position).allFinite()) return MeshError(mesh, "a position is not finite");
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    for (const unsigned corner : std::span(face.mIndices, 3)) {
      if (corner >= mesh.mNumVertices) return MeshError(mesh, "an index is past its last vertex");
      indices.push_back(corner);
    }
  }
  return indices;
}

}  // namespace footfall
