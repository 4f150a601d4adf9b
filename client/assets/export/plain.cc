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

// The joint count of a mesh that no node skins.
constexpr size_t kNoSkin = std::numeric_limits<uint16_t>::max();

using Elements = Eigen::Map<Eigen::MatrixXf>;  // One column for each.

void MendDirections(Elements directions) {
  for (auto column : directions.colwise()) {
    auto direction = column.head(std::min<Eigen::Index>(3, column.size()));
    if (!std::isnormal(direction.squaredNorm())) direction.setOnes();
    direction.normalize();
    if (column.size() == 4) column[3] = column[3] < 0 ? -1 : 1;  // A tangent's handedness.
  }
}

// glTF wants each joint once, weights that sum to 1, and slot 0 wherever the weight is 0. A vertex
// without weights gets the slot after the skin's last, and then this gives true.
bool MendInfluences(std::span<uint32_t> slots, std::span<float> weights, size_t joints) {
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
  if (std::isnormal(total) || joints == kNoSkin) return false;
  slots[0] = joints;
  return true;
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

  // True if a vertex had no weights. See `MendInfluences`.
  bool RewritePrimitive(Json& primitive, size_t joints) {
    for (const auto& [name, index] : primitive.at("attributes").items()) {
      if (name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) continue;
      if (name.starts_with("_")) continue;  // An application's own, in which integers may matter.
      RewriteAsFloats(index, Use::kVertices, [&name = name](Elements values) {
        if (name == "NORMAL" || name == "TANGENT") MendDirections(values);
        if (name.starts_with("COLOR_")) values = values.cwiseMax(0).cwiseMin(1);
      });
    }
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
    Json& attributes = primitive["attributes"];
    if (joints != kNoSkin && !attributes.contains("JOINTS_0")) AddZeroInfluences(attributes);
    return attributes.contains("JOINTS_0") && RewriteInfluences(attributes, joints);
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
  struct StoredInfluences {
    Json attributes;
    bool had_weightless = false;
  };

  const Json& AccessorAt(const Json& index) const {
    return ItemAt(document_.json, "accessors", index);
  }
  bool IsDense(const Json& index) const {
    return AccessorAt(index).contains("bufferView") && !AccessorAt(index).contains("sparse");
  }

  // An accessor without a view reads as zeros.
  void AddZeroInfluences(Json& attributes) {
    if (!attributes.contains("POSITION")) return;
    const Json zeros = {{"componentType", kUnsignedByte},
                        {"count", AccessorAt(attributes["POSITION"]).at("count")},
                        {"type", "VEC4"}};
    for (const char* name : {"JOINTS_0", "WEIGHTS_0"}) {
      attributes[name] = Append(document_.json, "accessors", zeros);
    }
  }

  // Slots and weights are mended together, so one that is shared with another partner is split.
  bool RewriteInfluences(Json& attributes, size_t joints) {
    const auto [entry, fresh] =
        influences_.try_emplace(Json{attributes.at("JOINTS_0"), attributes.at("WEIGHTS_0"),
                                     Member(attributes, "WEIGHTS_1"), joints});
    if (fresh) entry->second = StoreInfluences(attributes, joints);
    attributes.update(entry->second.attributes);
    return entry->second.had_weightless;
  }

  StoredInfluences StoreInfluences(const Json& attributes, size_t joints) {
    StoredInfluences stored;
    Influences all = ReadInfluences(document_, attributes);
    const size_t width = all.per_vertex;
    for (size_t i = 0; i < all.slots.size(); i += width) {
      stored.had_weightless |=
          MendInfluences({&all.slots[i], width}, {&all.weights[i], width}, joints);
    }
    const auto store = [&]<typename T>(const char* kind, size_t set, const auto& values, T) {
      std::vector<T> own;
      for (size_t i = 4 * set; i < values.size(); i += width) {
        own.insert(own.end(), &values[i], &values[i] + 4);
      }
      const std::string name = absl::StrCat(kind, set);
      size_t index = Whole(attributes.at(name));
      if (rewritten_.contains(index)) index = Append(document_.json, "accessors", {});
      rewritten_[index] = StoreValues<T>(document_, own, 4, Use::kVertices);
      stored.attributes[name] = index;
    };
    for (size_t set = 0; set < width / 4; ++set) {
      store("JOINTS_", set, all.slots, uint16_t{});
      store("WEIGHTS_", set, all.weights, float{});
    }
    return stored;
  }

  Document& document_;
  std::map<size_t, Json> rewritten_;
  std::map<Json, StoredInfluences> influences_;  // By what they were made from.
};

// How many joints each mesh can refer to. A node lets go of a skin that its mesh has no weights
// for.
std::vector<size_t> JointsOfEachMesh(Json& json) {
  const Json& meshes = Member(json, "meshes");
  std::vector<size_t> joints(meshes.size(), kNoSkin);
  std::vector<bool> has_weights;
  for (const Json& mesh : meshes) {
    has_weights.push_back(
        std::ranges::any_of(Member(mesh, "primitives"), [](const Json& primitive) {
          return Member(primitive, "attributes").contains("JOINTS_0");
        }));
  }
  for (Json& node : Items(json, "nodes")) {
    if (!node.contains("skin") || !node.contains("mesh")) continue;
    const size_t mesh = IndexIn(json, "meshes", node["mesh"]);
    if (has_weights[mesh]) {
      joints[mesh] =
          std::min(joints[mesh], ItemAt(json, "skins", node["skin"]).at("joints").size());
    } else {
      node.erase("skin");
    }
  }
  return joints;
}

// For each node, the joint at or above it, or else the first joint, and its place in that joint's
// space. A node outside the default scene has only itself.
std::vector<Mesh::Binding> CarrierOfEachNode(const Json& json, int joint_count) {
  struct Placed {
    size_t node;
    int joint;
    Affine to_scene;
  };
  std::vector<Placed> placed;
  const auto add = [&](const Json& list, int joint, const Affine& above) {
    for (const Json& index : list) {
      const int node = static_cast<int>(IndexIn(json, "nodes", index));
      placed.push_back({Whole(index), node < joint_count ? node : joint,
                        above * TransformOfNode(json["nodes"][node]).ToAffine()});
    }
  };
  add(Member(ItemAt(json, "scenes", json.at("scene")), "nodes"), 0, Affine::Identity());
  std::vector<Affine> to_scene(json.at("nodes").size(), Affine::Identity());
  for (size_t i = 0; i < placed.size(); ++i) {
    const size_t node = placed[i].node;
    to_scene[node] = placed[i].to_scene;
    add(Member(json["nodes"][node], "children"), placed[i].joint, to_scene[node]);
  }
  std::vector<Mesh::Binding> carriers(to_scene.size());
  for (int node = 0; node < std::ssize(carriers); ++node) carriers[node].joint = node;
  for (const auto& [node, joint, place] : placed) {
    carriers[node] = {joint, to_scene[joint].inverse() * place};
  }
  return carriers;
}

// Gives the node a skin of its own, with `carrier` after the first `count` joints.
void AddCarrier(Document& document, size_t node, size_t count, const Mesh::Binding& carrier) {
  Json& json = document.json;
  Json skin = ItemAt(json, "skins", json["nodes"][node]["skin"]);
  document.budget.Charge(skin, count * sizeof(Eigen::Matrix4f));
  std::vector<Mesh::Binding> bindings(count);
  if (skin.contains("inverseBindMatrices")) {
    const auto matrices = ReadAccessor<float>(document, skin["inverseBindMatrices"], 16);
    for (size_t i = 0; i < std::min(count, matrices.size() / 16); ++i) {
      bindings[i].inverse_bind.matrix() = Eigen::Matrix4f(&matrices[16 * i]).topRows<3>();
    }
  }
  bindings.push_back(carrier);
  skin["inverseBindMatrices"] = AddInverseBinds(document, bindings);
  Json::array_t& joints = Items(skin, "joints");
  joints.resize(count);
  const size_t joint = carrier.joint;
  const bool is_listed = std::ranges::count(joints, Json(joint)) > 0;
  joints.emplace_back(is_listed ? AddStandIn(json, joint) : joint);
  json["nodes"][node]["skin"] = Append(json, "skins", std::move(skin));
}

// `slots` has the slot that each mesh's weightless vertices were given, if it has any.
void CarryWeightlessVertices(Document& document, int joint_count,
                             const std::map<size_t, size_t>& slots) {
  if (slots.empty()) return;
  const std::vector<Mesh::Binding> carriers = CarrierOfEachNode(document.json, joint_count);
  for (size_t i = 0; i < carriers.size(); ++i) {
    const Json& node = document.json["nodes"][i];
    if (!node.contains("skin") || !node.contains("mesh")) continue;
    const auto slot = slots.find(Whole(node["mesh"]));
    if (slot != slots.end()) AddCarrier(document, i, slot->second, carriers[i]);
  }
}

}  // namespace

void MakePlain(Document& document, const Skeleton& skeleton) {
  Json& json = document.json;
  AccessorRewriter rewriter(document);
  const std::vector<size_t> joints = JointsOfEachMesh(json);
  std::map<size_t, size_t> carrier_slots;
  for (size_t i = 0; i < Items(json, "meshes").size(); ++i) {
    for (Json& primitive : Items(json["meshes"][i], "primitives")) {
      if (rewriter.RewritePrimitive(primitive, joints[i])) carrier_slots[i] = joints[i];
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
    }
    for (const Json& channel : Member(animation, "channels")) {
      if (Member(channel.at("target"), "path") == "pointer") continue;  // Integers may matter.
      const Json& sampler = ItemAt(animation, "samplers", channel.at("sampler"));
      rewriter.RewriteAsFloats(sampler.at("output"), Use::kOther);
    }
  }
  rewriter.Finish();
  CarryWeightlessVertices(document, skeleton.size(), carrier_slots);
  for (Json& material : Items(json, "materials")) MendFactors(material);
}

}  // namespace footfall::gltf
