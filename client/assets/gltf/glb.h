// glTF's binary container: a header, a chunk of JSON and a chunk of data.
#pragma once

#include <string>
#include <string_view>

#include "client/assets/gltf/document.h"

namespace footfall::gltf {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

// A file without GLB's header is all JSON.
Chunks SplitGlb(std::string_view bytes);

// Leaves out the names of extensions that nothing uses, and unused views too, unless an unknown
// extension may use them. Bytes of a name that are not UTF-8 become U+FFFD.
std::string JoinGlb(Document document);

}  // namespace footfall::gltf
