// The glTF extensions that a file may require.
#pragma once

#include <algorithm>
#include <string_view>

#include "client/assets/gltf/compression.h"

namespace footfall::gltf {

inline constexpr char kAnimationPointer[] = "KHR_animation_pointer";

inline constexpr std::string_view kUnderstoodExtensions[] = {
    // These are read.
    kAnimationPointer, kDraco, kMeshopt, "KHR_mesh_quantization", "VRM", "VRMC_vrm",
    // These change no joint or vertex, and are carried over.
    "EXT_lights_ies", "EXT_lights_image_based", "EXT_texture_avif", "EXT_texture_webp",
    "KHR_lights_punctual", "KHR_materials_anisotropy", "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
    "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular",
    "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants",
    "KHR_materials_volume", "KHR_node_visibility", "KHR_texture_basisu", "KHR_texture_transform",
    "KHR_xmp", "KHR_xmp_json_ld", "MSFT_texture_dds", "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon", "VRMC_node_constraint", "VRMC_springBone",
    "VRMC_springBone_extended_collider"};

inline bool IsUnderstoodExtension(std::string_view name) {
  return std::ranges::count(kUnderstoodExtensions, name) > 0;
}

}  // namespace footfall::gltf
