// Fills a scene from FBX or BVH, which Assimp parses.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cstdlib>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/assets/import/fbx_transform.h"
#include "client/assets/import/materials.h"
#include "client/assets/import/meshes.h"
#include "client/assets/import/scene.h"
#include "core/status_macros.h"
#include "core/text.h"

namespace footfall {
namespace {

// Assimp ends a BVH's name at white space, so this stands in for a space while it parses.
constexpr char kSpaceInName[] = "\x1f";

std::string NameOf(const aiString& name) {
  return absl::StrReplaceAll(name.C_Str(), {{kSpaceInName, " "}});
}

PreciseAffine ToAffine(const aiMatrix4x4& matrix) {
  PreciseAffine affine;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) affine(row, column) = matrix[row][column];
  }
  return affine;
}

absl::Status Unreadable(const Assimp::Importer& importer, const std::string& format) {
  constexpr size_t kMaxReasonBytes = 300;
  std::string reason =
      absl::StrReplaceAll(importer.GetErrorString(), {{AI_MEMORYIO_MAGIC_FILENAME ".bvh:", "line "},
                                                      {AI_MEMORYIO_MAGIC_FILENAME, "model"}})
          .substr(0, kMaxReasonBytes);
  if (absl::StrContains(reason, "old format version")) {
    return absl::InvalidArgumentError(
        "its version of FBX is too old to read; export it as FBX 2011 or later, or as glTF");
  }
  std::ranges::replace_if(
      reason, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return absl::InvalidArgumentError(absl::StrFormat(
      "the file is truncated, or is not %s that Footfall reads: %s", format, reason));
}

// FBX states its unit, in centimetres, and which of its axes are right, up and front.
PreciseAffine FbxConventions(const aiMetadata& settings) {
  const auto axis = [&](const std::string& key, int32_t index) -> Point {
    int32_t sign = 1;
    settings.Get(key, index);
    settings.Get(key + "Sign", sign);
    return Point::Unit(std::clamp(index, 0, 2)) * (sign < 0 ? -1 : 1);
  };
  const Point up = axis("UpAxis", 1);
  const Point front = axis("FrontAxis", 2);
  PreciseAffine to_scene = PreciseAffine::Identity();
  if (up.dot(front) == 0) {
    to_scene.linear() << up.cross(front).transpose(), up.transpose(), front.transpose();
  }
  float unit_cm = 1;
  settings.Get("UnitScaleFactor", unit_cm);
  return to_scene.prescale(unit_cm > 0 ? unit_cm / 100.0 : 0.01);
}

// `geometric` is baked into the vertices.
void CopyVertices(const aiMesh& source, const Affine& geometric, Mesh& mesh) {
  const Mat3 for_normals = geometric.linear().inverse().transpose();
  for (unsigned v = 0; v < source.mNumVertices; ++v) {
    mesh.positions.push_back(geometric * ToVec3(source.mVertices[v]));
    if (source.HasNormals()) mesh.normals.emplace_back(for_normals * ToVec3(source.mNormals[v]));
    if (source.HasVertexColors(0)) {
      const aiColor4D& color = source.mColors[0][v];
      mesh.colors.push_back({color.r, color.g, color.b, color.a});
    }
  }
  for (unsigned set = 0; source.HasTextureCoords(set); ++set) {
    auto& texcoords = mesh.texcoords.emplace_back();
    for (const aiVector3D& uv : std::span(source.mTextureCoords[set], source.mNumVertices)) {
      texcoords.push_back({uv.x, 1 - uv.y});
    }
  }
  for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
    if (!shape->HasPositions() || shape->mNumVertices != source.mNumVertices) continue;
    Mesh::MorphTarget& target = mesh.morph_targets.emplace_back();
    target.name = shape->mName.C_Str();
    for (unsigned v = 0; v < source.mNumVertices; ++v) {
      target.offsets.emplace_back(geometric * ToVec3(shape->mVertices[v]) - mesh.positions[v]);
    }
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
  }
  if (geometric.linear().determinant() < 0) ReverseWinding(mesh);
}

NodeKeys CopyKeys(const aiNodeAnim& channel, double ticks_per_s) {
  NodeKeys keys;
  for (const aiVectorKey& key : std::span(channel.mPositionKeys, channel.mNumPositionKeys)) {
    keys.translation.Add(key.mTime / ticks_per_s, ToVec3(key.mValue));
  }
  for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
    keys.rotation.Add(key.mTime / ticks_per_s, ToQuat(key.mValue));
  }
  for (const aiVectorKey& key : std::span(channel.mScalingKeys, channel.mNumScalingKeys)) {
    keys.scale.Add(key.mTime / ticks_per_s, ToVec3(key.mValue));
  }
  return keys;
}

// A Maya joint usually does not take on its parent's scale, but for its place. This gives the
// factors that undo that scale.
Vec3 Unscaling(const aiNode& node, const aiMatrix4x4& parent_local) {
  constexpr int32_t kIgnoresParentScale = 2;
  constexpr float kSameScale = 1e-3f;
  int32_t inherit_type = 0;
  if (node.mMetaData != nullptr) node.mMetaData->Get("InheritType", inherit_type);
  const Vec3 scale = ToAffine(parent_local).linear().colwise().norm().cast<float>();
  if (inherit_type != kIgnoresParentScale || scale.isOnes(kSameScale) || scale.minCoeff() == 0) {
    return Vec3::Ones();
  }
  return scale.cwiseInverse();
}

class AssimpReader {
 public:
  AssimpReader(const aiScene& source, Scene& scene) : source_(source), scene_(scene) {}

  absl::Status Read() {
    FOOTFALL_RETURN_IF_ERROR(ReadNodes());
    for (int n = 0; n < std::ssize(nodes_); ++n) {
      const aiNode& node = *nodes_[n].source;
      for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        FOOTFALL_RETURN_IF_ERROR(ReadMesh(n, *source_.mMeshes[index]));
      }
    }
    for (const aiAnimation* animation : std::span(source_.mAnimations, source_.mNumAnimations)) {
      FOOTFALL_RETURN_IF_ERROR(ReadAnimation(*animation));
    }
    return absl::OkStatus();
  }

 private:
  struct Node {
    const aiNode* source = nullptr;
    FbxTransform transform;
    aiMatrix4x4 local;
    Vec3 unscale = Vec3::Ones();  // See `Unscaling`.
  };

  void NotBaked(const char* what, std::string_view name) {
    scene_.model.not_baked.push_back(absl::StrFormat("%s \"%s\"", what, name));
  }

  absl::Status ReadNodes() {
    std::set<std::string_view> fixtures;
    for (const aiCamera* camera : std::span(source_.mCameras, source_.mNumCameras)) {
      fixtures.insert(camera->mName.C_Str());
    }
    for (const aiLight* light : std::span(source_.mLights, source_.mNumLights)) {
      fixtures.insert(light->mName.C_Str());
    }
    for (const std::string_view name : fixtures) NotBaked("the camera or light", name);
    std::vector<std::pair<Node, int>> pending = {{{source_.mRootNode}, -1}};
    while (!pending.empty()) {
      auto [node, parent] = pending.back();
      pending.pop_back();
      const aiNode& source = *node.source;
      FbxTransform for_children;
      if (const std::optional<size_t> part = FbxTransform::Name(source.mName).part) {
        for_children = node.transform;
        for_children.SetPart(*part, source.mTransformation);
      } else {
        node.local = node.transform.Local(source.mTransformation);
        if (parent >= 0) node.unscale = Unscaling(source, nodes_[parent].local);
        PreciseAffine local = ToAffine(node.local);
        local.linear() = node.unscale.cast<double>().asDiagonal() * local.linear();
        FOOTFALL_RETURN_IF_ERROR(
            scene_.AddNode({.name = NameOf(source.mName),
                            .parent = parent,
                            .local = local,
                            .is_camera_or_light = fixtures.contains(source.mName.C_Str()),
                            .is_made_up = parent < 0 && scene_.format == ".fbx"}));
        parent = static_cast<int>(nodes_.size());
        nodes_.push_back(node);
        named_[source.mName.C_Str()].push_back(parent);
      }
      for (unsigned i = source.mNumChildren; i > 0; --i) {
        pending.push_back({{source.mChildren[i - 1], for_children}, parent});
      }
    }
    // Bones and channels name their nodes, and a mesh that is named after its bone is not meant.
    for (auto& [name, namesakes] : named_) {
      std::ranges::stable_partition(namesakes,
                                    [&](int n) { return nodes_[n].source->mNumMeshes == 0; });
    }
    return absl::OkStatus();
  }

  // Those that share a name take its nodes in order. -1 if it has none.
  int NextNodeNamed(std::string_view name, std::map<std::string_view, size_t>& uses) const {
    const auto found = named_.find(name);
    return found == named_.end() ? -1 : found->second[uses[name]++ % found->second.size()];
  }

  absl::Status ReadMesh(int node, const aiMesh& source) {
    Mesh mesh{.name = source.mName.C_Str(), .material = static_cast<int>(source.mMaterialIndex)};
    CopyVertices(source, ToAffine(nodes_[node].transform.Geometric()).cast<float>(), mesh);
    if (mesh.indices.empty()) NotBaked("the lines or points of the mesh", mesh.name);
    mesh.slots.resize(source.mNumVertices);
    mesh.weights.resize(source.mNumVertices);
    std::map<std::string_view, size_t> uses;
    bool drops_weights = false;
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
      const int bone_node = NextNodeNamed(bone->mName.C_Str(), uses);
      if (bone_node < 0) {
        return absl::InvalidArgumentError(
            absl::StrFormat(R"(mesh "%s" is skinned to "%s", which is not in the scene)", mesh.name,
                            bone->mName.C_Str()));
      }
      for (unsigned w = 0; bone->mWeights != nullptr && w < bone->mNumWeights; ++w) {
        const auto& [vertex, weight] = bone->mWeights[w];
        if (vertex >= source.mNumVertices) continue;
        drops_weights |= weight > 0 && std::ranges::min(mesh.weights[vertex]) > 0;
        AddInfluence(vertex, mesh.bindings.size(), weight, mesh);
      }
      mesh.bindings.push_back({bone_node, ToAffine(bone->mOffsetMatrix).cast<float>()});
    }
    if (drops_weights) NotBaked("a vertex's fifth and later weights in the mesh", mesh.name);
    return scene_.AddMesh(node, std::move(mesh));
  }

  absl::Status ReadAnimation(const aiAnimation& source) {
    const double ticks_per_s = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 1;
    SceneAnimation animation{.name = source.mName.C_Str()};
    std::map<int, FbxTransform::Channels> of_helpers;
    std::map<std::string_view, size_t> uses;
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
      const FbxTransform::Name name(channel->mNodeName);
      if (!named_.contains(name.node)) continue;
      if (name.part) {
        of_helpers[named_[name.node].front()][*name.part] = channel;
        continue;
      }
      const int node = NextNodeNamed(name.node, uses);
      NodeKeys& keys = animation.nodes[node] = CopyKeys(*channel, ticks_per_s);
      nodes_[node].transform.MendPostRotation(keys);
      FOOTFALL_RETURN_IF_ERROR(scene_.CountKeys(keys.size()));
    }
    for (const auto& [node, channels] : of_helpers) {
      animation.nodes[node] = nodes_[node].transform.Fold(channels, ticks_per_s);
      FOOTFALL_RETURN_IF_ERROR(scene_.CountKeys(animation.nodes[node].size()));
    }
    for (auto& [node, keys] : animation.nodes) {
      for (Vec3& scale : keys.scale.values) scale = scale.cwiseProduct(nodes_[node].unscale);
    }
    if (source.mNumMorphMeshChannels > 0) NotBaked("the morph keys of the clip", animation.name);
    scene_.animations.push_back(std::move(animation));
    return absl::OkStatus();
  }

  const aiScene& source_;
  Scene& scene_;
  std::vector<Node> nodes_;  // One for each of the scene's.
  std::map<std::string_view, std::vector<int>> named_;
};

// Assimp's own validation refuses repeated bone names and empty meshes, which real files have.
absl::Status ParseWithAssimp(std::string_view bytes, const std::string& format,
                             Assimp::Importer& importer) {
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* source = importer.ReadFileFromMemory(
      bytes.data(), bytes.size(), aiProcess_Triangulate, absl::AsciiStrToLower(format).c_str());
  if (source == nullptr) return Unreadable(importer, format);
  if (source->mRootNode == nullptr) return absl::InvalidArgumentError("it holds no scene");
  return absl::OkStatus();
}

// A name runs to the end of its line, or to a brace.
std::string WithNamesAsOneWord(std::string_view text) {
  std::string joined;
  while (!text.empty()) {
    const std::string line(text.substr(0, text.find_first_of("{}\r\n")));
    const absl::string_view words = absl::StripAsciiWhitespace(line);
    const absl::string_view keyword = words.substr(0, words.find_first_of(" \t"));
    if (keyword == "ROOT" || keyword == "JOINT") {
      const absl::string_view name = absl::StripAsciiWhitespace(words.substr(keyword.size()));
      absl::StrAppend(&joined, keyword, " ",
                      absl::StrReplaceAll(name, {{" ", kSpaceInName}, {"\t", kSpaceInName}}), " ");
    } else {
      joined += absl::EqualsIgnoreCase(keyword, "End") ? "End Site " : line;
    }
    joined += text.substr(line.size(), 1);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return joined;
}

// Assimp recurses at each brace, and allocates for as many frames as the file claims.
absl::Status CheckBvhSize(const std::string& text) {
  const auto joints = std::ranges::count(text, '{');
  if (joints > kMaxJoints) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the skeleton has %d joints; the limit is %d", joints, kMaxJoints));
  }
  constexpr std::string_view kFrames = "Frames:";
  const size_t place = text.rfind(kFrames);
  if (place == std::string::npos) return absl::OkStatus();
  const double frames = std::strtod(&text[place + kFrames.size()], nullptr);
  if (frames >= 0 && frames * joints <= kMaxSceneKeys) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "it claims %g frames of %d joints; the limit is %d keys", frames, joints, kMaxSceneKeys));
}

// Assimp knows no scale channels, and reads a position only from a joint that has six channels.
absl::Status CheckBvhChannels(absl::string_view text) {
  if (!absl::StrContains(text, "MOTION"))
    return absl::OkStatus();  // Assimp says that it is truncated.
  absl::string_view joint;
  absl::string_view last;
  int positions = 0;
  int rotations = 0;
  const auto refuse = [&](const std::string& channels) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "joint \"%s\" has %s, which Footfall does not read; export each joint with three rotation "
        "channels, alone or with three position channels",
        absl::StrReplaceAll(joint, {{kSpaceInName, " "}}), channels));
  };
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \t\r\n{}"), absl::SkipEmpty())) {
    if (last == "ROOT" || last == "JOINT") {
      joint = word;
    } else if (absl::EndsWith(word, "position")) {
      ++positions;
    } else if (absl::EndsWith(word, "rotation")) {
      ++rotations;
    } else if (absl::EndsWith(word, "scale")) {
      return refuse(absl::StrCat("the channel ", word));
    } else if (positions > 0 && (positions != 3 || rotations != 3)) {
      return refuse(absl::StrFormat("%d position and %d rotation channels", positions, rotations));
    } else if (word == "MOTION") {
      break;
    } else {
      positions = rotations = 0;
    }
    last = word;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadFbx(std::string_view bytes, Scene& scene) {
  Assimp::Importer importer;
  FOOTFALL_RETURN_IF_ERROR(ParseWithAssimp(bytes, "FBX", importer));
  const aiScene& source = *importer.GetScene();
  if (source.mMetaData != nullptr) scene.conventions = FbxConventions(*source.mMetaData);
  ImportMaterials(source, scene.path, scene.model);
  return AssimpReader(source, scene).Read();
}

absl::Status ReadBvh(std::string_view bytes, Scene& scene) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string_view decoded, DecodeText(bytes));
  const std::string text = WithNamesAsOneWord(decoded);
  FOOTFALL_RETURN_IF_ERROR(CheckBvhSize(text));
  FOOTFALL_RETURN_IF_ERROR(CheckBvhChannels(text));
  Assimp::Importer importer;
  FOOTFALL_RETURN_IF_ERROR(ParseWithAssimp(text, "BVH", importer));
  return AssimpReader(*importer.GetScene(), scene).Read();
}

}  // namespace footfall
