// Protobuf's JSON form, as people edit it.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace google::protobuf {
class Message;
class Struct;
}  // namespace google::protobuf

namespace footfall {

// Indented, with field names as the protos spell them.
std::string ToJson(const google::protobuf::Message& message);

// Parses one line. It refuses a "version" past `newest_version`, whose unknown fields are not
// misspellings. An error shows `example` if the text is no JSON object.
absl::StatusOr<google::protobuf::Struct> ParseJsonObject(absl::string_view json,
                                                         uint32_t newest_version,
                                                         absl::string_view example);

// A vector, a point or a rotation may also be a list of its numbers. Errors name the field:
// channels[0].nmae: no such field; did you mean "name"?
absl::Status ReadJsonObject(google::protobuf::Struct object, google::protobuf::Message& message);

}  // namespace footfall
