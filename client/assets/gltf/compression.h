// The two extensions that compress glTF's geometry, each undone by its own library.
#pragma once

#include <string>
#include <string_view>

#include "client/assets/gltf/document.h"

namespace footfall::gltf {

inline constexpr char kMeshopt[] = "EXT_meshopt_compression";
inline constexpr char kDraco[] = "KHR_draco_mesh_compression";

// A buffer view's bytes, given its meshopt extension and the bytes that this points to.
std::string DecodeMeshopt(const Json& extension, std::string_view packed, Budget& budget);

// Gives plain views to the accessors of each primitive that has the Draco extension.
void DecodeDraco(Document& document);

}  // namespace footfall::gltf
