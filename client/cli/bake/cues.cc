#include "client/cli/bake/cues.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/cli/text_file.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "google/protobuf/struct.pb.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/json.h"

namespace footfall {
namespace {

constexpr uint32_t kCueVersion = 1;
constexpr char kCueExample[] = R"({"time": 1.5, "channels": [{"name": "jaw", "value": 1}]})";

absl::Status ReadCue(absl::string_view line, ControlCue& cue) {
  FOOTFALL_RETURN_IF_ERROR(CheckLength("the line", line, kMaxCueLineBytes));
  FOOTFALL_ASSIGN_OR_RETURN(google::protobuf::Struct object,
                            ParseJsonObject(line, kCueVersion, kCueExample));
  auto& fields = *object.mutable_fields();
  if (!fields["time"].has_number_value()) {
    return FieldError("time", "expected a number of seconds, as in ", kCueExample);
  }
  cue.time_s = fields["time"].number_value();
  fields.erase("time");
  fields.erase("version");
  for (const auto& [name, value] : fields) {
    if (name != "channels" && name != "controls") {
      return FieldError(name, R"(no such field; a line has "time", "channels" and "controls")");
    }
  }
  v1::CreatureInput message;
  FOOTFALL_RETURN_IF_ERROR(ReadJsonObject(std::move(object), message));
  return ReadSettings(message, cue.input);
}

}  // namespace

absl::StatusOr<std::vector<ControlCue>> LoadCues(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxCueFileBytes));
  std::vector<ControlCue> cues;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    ControlCue& cue = cues.emplace_back();
    cue.source = absl::StrCat(path, ": line ", number);
    if (const absl::Status status = ReadCue(line, cue); !status.ok()) {
      return FieldError(cue.source, status.message());
    }
  }
  if (cues.empty()) return FieldError(path, "it is empty; a line is as in ", kCueExample);
  std::ranges::stable_sort(cues, {}, &ControlCue::time_s);
  return cues;
}

}  // namespace footfall
