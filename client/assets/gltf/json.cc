#include "client/assets/gltf/json.h"

#include <cmath>
#include <cstdint>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace footfall::gltf {

void Refuse(const Json& place, const std::string& fault) {
  throw Json::other_error::create(0, fault, &place);
}

const Json& Member(const Json& object, const std::string& key) {
  static const Json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

Json::array_t& Items(Json& object, const std::string& key) {
  static Json::array_t none;
  return object.contains(key) ? object[key].get_ref<Json::array_t&>() : none;
}

size_t Whole(const Json& number) {
  const auto value = number.get<double>();
  if (value < 0 || value > std::numeric_limits<uint32_t>::max() || value != std::floor(value)) {
    Refuse(number, absl::StrCat(value, " is not a count or an index"));
  }
  return static_cast<size_t>(value);
}

size_t WholeOr(const Json& object, const std::string& key, size_t otherwise) {
  return object.contains(key) ? Whole(object.at(key)) : otherwise;
}

size_t IndexIn(const Json& root, const std::string& list, const Json& index) {
  const size_t value = Whole(index);
  if (value >= Member(root, list).size()) {
    Refuse(index, absl::StrCat("the file has no ", list, "[", value, "]"));
  }
  return value;
}

const Json& ItemAt(const Json& root, const std::string& list, const Json& index) {
  return Member(root, list).at(IndexIn(root, list, index));
}

size_t Append(Json& object, const std::string& list, Json item) {
  object[list].push_back(std::move(item));
  return object[list].size() - 1;
}

absl::Status ToStatus(const Json::exception& fault) {
  constexpr size_t kMaxReasonBytes = 300;
  const std::pair<std::string, std::string> id_and_reason =
      absl::StrSplit(fault.what(), absl::MaxSplits("] ", 1));
  return absl::InvalidArgumentError(id_and_reason.second.substr(0, kMaxReasonBytes));
}

}  // namespace footfall::gltf
