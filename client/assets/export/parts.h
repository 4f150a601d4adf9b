// The steps that turn a model into a baked document, in their order. Each throws as gltf/ does.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/assets/glb_writer.h"
#include "client/assets/gltf/document.h"

namespace footfall::gltf {

// For a model that is not from glTF. Node i must be joint i.
void AddMaterials(Document& document, const Model& model);
absl::Status AddMeshes(Document& document, const Model& model);
void AddOwnClips(Document& document, const Model& model);

// Renumbers the nodes, so that node i is joint i and the next is an empty one for the root. Joints
// past the end of `joint_nodes` get new nodes.
void PutJointsFirst(Document& document, const Skeleton& skeleton, std::span<const int> joint_nodes);

// Undoes quantisation, and mends what the specification forbids and exporters write all the same.
void MakePlain(Document& document, const Skeleton& skeleton);

// Makes the document's animations play as before once its joints are in `rest_pose`, but moved by
// `alignment`, as the top joints were.
void RebaseOwnClips(Document& document, const Skeleton& skeleton,
                    std::span<const Transform> rest_pose, const Transform& alignment);

// Puts the clip before the document's other animations.
absl::Status AddAnimation(Document& document, const BakedClip& clip, int root_node,
                          const Point& origin_m);

// A skin may list a node only once, so a joint that is bound twice lends a child in its own place.
size_t AddStandIn(Json& json, size_t joint);

Transform TransformOfNode(const Json& node);
void SetTransformOfNode(Json& node, const Transform& transform);

// `times` and `values` are accessors.
void AddChannel(Json& animation, size_t node, const std::string& path, size_t times, size_t values);

// Lays vectors end to end.
template <typename Vector>
auto Flattened(const std::vector<Vector>& vectors) {
  std::vector<typename Vector::value_type> values;
  for (const Vector& vector : vectors) values.insert(values.end(), vector.begin(), vector.end());
  return values;
}

}  // namespace footfall::gltf
