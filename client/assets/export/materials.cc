#include "client/assets/export/parts.h"

namespace footfall::gltf {

void AddMaterials(Document& document, const Model& model) {
  for (const Texture& texture : model.textures) {
    const Json image = {{"name", texture.name},
                        {"mimeType", texture.mime_type},
                        {"bufferView", AddView(document, texture.bytes)}};
    Append(document.json, "textures", {{"source", Append(document.json, "images", image)}});
  }
  for (const Material& material : model.materials) {
    Json surface = {{"baseColorFactor", material.base_color},
                    {"metallicFactor", material.metallic},
                    {"roughnessFactor", material.roughness}};
    if (const auto index = material.base_color_texture)
      surface["baseColorTexture"]["index"] = *index;
    Json out = {{"name", material.name},
                {"pbrMetallicRoughness", surface},
                {"emissiveFactor", material.emissive}};
    if (material.base_color[3] < 1) out["alphaMode"] = "BLEND";
    if (const auto index = material.normal_texture) out["normalTexture"]["index"] = *index;
    if (const auto index = material.emissive_texture) out["emissiveTexture"]["index"] = *index;
    Append(document.json, "materials", std::move(out));
  }
}

}  // namespace footfall::gltf
