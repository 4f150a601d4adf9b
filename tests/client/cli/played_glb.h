#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/math/types.h"

namespace footfall {

// Plays the first animation of a baked GLB, as an engine would.
class PlayedGlb {
 public:
  explicit PlayedGlb(const std::string& glb) {
    uint32_t json_bytes = 0;
    std::memcpy(&json_bytes, &glb.at(12), sizeof(json_bytes));
    file_ = nlohmann::json::parse(glb.substr(20, json_bytes));
    buffer_ = glb.substr(28 + json_bytes);
  }

  // In the ground's frame, at the first key that is not earlier.
  Affine At(const std::string& name, float time_s) const {
    const nlohmann::json& nodes = file_["nodes"];
    const auto index_where = [&](auto is_wanted) {
      return std::find_if(nodes.begin(), nodes.end(), is_wanted) - nodes.begin();
    };
    Affine place = Affine::Identity();
    auto node = index_where([&](const auto& one) { return one.value("name", "") == name; });
    do {
      place = Eigen::Translation3f(Vec3(Value(node, "translation", time_s, {0, 0, 0}).data())) *
              Quat(Value(node, "rotation", time_s, {0, 0, 0, 1}).data()) * place;
      node = index_where([&](const auto& one) {
        return std::ranges::count(one.value("children", std::vector<int>()), node) > 0;
      });
    } while (node < std::ssize(nodes));
    return place;
  }

  Vec3 PlaceAt(const std::string& name, float time_s) const {
    return At(name, time_s).translation();
  }

 private:
  std::vector<float> Floats(int accessor) const {
    const nlohmann::json& view =
        file_["bufferViews"][file_["accessors"][accessor].value("bufferView", 0)];
    std::vector<float> floats(view.value("byteLength", 0) / sizeof(float));
    std::memcpy(floats.data(), &buffer_.at(view.value("byteOffset", 0)),
                floats.size() * sizeof(float));
    return floats;
  }

  std::vector<float> Value(ptrdiff_t node, const char* path, float time_s,
                           const std::vector<float>& plain) const {
    const nlohmann::json& animation = file_["animations"][0];
    for (const nlohmann::json& channel : animation["channels"]) {
      if (channel["target"]["node"] != node || channel["target"]["path"] != path) continue;
      const nlohmann::json& sampler = animation["samplers"][channel.value("sampler", 0)];
      const std::vector<float> times = Floats(sampler["input"]);
      const std::vector<float> keys = Floats(sampler["output"]);
      const auto key = std::lower_bound(times.begin(), times.end() - 1, time_s) - times.begin();
      return {keys.begin() + key * std::ssize(plain), keys.begin() + (key + 1) * std::ssize(plain)};
    }
    return file_["nodes"].at(node).value(path, plain);
  }

  nlohmann::json file_;
  std::string buffer_;
};

}  // namespace footfall
