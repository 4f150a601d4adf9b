// Fills a rig spec from JSON or from a message, and checks its sizes and enums.
#pragma once

#include <type_traits>

#include "absl/status/statusor.h"
#include "core/check_numbers.h"
#include "core/compiler.h"
#include "core/rig/spec/spec_fields.h"

namespace footfall {

// A skipped value is passed up as CANCELLED to the optional or list entry around it, which goes.
enum class UnknownEnums { kRefuse, kSkip };

// A `Source` is one value of the input. Its errors start with the `path` that it is given.
//   Get(path, value)         reads a float, an int, a bool or a string
//   GetEnum(path, names)     returns an enum's number on the wire, where 0 is unspecified
//   Open(path, part)         checks that it suits `part`, which is a struct or a vector
//   Members(name)            returns a `Source` for each time that it gives that field
//   Count(path, of_enums)    returns the length of a list, and Item(i) one of its entries
template <typename Source>
class SpecReader {
 public:
  static absl::StatusOr<RigSpec> ReadSpec(const Source& source, UnknownEnums unknown_enums) {
    RigSpec spec;
    FOOTFALL_RETURN_IF_ERROR(SpecReader(unknown_enums).Read(source, "", spec));
    return spec;
  }

 private:
  explicit SpecReader(UnknownEnums unknown_enums) : unknown_enums_(unknown_enums) {}

  template <typename Value>
  absl::Status Read(Source source, const std::string& path, Value& value, auto... /*kind*/) const {
    if constexpr (std::is_enum_v<Value>) {
      FOOTFALL_ASSIGN_OR_RETURN(const int number, source.GetEnum(path, EnumNames(value)));
      const int count = EnumNames(value).size();
      if (number >= count && unknown_enums_ == UnknownEnums::kSkip) return absl::CancelledError();
      value = static_cast<Value>(number - 1U);
      return CheckEnum(path, number, 1, count - 1);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return source.Get(path, value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      FOOTFALL_RETURN_IF_ERROR(source.Get(path, value));
      return CheckLength(path, value, kMaxJointNameBytes);
    } else {
      absl::Status status = source.Open(path, value);
      const auto read_field = [&](const char* name, auto& field, auto... more) {
        ReadField(source, path, name, status, field, more...);
      };
      ForEachField(value, read_field);
      return status;
    }
  }

  // A copy of this for each field would be a large part of the WebAssembly module.
  template <typename Value>
  FOOTFALL_NOINLINE void ReadField(const Source& source, const std::string& path, const char* name,
                                   absl::Status& status, Value& field, auto... more) const {
    if (!status.ok()) return;
    const std::string field_path = absl::StrCat(path, path.empty() ? "" : ".", name);
    const std::vector<Source> given = source.Members(name);
    if (given.empty() && std::is_enum_v<Value>) status = FieldError(field_path, "not set");
    for (const Source& member : given) status.Update(Read(member, field_path, field, more...));
  }

  template <typename Value>
  absl::Status Read(Source source, const std::string& path, std::optional<Value>& value,
                    auto... /*kind*/) const {
    if (value && std::is_arithmetic_v<Value>) return FieldError(path, "given in two spellings");
    if constexpr (std::is_enum_v<Value>) {
      if (source.GetEnum(path, EnumNames(Value{})).value_or(1) == 0) return absl::OkStatus();
    }
    if constexpr (std::is_same_v<Value, Vec3>) value = value.value_or(Vec3::Zero());
    absl::Status status = Read(source, path, value ? *value : value.emplace());
    if (!absl::IsCancelled(status)) return status;
    value.reset();
    return absl::OkStatus();
  }

  template <typename Item>
  absl::Status Read(Source source, const std::string& path, std::vector<Item>& items,
                    int most) const {
    FOOTFALL_ASSIGN_OR_RETURN(const int count, source.Count(path, std::is_enum_v<Item>));
    FOOTFALL_RETURN_IF_ERROR(CheckCount(path, items.size() + count, most));
    for (int i = 0; i < count; ++i) {
      Item item{};
      const absl::Status status = Read(source.Item(i), absl::StrCat(path, "[", i, "]"), item);
      if (absl::IsCancelled(status)) continue;
      FOOTFALL_RETURN_IF_ERROR(status);
      items.push_back(std::move(item));
    }
    return absl::OkStatus();
  }

  UnknownEnums unknown_enums_;
};

}  // namespace footfall
