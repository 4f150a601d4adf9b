#include "client/assets/import/materials.h"

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <map>
#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace footfall {
namespace {

// Loads each image once, however many materials use it.
class TextureLoader {
 public:
  TextureLoader(const Scene& scene, Model& model) : scene_(scene), model_(model) {}

  std::optional<int> Load(const aiMaterial& material, aiTextureType type) {
    aiString reference;
    if (material.GetTexture(type, 0, &reference) != AI_SUCCESS) return std::nullopt;
    const auto [entry, fresh] = loaded_.try_emplace(reference.C_Str());
    if (fresh) entry->second = Add(entry->first);
    return entry->second;
  }

 private:
  std::optional<int> Add(const std::string& reference) {
    const std::filesystem::path path = absl::StrReplaceAll(reference, {{"\\", "/"}, {"%20", " "}});
    Texture texture{.name = path.filename().string()};
    if (const aiTexture* embedded = scene_.source->GetEmbeddedTexture(reference.c_str())) {
      if (embedded->mFilename.length > 0)
        texture.name = aiScene::GetShortFilename(embedded->mFilename.C_Str());
      // A height of zero marks an image file's bytes.
      if (embedded->mHeight == 0 && embedded->pcData != nullptr) {
        texture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
      }
    } else if (std::optional<std::string> bytes = ReadBesideModel(path)) {
      texture.bytes = *std::move(bytes);
    } else {
      return LeaveOut(texture, "is neither in the model nor beside it");
    }
    if (texture.bytes.starts_with("\x89PNG")) texture.mime_type = "image/png";
    if (texture.bytes.starts_with("\xFF\xD8\xFF")) texture.mime_type = "image/jpeg";
    if (texture.mime_type.empty()) return LeaveOut(texture, "is neither PNG nor JPEG");
    model_.textures.push_back(std::move(texture));
    return static_cast<int>(model_.textures.size()) - 1;
  }

  // FBX files often hold a path on their author's machine, so the bare name is tried too.
  std::optional<std::string> ReadBesideModel(const std::filesystem::path& path) const {
    for (const std::filesystem::path& relative : {path.relative_path(), path.filename()}) {
      absl::StatusOr<std::string> bytes = ReadModelBytes(scene_.path.parent_path() / relative);
      if (bytes.ok()) return *std::move(bytes);
    }
    return std::nullopt;
  }

  std::nullopt_t LeaveOut(const Texture& texture, const char* reason) {
    model_.warnings.push_back(
        absl::StrFormat("texture \"%s\" %s, and is left out", texture.name, reason));
    return std::nullopt;
  }

  const Scene& scene_;
  Model& model_;
  std::map<std::string, std::optional<int>> loaded_;
};

void ReadColors(const aiMaterial& source, Material& material) {
  aiColor4D color(1, 1, 1, 1);
  source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
  material.base_color = {color.r, color.g, color.b, color.a};
  aiColor3D emissive(0, 0, 0);
  source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
  material.emissive = {emissive.r, emissive.g, emissive.b};
}

// FBX has no such values, and Assimp's guesses at them look like wet plastic.
void ReadGltfSurface(const aiMaterial& source, TextureLoader& textures, Material& material) {
  source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
  source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
  source.Get(AI_MATKEY_GLTF_ALPHACUTOFF, material.alpha_cutoff);
  if (aiString mode; source.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) == AI_SUCCESS) {
    material.alpha_mode = mode.C_Str();
  }
  int two_sided = 0;
  source.Get(AI_MATKEY_TWOSIDED, two_sided);
  material.double_sided = two_sided != 0;
  material.metallic_roughness_texture = textures.Load(source, aiTextureType_UNKNOWN);
  material.occlusion_texture = textures.Load(source, aiTextureType_LIGHTMAP);
}

}  // namespace

void ImportMaterials(const Scene& scene, Model& model) {
  TextureLoader textures(scene, model);
  for (const aiMaterial* source :
       std::span(scene.source->mMaterials, scene.source->mNumMaterials)) {
    Material material{.name = source->GetName().C_Str()};
    ReadColors(*source, material);
    material.base_color_texture = textures.Load(*source, aiTextureType_DIFFUSE);
    material.normal_texture = textures.Load(*source, aiTextureType_NORMALS);
    material.emissive_texture = textures.Load(*source, aiTextureType_EMISSIVE);
    if (scene.format != ".fbx") {
      ReadGltfSurface(*source, textures, material);
    } else if (material.base_color_texture) {
      material.base_color = {1, 1, 1, 1};  // In FBX a texture replaces the colour.
    } else if (source->GetTextureCount(aiTextureType_DIFFUSE) > 0) {
      material.base_color = {0.5f, 0.5f, 0.5f, 1};  // The colour under a lost one is often black.
    }
    model.materials.push_back(std::move(material));
  }
}

}  // namespace footfall
