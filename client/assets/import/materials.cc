#include "client/assets/import/materials.h"

#include <map>
#include <span>

#include "absl/strings/str_format.h"
#include "client/assets/model_file.h"

namespace footfall {
namespace {

// Loads each image once, however many materials use it.
class TextureLoader {
 public:
  TextureLoader(const aiScene& scene, const std::filesystem::path& path, Model& model)
      : scene_(scene), path_(path), model_(model) {}

  std::optional<int> Load(const aiMaterial& material, aiTextureType type) {
    aiString reference;
    if (material.GetTexture(type, 0, &reference) != AI_SUCCESS) return std::nullopt;
    const auto [entry, fresh] = loaded_.try_emplace(reference.C_Str());
    if (fresh) entry->second = Add(entry->first);
    return entry->second;
  }

 private:
  std::optional<int> Add(const std::string& reference) {
    Texture texture{.name = aiScene::GetShortFilename(reference.c_str())};
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(reference.c_str())) {
      if (embedded->mFilename.length > 0)
        texture.name = aiScene::GetShortFilename(embedded->mFilename.C_Str());
      // A height of zero marks an image file's bytes.
      if (embedded->mHeight == 0 && embedded->pcData != nullptr) {
        texture.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
      }
    } else if (auto bytes = ReadBesideModel(path_, reference, model_.warnings); bytes.ok()) {
      texture.bytes = *std::move(bytes);
    } else {
      return LeaveOut(texture, "is neither in the model nor beside it");
    }
    texture.mime_type = ImageTypeOf(texture.bytes);
    if (texture.mime_type != "image/png" && texture.mime_type != "image/jpeg") {
      return LeaveOut(texture, "is neither PNG nor JPEG");
    }
    model_.textures.push_back(std::move(texture));
    return static_cast<int>(model_.textures.size()) - 1;
  }

  std::nullopt_t LeaveOut(const Texture& texture, const char* reason) {
    model_.warnings.push_back(
        absl::StrFormat("texture \"%s\" %s, and is left out", texture.name, reason));
    return std::nullopt;
  }

  const aiScene& scene_;
  const std::filesystem::path& path_;
  Model& model_;
  std::map<std::string, std::optional<int>> loaded_;
};

// Such as specular and opacity maps, which glTF's own materials have no place for.
void NameOtherTextures(const aiMaterial& material, Model& model) {
  for (int number = aiTextureType_SPECULAR; number <= AI_TEXTURE_TYPE_MAX; ++number) {
    const auto type = static_cast<aiTextureType>(number);
    if (type == aiTextureType_NORMALS || type == aiTextureType_EMISSIVE) continue;
    if (material.GetTextureCount(type) == 0) continue;
    model.not_baked.push_back(absl::StrFormat(R"(the %s texture of the material "%s")",
                                              aiTextureTypeToString(type),
                                              material.GetName().C_Str()));
  }
}

void ReadColors(const aiMaterial& source, Material& material) {
  aiColor4D color(1, 1, 1, 1);
  source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
  material.base_color = {color.r, color.g, color.b, color.a};
  aiColor3D emissive(0, 0, 0);
  source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
  material.emissive = {emissive.r, emissive.g, emissive.b};
}

// Exporters write an opacity of 0 for materials that are meant to be opaque.
float OpacityOf(const aiMaterial& source) {
  float opacity = 1;
  source.Get(AI_MATKEY_OPACITY, opacity);
  return opacity > 0 && opacity < 1 ? opacity : 1;
}

}  // namespace

void ImportMaterials(const aiScene& scene, const std::filesystem::path& path, Model& model) {
  TextureLoader textures(scene, path, model);
  for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
    Material material{.name = source->GetName().C_Str()};
    ReadColors(*source, material);
    material.base_color_texture = textures.Load(*source, aiTextureType_DIFFUSE);
    material.normal_texture = textures.Load(*source, aiTextureType_NORMALS);
    material.emissive_texture = textures.Load(*source, aiTextureType_EMISSIVE);
    if (material.base_color_texture) {
      material.base_color = {1, 1, 1, 1};  // In FBX a texture replaces the colour.
    } else if (source->GetTextureCount(aiTextureType_DIFFUSE) > 0) {
      material.base_color = {0.5f, 0.5f, 0.5f, 1};  // The colour under a lost one is often black.
    }
    material.base_color[3] = OpacityOf(*source);
    NameOtherTextures(*source, model);
    model.materials.push_back(std::move(material));
  }
}

}  // namespace footfall
