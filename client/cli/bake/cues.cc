#include "client/cli/bake/cues.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/field_errors.h"
#include "core/layers/clip.h"
#include "core/status_macros.h"
#include "google/protobuf/struct.pb.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/json.h"
#include "server/text_file.h"

namespace footfall {
namespace {

constexpr uint32_t kCueVersion = 1;
constexpr char kCueExample[] = R"({"time": 1.5, "channels": [{"name": "jaw", "value": 1}]})";

constexpr std::array kCueFields = {"channels", "controls", "base",  "pose",    "actions",
                                   "steps",    "impulse",  "blows", "style",   "airborne",
                                   "posture",  "clings",   "leap",  "mouth_at"};

// A line names its clips, and the protos number them. Each name gives way to its place in `names`,
// counted from 1.
void NumberClips(google::protobuf::Struct& object, std::vector<std::string>& names) {
  for (auto& [field, value] : *object.mutable_fields()) {
    if (field == "clip" && value.has_string_value()) {
      names.push_back(value.string_value());
      value.set_string_value(absl::StrCat(names.size()));
    } else if (value.has_struct_value()) {
      NumberClips(*value.mutable_struct_value(), names);
    } else if (value.has_list_value()) {
      for (google::protobuf::Value& item : *value.mutable_list_value()->mutable_values()) {
        if (item.has_struct_value()) NumberClips(*item.mutable_struct_value(), names);
      }
    }
  }
}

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
    const auto* camel = v1::CreatureInput::descriptor()->FindFieldByCamelcaseName(name);
    if (std::ranges::count(kCueFields, camel != nullptr ? camel->name() : name) > 0) continue;
    return FieldError(name, R"(no such field; a line has "time", and any of ")",
                      absl::StrJoin(kCueFields, R"(", ")"), "\"");
  }
  std::vector<std::string> names;
  NumberClips(object, names);
  v1::CreatureInput message;
  FOOTFALL_RETURN_IF_ERROR(ReadJsonObject(std::move(object), message));
  if (message.has_leap() && !message.leap().has_landing_m()) {
    return FieldError("leap.landing_m", "say where it lands, as in [0, 0, 2]");
  }
  const auto find_clip = [&](uint64_t number) -> absl::StatusOr<std::shared_ptr<const Clip>> {
    if (number == 0 || number > names.size()) {
      return absl::InvalidArgumentError("expected the name of one of the model's clips");
    }
    return std::make_shared<const Clip>(Clip{.name = names[number - 1]});
  };
  FOOTFALL_ASSIGN_OR_RETURN(cue.input, FromProto(message, find_clip));
  return absl::OkStatus();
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

void ForEachClip(std::vector<ControlCue>& cues,
                 absl::FunctionRef<void(std::shared_ptr<const Clip>& clip)> visit) {
  for (ControlCue& cue : cues) {
    for (Action& action : cue.input.actions) {
      if (action.clip) visit(action.clip);
    }
    if (!cue.input.base) continue;
    for (BaseClip& entry : cue.input.base->clips) visit(entry.clip);
  }
}

}  // namespace footfall
