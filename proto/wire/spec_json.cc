#include "proto/wire/spec_json.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "google/protobuf/struct.pb.h"
#include "proto/wire/json.h"
#include "proto/wire/rig_spec.h"

namespace footfall {

std::string SpecToJson(const RigSpec& spec) {
  v1::RigSpec message;
  ToProto(spec, message);
  return ToJson(message);
}

absl::StatusOr<RigSpec> SpecFromJson(absl::string_view json) {
  if (json.size() > kMaxSpecJsonBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a rig spec may have at most ", kMaxSpecJsonBytes, " bytes"));
  }
  FOOTFALL_ASSIGN_OR_RETURN(google::protobuf::Struct object,
                            ParseJsonObject(json, kRigSpecVersion, R"({"head": "Head"})"));
  v1::RigSpec message;
  FOOTFALL_RETURN_IF_ERROR(ReadJsonObject(std::move(object), message));
  return FromProto(message);
}

}  // namespace footfall
