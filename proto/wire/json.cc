#include "proto/wire/json.h"

#include <string_view>
#include <utility>
#include <vector>

#include "core/skeleton/misspelt.h"
#include "core/status_macros.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

namespace pb = google::protobuf;

absl::Status ParseJson(absl::string_view json, pb::Message& message) {
  const pb::util::Status status =
      pb::util::JsonStringToMessage({json.data(), json.size()}, &message);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(status.message().ToString());
}

// The parser's complaint ends with the text around the fault, and a line with a caret under it.
std::string WithColumn(absl::string_view complaint, absl::string_view json) {
  const size_t quote = complaint.find('\n') + 1;
  const size_t caret = complaint.rfind('\n') + 1;
  if (quote == caret) return std::string(complaint);
  const size_t fault =
      json.rfind(complaint.substr(quote, caret - 1 - quote)) + complaint.substr(caret).find('^');
  return absl::StrCat("at column ", fault + 1, ": ", complaint.substr(0, quote - 1));
}

absl::Status CheckEnumName(const std::string& name, const pb::EnumDescriptor& type,
                           absl::string_view path) {
  if (type.FindValueByName(name) != nullptr) return absl::OkStatus();
  std::vector<std::string_view> known;
  for (int i = 1; i < type.value_count(); ++i) known.emplace_back(type.value(i)->name());
  return Misspelt(path, absl::StrCat("no value \"", name, "\""), name, known);
}

absl::Status ConformObject(pb::Struct& object, const pb::Descriptor& type,
                           absl::string_view prefix);

bool HasAxes(const pb::Descriptor* type) {
  return type == v1::Vec3::descriptor() || type == v1::Point::descriptor() ||
         type == v1::Quat::descriptor();
}

// People write a direction as [x, y, z], and the protos have it as an object.
void NameAxes(pb::Value& value, const pb::Descriptor* type) {
  if (!HasAxes(type) || value.list_value().values_size() != type->field_count()) return;
  const pb::ListValue parts = value.list_value();
  auto& axes = *value.mutable_struct_value()->mutable_fields();
  for (int i = 0; i < type->field_count(); ++i) axes[type->field(i)->name()] = parts.values(i);
}

// The parser's own complaints about these say neither where they are nor what was wanted.
absl::Status ConformItem(pb::Value& value, const pb::FieldDescriptor& field,
                         const std::string& path) {
  NameAxes(value, field.message_type());
  if (field.message_type() != nullptr) {
    if (value.has_struct_value()) {
      return ConformObject(*value.mutable_struct_value(), *field.message_type(), path + ".");
    }
    return FieldError(path, absl::StrCat("expected an object, as in {\"",
                                         field.message_type()->field(0)->name(), "\": ...}"));
  }
  if (field.enum_type() != nullptr && value.has_string_value()) {
    return CheckEnumName(value.string_value(), *field.enum_type(), path);
  }
  if (field.type() == pb::FieldDescriptor::TYPE_STRING && !value.has_string_value()) {
    return FieldError(path, "expected a name in quotes");
  }
  return absl::OkStatus();
}

absl::Status ConformField(pb::Value& value, const pb::FieldDescriptor& field,
                          const std::string& path) {
  if (value.has_null_value()) {  // Exporters write a NaN so, and an absent axis would be zero.
    return HasAxes(field.containing_type()) ? FieldError(path, "expected a number")
                                            : absl::OkStatus();
  }
  if (!field.is_repeated()) return ConformItem(value, field, path);
  if (!value.has_list_value()) return FieldError(path, "expected a list in square brackets");
  int index = 0;
  for (pb::Value& item : *value.mutable_list_value()->mutable_values()) {
    FOOTFALL_RETURN_IF_ERROR(ConformItem(item, field, absl::StrCat(path, "[", index++, "]")));
  }
  return absl::OkStatus();
}

absl::Status ConformObject(pb::Struct& object, const pb::Descriptor& type,
                           absl::string_view prefix) {
  for (auto& [name, value] : *object.mutable_fields()) {
    const std::string path = absl::StrCat(prefix, name);
    const pb::FieldDescriptor* field = type.FindFieldByName(name);
    if (field == nullptr) field = type.FindFieldByCamelcaseName(name);
    if (field == nullptr) {
      std::vector<std::string_view> known(type.field_count());
      for (int i = 0; i < type.field_count(); ++i) known[i] = type.field(i)->name();
      return Misspelt(path, "no such field", name, known);
    }
    FOOTFALL_RETURN_IF_ERROR(ConformField(value, *field, path));
  }
  return absl::OkStatus();
}

}  // namespace

std::string ToJson(const pb::Message& message) {
  pb::util::JsonPrintOptions options;
  options.add_whitespace = true;
  options.preserve_proto_field_names = true;
  std::string json;
  // It fails only on an Any or a number that JSON cannot hold, and neither gets here.
  pb::util::MessageToJsonString(message, &json, options);
  return json;
}

absl::StatusOr<pb::Struct> ParseJsonObject(absl::string_view json, uint32_t newest_version,
                                           absl::string_view example) {
  pb::Value document;
  if (const absl::Status parsed = ParseJson(json, document); !parsed.ok()) {
    return FieldError("not JSON in UTF-8", WithColumn(parsed.message(), json), " An example is ",
                      example);
  }
  if (!document.has_struct_value()) {
    return absl::InvalidArgumentError(absl::StrCat("expected a JSON object, as in ", example));
  }
  const auto& fields = document.struct_value().fields();
  if (const auto version = fields.find("version"); version != fields.end()) {
    FOOTFALL_RETURN_IF_ERROR(CheckVersion(version->second.number_value(), newest_version));
  }
  return std::move(*document.mutable_struct_value());
}

absl::Status ReadJsonObject(pb::Struct object, pb::Message& message) {
  FOOTFALL_RETURN_IF_ERROR(ConformObject(object, *message.GetDescriptor(), ""));
  return ParseJson(ToJson(object), message);
}

}  // namespace footfall
