#include "proto/wire/rig_spec.h"

#include <string>
#include <type_traits>
#include <vector>

#include "core/rig/spec/spec_reader.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Copies the members that it is shown into one message.
class SpecWriter {
 public:
  explicit SpecWriter(Message& out) : out_(out), access_(*out.GetReflection()) {}

  template <typename Value>
  void operator()(const char* name, const std::optional<Value>& value, auto... /*kind*/) {
    if (value) (*this)(name, *value);
  }

  template <typename Value>
  void operator()(const char* name, const Value& value, auto... /*kind*/) {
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

  template <typename Item>
  void operator()(const char* name, const std::vector<Item>& items, int /*most*/) {
    const FieldDescriptor* field = out_.GetDescriptor()->FindFieldByName(name);
    for (const Item& item : items) {
      if constexpr (std::is_same_v<Item, std::string>) {
        access_.AddString(&out_, field, item);
      } else if constexpr (std::is_same_v<Item, float>) {
        access_.AddFloat(&out_, field, item);
      } else if constexpr (std::is_enum_v<Item>) {
        access_.AddEnumValue(&out_, field, WireEnum<int>(item));
      } else {
        Write(item, *access_.AddMessage(&out_, field));
      }
    }
  }

  static void Write(const auto& spec, Message& out) {
    SpecWriter writer(out);
    ForEachField(spec, writer);
  }

 private:
  Message& out_;
  const Reflection& access_;
};

// A `Source` for `SpecReader`: a message, one of its fields, or one entry of such a field.
struct MessageSource {
  template <typename Value>
  absl::Status Get(const std::string& /*path*/, Value& value) const {
    if constexpr (std::is_same_v<Value, float>) {
      value = index ? access().GetRepeatedFloat(*message, field, *index)
                    : access().GetFloat(*message, field);
    } else if constexpr (std::is_same_v<Value, int>) {
      value = access().GetInt32(*message, field);
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = access().GetBool(*message, field);
    } else {
      value = index ? access().GetRepeatedString(*message, field, *index)
                    : access().GetString(*message, field);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<int> GetEnum(const std::string& /*path*/, WireNames /*names*/) const {
    return index ? access().GetRepeatedEnumValue(*message, field, *index)
                 : access().GetEnumValue(*message, field);
  }

  absl::Status Open(const std::string& /*path*/, const auto& /*part*/) {
    if (field == nullptr) return absl::OkStatus();
    message = index ? &access().GetRepeatedMessage(*message, field, *index)
                    : &access().GetMessage(*message, field);
    return absl::OkStatus();
  }

  std::vector<MessageSource> Members(const char* name) const {
    const FieldDescriptor* member = message->GetDescriptor()->FindFieldByName(name);
    if (member->has_presence() && !access().HasField(*message, member)) return {};
    return {{message, member}};
  }

  absl::StatusOr<int> Count(const std::string& /*path*/, bool /*of_enums*/) const {
    return access().FieldSize(*message, field);
  }

  MessageSource Item(int i) const { return {message, field, i}; }
  const Reflection& access() const { return *message->GetReflection(); }

  const Message* message;
  const FieldDescriptor* field = nullptr;
  std::optional<int> index;
};

}  // namespace

void ToProto(const RigSpec& spec, v1::RigSpec& out) {
  out.set_version(kRigSpecVersion);
  SpecWriter::Write(spec, out);
}

absl::StatusOr<RigSpec> FromProto(const v1::RigSpec& message) {
  FOOTFALL_RETURN_IF_ERROR(CheckVersion(message.version(), kRigSpecVersion));
  return SpecReader<MessageSource>::ReadSpec({&message}, UnknownEnums::kRefuse);
}

absl::StatusOr<RigSpec> ReadReturnedSpec(const v1::RigSpec& message) {
  return SpecReader<MessageSource>::ReadSpec({&message}, UnknownEnums::kSkip);
}

}  // namespace footfall
