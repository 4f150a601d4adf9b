#include "proto/wire/fields.h"

#include "absl/strings/escaping.h"

namespace footfall {

void Pack(std::span<const Vec3> vectors, google::protobuf::RepeatedField<float>& out) {
  out.Reserve(out.size() + static_cast<int>(3 * vectors.size()));
  for (const Vec3& vector : vectors) out.Add(vector.begin(), vector.end());
}

absl::StatusOr<std::vector<Vec3>> Unpack(absl::string_view field,
                                         const google::protobuf::RepeatedField<float>& packed) {
  if (packed.size() % 3 != 0) {
    return FieldError(field, absl::StrCat(packed.size(), " numbers, but each point takes three"));
  }
  std::vector<Vec3> vectors;
  vectors.reserve(packed.size() / 3);
  for (int i = 0; i < packed.size(); i += 3) {
    vectors.emplace_back(packed[i], packed[i + 1], packed[i + 2]);
  }
  return vectors;
}

std::string AsText(const std::string& name) {
  return google::protobuf::internal::IsStructurallyValidUTF8(name) ? name : absl::CHexEscape(name);
}

}  // namespace footfall
