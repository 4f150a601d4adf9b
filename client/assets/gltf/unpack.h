// From the bytes of a .gltf, .glb or .vrm file to a document that needs no other file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "client/assets/gltf/document.h"

namespace footfall::gltf {

inline constexpr size_t kMaxJsonValues = 10'000'000;
inline constexpr int kMaxJsonDepth = 128;

// Buffers and images are looked for beside `path`. An image that cannot be had is a warning.
Document Unpack(std::string_view bytes, const std::filesystem::path& path,
                std::vector<std::string>& warnings);

}  // namespace footfall::gltf
