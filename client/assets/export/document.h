// A glTF document under construction, with all of its data in one buffer.
#pragma once

#include <tiny_gltf.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/glb_writer.h"

namespace footfall::gltf {

using Document = tinygltf::Model;

// The size of an element, as glTF's accessor type.
enum class Element {
  kScalar = TINYGLTF_TYPE_SCALAR,
  kVec2 = TINYGLTF_TYPE_VEC2,
  kVec3 = TINYGLTF_TYPE_VEC3,
  kVec4 = TINYGLTF_TYPE_VEC4,
  kMat4 = TINYGLTF_TYPE_MAT4,
};

enum class Use {
  kOther = 0,
  kVertices = TINYGLTF_TARGET_ARRAY_BUFFER,
  kIndices = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
};

template <typename T>
int Append(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

// Each returns the index of what it added.
int AddView(Document& document, std::span<const std::byte> bytes, Use use = Use::kOther);
int AddAccessor(Document& document, std::span<const float> values, Element element,
                Use use = Use::kOther);
int AddAccessor(Document& document, std::span<const uint16_t> values, Element element, Use use);
int AddAccessor(Document& document, std::span<const uint32_t> values, Element element, Use use);

// With the least and greatest of each component, which glTF wants of positions and times.
int AddBoundedAccessor(Document& document, std::span<const float> values, Element element,
                       Use use = Use::kOther);

// JSON is UTF-8, and names from other formats may not be. Bad bytes become U+FFFD.
std::string ValidUtf8(const std::string& name);

// The parts of a file. The joints' nodes must exist first.
void AddMaterials(Document& document, const Model& model);
absl::Status AddMeshes(Document& document, const Model& model);
absl::Status AddAnimation(Document& document, const BakedClip& clip, int root_node,
                          const Point& origin_m);

}  // namespace footfall::gltf
