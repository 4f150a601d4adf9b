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

// Refuses an object whose "version" is past `newest_version`: it may have fields that this version
// lacks, and they are not misspellings. An error shows `example` if the text is no JSON object.
absl::StatusOr<google::protobuf::Struct> ParseJsonObject(absl::string_view json,
                                                         uint32_t newest_version,
                                                         absl::string_view example);

// A vector, a point or a rotation may also be a list of its numbers. Errors name the field:
// legs[0].joint: no such field; did you mean "joints"?
absl::Status ReadJsonObject(google::protobuf::Struct object, google::protobuf::Message& message);

}  // namespace footfall
