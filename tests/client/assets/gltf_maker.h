// Writes glTF for tests, with none of the product's code.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/escaping.h"
#include "client/assets/model.h"

namespace footfall {

using Json = nlohmann::json;

template <typename T>
std::string BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

struct GltfMaker {
  // Three joints in a row, in the second of two scenes.
  GltfMaker() {
    json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 1,
      "scenes": [{"name": "empty"}, {"nodes": [0, 3]}],
      "nodes": [{"name": "skin"},
                {"name": "foot", "translation": [0, -1, 0]},
                {"name": "knee", "translation": [0, -1, 0], "children": [1]},
                {"name": "hip", "translation": [0, 2, 0], "children": [2]}]})");
  }

  size_t Add(const char* list, const Json& item) {
    json[list].push_back(item);
    return json[list].size() - 1;
  }

  // Gives where the bytes are, as a buffer view says it.
  Json Store(const std::string& bytes) {
    Json range = {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
    buffer += bytes;
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return range;
  }

  template <typename T>
  size_t View(const std::vector<T>& values) {
    return Add("bufferViews", Store(BytesOf(values)));
  }

  // `more` is merged into it.
  template <typename T>
  size_t Accessor(const std::vector<T>& values, int width, const Json& more = Json::object()) {
    const int integer = (sizeof(T) == 1   ? 5120
                         : sizeof(T) == 2 ? 5122
                                          : 5124) +
                        std::is_unsigned_v<T>;
    Json accessor = {{"bufferView", View(values)},
                     {"componentType", std::is_floating_point_v<T> ? 5126 : integer},
                     {"count", values.size() / width},
                     {"type", width == 1    ? "SCALAR"
                              : width == 16 ? "MAT4"
                                            : "VEC" + std::to_string(width)}};
    accessor.merge_patch(more);
    return Add("accessors", accessor);
  }

  // Adds a channel to the first animation.
  void Animate(int node, const char* path, const char* interpolation,
               const std::vector<float>& times_s, size_t output) {
    const size_t input = Accessor(times_s, 1);
    Json& animation = json["animations"][0];
    animation["name"] = "own";
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back(
        {{"input", input}, {"output", output}, {"interpolation", interpolation}});
  }

  void Require(const char* extension) {
    Add("extensionsUsed", extension);
    Add("extensionsRequired", extension);
  }

  std::string Text() const {
    Json whole = json;
    if (!buffer.empty()) {
      whole["buffers"][0] = {
          {"byteLength", buffer.size()},
          {"uri", "data:application/octet-stream;base64," + absl::Base64Escape(buffer)}};
    }
    return whole.dump();
  }

  absl::StatusOr<Model> Read() const { return ParseModel(Text(), "made.gltf"); }

  Json json;
  std::string buffer;
};

// A square that is skinned to the maker's hip and knee, as plain floats.
struct SkinnedSquare : GltfMaker {
  static inline const std::vector<float> kPositions = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
  static inline const std::vector<uint8_t> kSlots = {1, 0, 0, 0, 1, 0, 0, 0,
                                                     0, 1, 0, 0, 0, 1, 0, 0};
  static inline const std::vector<float> kWeights = {1,   0,   0, 0, 1,   0,   0, 0,
                                                     .8f, .2f, 0, 0, .6f, .4f, 0, 0};
  static inline const std::vector<uint16_t> kIndices = {0, 1, 2, 1, 3, 2};

  SkinnedSquare() {
    const Json attributes = {{"POSITION", Accessor(kPositions, 3)},
                             {"JOINTS_0", Accessor(kSlots, 4)},
                             {"WEIGHTS_0", Accessor(kWeights, 4)}};
    const Json square = {{"attributes", attributes}, {"indices", Accessor(kIndices, 1)}};
    json["nodes"][0]["mesh"] = Add("meshes", {{"primitives", {square}}});
    json["nodes"][0]["skin"] = Add("skins", {{"joints", {3, 2, 1}}});
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attributes() { return primitive()["attributes"]; }
};

inline Json JsonOfGlb(const std::string& glb) {
  uint32_t size = 0;
  glb.copy(reinterpret_cast<char*>(&size), sizeof size, 12);
  return Json::parse(glb.substr(20, size));
}

}  // namespace footfall
