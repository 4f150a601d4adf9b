#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/assets/export/parts.h"

namespace footfall::gltf {
namespace {

using Elements = Eigen::Map<Eigen::MatrixXf>;  // One column for each.

void MendDirections(Elements directions) {
  for (auto column : directions.colwise()) {
    auto direction = column.head(std::min<Eigen::Index>(3, column.size()));
    if (!std::isnormal(direction.squaredNorm())) direction.setOnes();
    direction.normalize();
    if (column.size() == 4) column[3] = column[3] < 0 ? -1 : 1;  // A tangent's handedness.
  }
}

// glTF wants each joint once, weights that sum to 1, and slot 0 wherever the weight is 0.
void MendInfluences(std::span<uint32_t> slots, std::span<float> weights, size_t joints) {
  for (size_t i = 0; i < slots.size(); ++i) {
    const bool counts = std::isnormal(weights[i]) && weights[i] > 0 && slots[i] < joints;
    const float weight = std::exchange(weights[i], 0);
    if (counts) weights[std::ranges::find(slots, slots[i]) - slots.begin()] += weight;
  }
  const float total = std::accumulate(weights.begin(), weights.end(), 0.f);
  for (size_t i = 0; i < slots.size(); ++i) {
    weights[i] = std::isnormal(total) ? weights[i] / total : static_cast<float>(i == 0);
    if (weights[i] == 0 || slots[i] >= joints) slots[i] = 0;
  }
}

// Not-a-number becomes 0.
void MendFactors(Json& material) {
  ForEachObject(material, [](Json& object) {
    for (const char* key :
         {"baseColorFactor", "emissiveFactor", "metallicFactor", "roughnessFactor"}) {
      if (!object.contains(key)) continue;
      for (Json& factor : object[key])
        factor = factor > 0 ? std::min(factor.get<double>(), 1.0) : 0;
    }
  });
}

// Gives each accessor that is in use a dense view of its own. Accessors keep their numbers, and
// are replaced only at the end, since several users may read one.
class AccessorRewriter {
 public:
  explicit AccessorRewriter(Document& document) : document_(document) {}

  void RewritePrimitive(Json& primitive, size_t joints) {
    for (const auto& [name, index] : primitive.at("attributes").items()) {
      if (name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) continue;
      if (name.starts_with("_")) continue;  // An application's own, in which integers may matter.
      RewriteAsFloats(index, Use::kVertices, [&name = name](Elements values) {
        if (name == "NORMAL" || name == "TANGENT") MendDirections(values);
        if (name.starts_with("COLOR_")) values = values.cwiseMax(0).cwiseMin(1);
      });
    }
    if (primitive["attributes"].contains("JOINTS_0"))
      RewriteInfluences(primitive["attributes"], joints);
    if (primitive.contains("indices") && !IsDense(primitive["indices"])) {
      const auto indices = ReadAccessor<uint32_t>(document_, primitive["indices"], 1);
      rewritten_[Whole(primitive["indices"])] =
          StoreValues<uint32_t>(document_, indices, 1, Use::kIndices);
    }
    for (const Json& target : Member(primitive, "targets")) {
      for (const Json& index : target) {
        // A morph target moves few vertices, so a sparse one stays so.
        if (IsDense(index) || AccessorAt(index).at("componentType") != kFloat) {
          RewriteAsFloats(index, Use::kVertices);
        }
      }
    }
  }

  void RewriteAsFloats(const Json& index, Use use) {
    RewriteAsFloats(index, use, [](const Elements&) {});
  }

  void RewriteAsFloats(const Json& index, Use use, const auto& mend) {
    if (rewritten_.contains(Whole(index))) return;
    const size_t width = WidthOf(AccessorAt(index));
    std::vector<float> floats = ReadAccessor<float>(document_, index, width);
    std::ranges::replace_if(
        floats, [](float value) { return !std::isfinite(value); }, 0);
    mend(Elements(floats.data(), width, floats.size() / width));
    rewritten_[Whole(index)] = StoreValues<float>(document_, floats, width, use);
  }

  void Finish() {
    for (auto& [index, accessor] : rewritten_) {
      Json& old = document_.json["accessors"][index];
      for (const char* key : {"name", "extras"}) {
        if (old.contains(key)) accessor[key] = old[key];
      }
      old = std::move(accessor);
    }
  }

 private:
  const Json& AccessorAt(const Json& index) const {
    return ItemAt(document_.json, "accessors", index);
  }
  bool IsDense(const Json& index) const {
    return AccessorAt(index).contains("bufferView") && !AccessorAt(index).contains("sparse");
  }

  // Slots and weights are mended together, so one that is shared with another partner is split.
  void RewriteInfluences(Json& attributes, size_t joints) {
    const auto [entry, fresh] = influences_.try_emplace(Json{
        attributes.at("JOINTS_0"), attributes.at("WEIGHTS_0"), Member(attributes, "WEIGHTS_1")});
    if (fresh) entry->second = StoreInfluences(attributes, joints);
    attributes.update(entry->second);
  }

  Json StoreInfluences(const Json& attributes, size_t joints) {
    Influences all = ReadInfluences(document_, attributes);
    const size_t width = all.per_vertex;
    for (size_t i = 0; i < all.slots.size(); i += width) {
      MendInfluences({&all.slots[i], width}, {&all.weights[i], width}, joints);
    }
    Json stored;
    const auto store = [&]<typename T>(const char* kind, size_t set, const auto& values, T) {
      std::vector<T> own;
      for (size_t i = 4 * set; i < values.size(); i += width) {
        own.insert(own.end(), &values[i], &values[i] + 4);
      }
      const std::string name = absl::StrCat(kind, set);
      size_t index = Whole(attributes.at(name));
      if (rewritten_.contains(index)) index = Append(document_.json, "accessors", {});
      rewritten_[index] = StoreValues<T>(document_, own, 4, Use::kVertices);
      stored[name] = index;
    };
    for (size_t set = 0; set < width / 4; ++set) {
      store("JOINTS_", set, all.slots, uint16_t{});
      store("WEIGHTS_", set, all.weights, float{});
    }
    return stored;
  }

  Document& document_;
  std::map<size_t, Json> rewritten_;
  std::map<Json, Json> influences_;  // New attributes, by the accessors that they were made from.
};

// How many joints each mesh can refer to. A node lets go of a skin that its mesh has no weights
// for.
std::vector<size_t> JointsOfEachMesh(Json& json) {
  const Json& meshes = Member(json, "meshes");
  std::vector<size_t> joints(meshes.size(), std::numeric_limits<uint16_t>::max());
  for (Json& node : Items(json, "nodes")) {
    if (!node.contains("skin") || !node.contains("mesh")) continue;
    const size_t mesh = IndexIn(json, "meshes", node["mesh"]);
    joints[mesh] = std::min(joints[mesh], ItemAt(json, "skins", node["skin"]).at("joints").size());
    if (!meshes.at(mesh).at("primitives").at(0).at("attributes").contains("JOINTS_0")) {
      node.erase("skin");
    }
  }
  return joints;
}

}  // namespace

void MakePlain(Document& document) {
  Json& json = document.json;
  AccessorRewriter rewriter(document);
  const std::vector<size_t> joints = JointsOfEachMesh(json);
  for (size_t i = 0; i < Items(json, "meshes").size(); ++i) {
    for (Json& primitive : Items(json["meshes"][i], "primitives")) {
      rewriter.RewritePrimitive(primitive, joints[i]);
    }
  }
  for (Json& skin : Items(json, "skins")) {
    skin.erase("skeleton");  // A hint, which is often not over all of the joints.
    if (!skin.contains("inverseBindMatrices")) continue;
    rewriter.RewriteAsFloats(skin["inverseBindMatrices"], Use::kOther, [](Elements matrices) {
      for (Eigen::Index row = 3; row < matrices.rows(); row += 4) {
        matrices.row(row).setConstant(row == 15 ? 1 : 0);
      }
    });
  }
  for (const Json& animation : Member(json, "animations")) {
    for (const Json& sampler : Member(animation, "samplers")) {
      rewriter.RewriteAsFloats(sampler.at("input"), Use::kOther);
      rewriter.RewriteAsFloats(sampler.at("output"), Use::kOther);
    }
  }
  rewriter.Finish();
  for (Json& material : Items(json, "materials")) MendFactors(material);
}

}  // namespace footfall::gltf
