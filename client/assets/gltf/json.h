// Checked reading of a glTF file's JSON. As nlohmann's own accessors do, everything in gltf/ throws
// at a fault, with the place in the JSON. `Guarded` turns that into a status.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <new>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace footfall::gltf {

using Json = nlohmann::json;

[[noreturn]] void Refuse(const Json& place, const std::string& fault);

// Null if there is none, which reads as an empty list.
const Json& Member(const Json& object, const std::string& key);

// The same for editing. Looking for a member adds none.
Json::array_t& Items(Json& object, const std::string& key);

// A count, an offset or an index.
size_t Whole(const Json& number);
size_t WholeOr(const Json& object, const std::string& key, size_t otherwise);

template <int kSize>
Eigen::Vector<float, kSize> VectorOf(const Json& list) {
  return Eigen::Vector<float, kSize>(list.get<std::array<float, kSize>>().data());
}

Json ListOf(const auto& vector) { return std::vector<double>(vector.begin(), vector.end()); }

// An index that is in range for the list of that name in `root`, and the item there.
size_t IndexIn(const Json& root, const std::string& list, const Json& index);
const Json& ItemAt(const Json& root, const std::string& list, const Json& index);

// Adds to the list of that name, and gives the index.
size_t Append(Json& object, const std::string& list, Json item);

// Calls `visit` on each object at or under `json`, parents first. It leaves out "extras", which
// are the user's own.
void ForEachObject(Json& json, const auto& visit) {
  if (!json.is_structured()) return;
  if (json.is_object()) visit(json);
  for (auto child = json.begin(); child != json.end(); ++child) {
    if (json.is_array() || child.key() != "extras") ForEachObject(*child, visit);
  }
}

absl::Status ToStatus(const Json::exception& fault);

template <typename Work>
auto Guarded(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const Json::exception& fault) {
    return ToStatus(fault);
  } catch (const std::bad_alloc&) {  // Draco allocates what its data claims.
    return absl::ResourceExhaustedError("it needs more memory than there is");
  }
}

}  // namespace footfall::gltf
