#include <algorithm>

#include "client/assets/export/document.h"

namespace footfall::gltf {
namespace {

// Other formats allow factors that glTF does not. Not-a-number becomes 0.
double UnitFactor(float factor) { return factor > 0 ? std::min(factor, 1.f) : 0; }

std::vector<double> UnitFactors(std::span<const float> factors) {
  std::vector<double> result(factors.size());
  std::ranges::transform(factors, result.begin(), UnitFactor);
  return result;
}

void AddTexture(Document& document, const Texture& texture) {
  tinygltf::Image image;
  image.name = ValidUtf8(texture.name);
  image.mimeType = texture.mime_type;
  image.bufferView = AddView(document, std::as_bytes(std::span(texture.bytes)));
  document.textures.emplace_back().source = Append(document.images, std::move(image));
}

void AddMaterial(Document& document, const Material& material) {
  tinygltf::Material& out = document.materials.emplace_back();
  // tinygltf writes a material that has only defaults as null.
  out.name = material.name.empty() ? "material" : ValidUtf8(material.name);
  out.doubleSided = material.double_sided;
  out.alphaMode = material.alpha_mode;
  if (material.alpha_mode == "MASK") out.alphaCutoff = UnitFactor(material.alpha_cutoff);
  out.emissiveFactor = UnitFactors(material.emissive);
  out.emissiveTexture.index = material.emissive_texture.value_or(-1);
  out.normalTexture.index = material.normal_texture.value_or(-1);
  out.occlusionTexture.index = material.occlusion_texture.value_or(-1);

  tinygltf::PbrMetallicRoughness& surface = out.pbrMetallicRoughness;
  surface.baseColorFactor = UnitFactors(material.base_color);
  surface.baseColorTexture.index = material.base_color_texture.value_or(-1);
  surface.metallicFactor = UnitFactor(material.metallic);
  surface.roughnessFactor = UnitFactor(material.roughness);
  surface.metallicRoughnessTexture.index = material.metallic_roughness_texture.value_or(-1);
}

}  // namespace

void AddMaterials(Document& document, const Model& model) {
  for (const Texture& texture : model.textures) AddTexture(document, texture);
  for (const Material& material : model.materials) AddMaterial(document, material);
}

}  // namespace footfall::gltf
