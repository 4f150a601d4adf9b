// A glTF file in memory. It stays JSON, so that whatever Footfall does not know is kept whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "client/assets/gltf/json.h"
#include "client/assets/model.h"

namespace footfall::gltf {

enum Component {
  kByte = 5120,
  kUnsignedByte = 5121,
  kShort = 5122,
  kUnsignedShort = 5123,
  kUnsignedInt = 5125,
  kFloat = 5126,
};

enum class Use { kOther = 0, kVertices = 34962, kIndices = 34963 };

// Bytes that may yet be unpacked. A small file can ask for any amount, by naming its data many
// times over or by compression, so each allocation that the file sizes is charged first.
class Budget {
 public:
  static constexpr size_t kMaxBytes = size_t{4} << 30;
  static constexpr size_t kMaxRatio = 4096;  // To the size of the model's files.

  void AddFile(size_t bytes) { limit_ = std::min(limit_ + kMaxRatio * bytes, kMaxBytes); }
  void Charge(const Json& place, size_t bytes);
  void Renew() { spent_ = 0; }

 private:
  size_t limit_ = 0;
  size_t spent_ = 0;
};

struct Document {
  Json json;                       // With a default scene, no buffers, and images in views.
  std::vector<std::string> views;  // The bytes of each of its bufferViews, uncompressed.
  Budget budget;
};

// Calls `visit` with a zero of the C++ type that the object's "componentType" names.
auto VisitComponent(const Json& object, const auto& visit) {
  const Json& type = object.at("componentType");
  switch (Whole(type)) {
    case kByte:
      return visit(int8_t{});
    case kUnsignedByte:
      return visit(uint8_t{});
    case kShort:
      return visit(int16_t{});
    case kUnsignedShort:
      return visit(uint16_t{});
    case kUnsignedInt:
      return visit(uint32_t{});
    case kFloat:
      return visit(float{});
    default:
      Refuse(type, "glTF has no such component type");
  }
}

// The components in each of an accessor's elements.
size_t WidthOf(const Json& accessor);

// The elements of accessor number `index`, end to end, whether they are interleaved, sparse or
// normalised. They must be `width` wide. T is float, or uint32_t for indices.
template <typename T>
std::vector<T> ReadAccessor(Document& document, const Json& index, size_t width);

// Every JOINTS_n and WEIGHTS_n of a primitive, with those of one vertex side by side.
struct Influences {
  size_t per_vertex = 0;
  std::vector<uint32_t> slots;
  std::vector<float> weights;
};
Influences ReadInfluences(Document& document, const Json& attributes);

// Gives the view's index.
size_t AddView(Document& document, std::string bytes, Use use = Use::kOther);

// Puts the values in a new view, and gives an accessor of it. T is float, uint16_t or uint32_t.
// It has the bounds that glTF wants of positions and times.
template <typename T>
Json StoreValues(Document& document, std::span<const T> values, size_t width, Use use);

// Gives the accessor's index.
template <typename T>
size_t AddAccessor(Document& document, const std::vector<T>& values, size_t width,
                   Use use = Use::kOther) {
  return Append(document.json, "accessors", StoreValues<T>(document, values, width, use));
}

size_t AddInverseBinds(Document& document, std::span<const Mesh::Binding> bindings);

}  // namespace footfall::gltf
