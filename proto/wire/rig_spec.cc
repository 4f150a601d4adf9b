#include "proto/wire/rig_spec.h"

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/rig/spec/spec_fields.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

static_assert(WireEnum<v1::FootKind>(FootKind::kPoint) == v1::FootKind_MAX);
static_assert(WireEnum<v1::BodyPart>(BodyPart::kTails) == v1::BodyPart_MAX);
static_assert(WireEnum<v1::ConstraintKind>(ConstraintKind::kOverflow) == v1::ConstraintKind_MAX);
static_assert(WireEnum<v1::SteppingMode>(SteppingMode::kReactive) == v1::SteppingMode_MAX);
static_assert(WireEnum<v1::LooseFeet>(LooseFeet::kTuck) == v1::LooseFeet_MAX);

// Copies the members that it is shown into one message.
class SpecWriter {
 public:
  explicit SpecWriter(Message& out) : out_(out), access_(*out.GetReflection()) {}

  template <typename Value>
  void operator()(const char* name, const std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

  template <typename Value>
  void operator()(const char* name, const Value& value) {
    const FieldDescriptor* field = out_.GetDescriptor()->FindFieldByName(name);
    if constexpr (std::is_same_v<Value, float>) {
      access_.SetFloat(&out_, field, value);
    } else if constexpr (std::is_same_v<Value, int>) {
      access_.SetInt32(&out_, field, value);
    } else if constexpr (std::is_same_v<Value, bool>) {
      access_.SetBool(&out_, field, value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      access_.SetString(&out_, field, value);
    } else if constexpr (std::is_enum_v<Value>) {
      access_.SetEnumValue(&out_, field, WireEnum<int>(value));
    } else {
      Write(value, *access_.MutableMessage(&out_, field));
    }
  }

  void operator()(const char* name, const auto& value, SpatialKind) { (*this)(name, value); }

  template <typename Item>
  void operator()(const char* name, const std::vector<Item>& items, int /*most*/) {
    const FieldDescriptor* field = out_.GetDescriptor()->FindFieldByName(name);
    for (const Item& item : items) {
      if constexpr (std::is_same_v<Item, std::string>) {
        access_.AddString(&out_, field, item);
      } else if constexpr (std::is_enum_v<Item>) {
        access_.AddEnumValue(&out_, field, WireEnum<int>(item));
      } else {
        Write(item, *access_.AddMessage(&out_, field));
      }
    }
  }

  static void Write(const Vec3& vector, Message& out) {
    ToProto(vector, static_cast<v1::Vec3&>(out));
  }

  static void Write(const auto& spec, Message& out) {
    SpecWriter writer(out);
    ForEachField(spec, writer);
  }

 private:
  Message& out_;
  const Reflection& access_;
};

enum class UnknownEnums { kRefuse, kSkip };

// Fills the members that it is shown from one message, and keeps the first fault.
class SpecReader {
 public:
  SpecReader(const Message& in, UnknownEnums unknown_enums)
      : in_(in), access_(*in.GetReflection()), unknown_enums_(unknown_enums) {}

  absl::Status Read(Vec3& vector) {
    vector = FromProto(static_cast<const v1::Vec3&>(in_));
    return absl::OkStatus();
  }

  absl::Status Read(auto& spec) {
    ForEachField(spec, *this);
    return status_;
  }

  template <typename Value>
  void operator()(const char* name, std::optional<Value>& value) {
    if (!access_.HasField(in_, Find(name))) return;
    const int skips_before = skips_;
    (*this)(name, value.emplace());
    if (std::exchange(skips_, skips_before) != skips_before) value.reset();
  }

  template <typename Value>
  void operator()(const char* name, Value& value) {
    const FieldDescriptor* field = Find(name);
    if constexpr (std::is_same_v<Value, float>) {
      value = access_.GetFloat(in_, field);
    } else if constexpr (std::is_same_v<Value, int>) {
      value = access_.GetInt32(in_, field);
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = access_.GetBool(in_, field);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      TakeName(name, access_.GetStringReference(in_, field, &scratch_), value);
    } else if constexpr (std::is_enum_v<Value>) {
      TakeEnum(name, *field, access_.GetEnumValue(in_, field), value);
    } else {
      TakePart(name, access_.GetMessage(in_, field), value);
    }
  }

  void operator()(const char* name, auto& value, SpatialKind) { (*this)(name, value); }

  template <typename Item>
  void operator()(const char* name, std::vector<Item>& items, int most) {
    const FieldDescriptor* field = Find(name);
    const int count = access_.FieldSize(in_, field);
    status_.Update(CheckCount(name, count, most));
    for (int i = 0; i < count && status_.ok(); ++i) {
      const std::string path = absl::StrCat(name, "[", i, "]");
      const int skips_before = skips_;
      Item& item = items.emplace_back();
      if constexpr (std::is_same_v<Item, std::string>) {
        TakeName(path, access_.GetRepeatedStringReference(in_, field, i, &scratch_), item);
      } else if constexpr (std::is_enum_v<Item>) {
        TakeEnum(path, *field, access_.GetRepeatedEnumValue(in_, field, i), item);
      } else {
        TakePart(path, access_.GetRepeatedMessage(in_, field, i), item);
      }
      if (std::exchange(skips_, skips_before) != skips_before) items.pop_back();
    }
  }

 private:
  const FieldDescriptor* Find(const char* name) const {
    return in_.GetDescriptor()->FindFieldByName(name);
  }

  void TakeName(absl::string_view path, const std::string& given, std::string& name) {
    status_.Update(CheckLength(path, given, kMaxJointNameBytes));
    if (status_.ok()) name = given;
  }

  template <typename Enum>
  void TakeEnum(absl::string_view path, const FieldDescriptor& field, int given, Enum& value) {
    const int last = field.enum_type()->value_count() - 1;
    if (given > last && unknown_enums_ == UnknownEnums::kSkip) {
      ++skips_;
      return;
    }
    status_.Update(CheckEnum(path, given, 1, last));
    if (status_.ok()) value = CoreEnum<Enum>(given);
  }

  void TakePart(absl::string_view path, const Message& given, auto& part) {
    SpecReader reader(given, unknown_enums_);
    status_.Update(WithPrefix(absl::StrCat(path, "."), reader.Read(part)));
    skips_ += reader.skips_;
  }

  const Message& in_;
  const Reflection& access_;
  const UnknownEnums unknown_enums_;
  std::string scratch_;
  absl::Status status_;
  int skips_ = 0;  // Unknown values for which the optional or list entry around them has to go.
};

}  // namespace

void ToProto(const RigSpec& spec, v1::RigSpec& out) {
  out.set_version(kRigSpecVersion);
  SpecWriter::Write(spec, out);
}

absl::StatusOr<RigSpec> FromProto(const v1::RigSpec& message) {
  FOOTFALL_RETURN_IF_ERROR(CheckVersion(message.version(), kRigSpecVersion));
  RigSpec spec;
  FOOTFALL_RETURN_IF_ERROR(SpecReader(message, UnknownEnums::kRefuse).Read(spec));
  return spec;
}

absl::StatusOr<RigSpec> ReadReturnedSpec(const v1::RigSpec& message) {
  RigSpec spec;
  FOOTFALL_RETURN_IF_ERROR(SpecReader(message, UnknownEnums::kSkip).Read(spec));
  return spec;
}

}  // namespace footfall
