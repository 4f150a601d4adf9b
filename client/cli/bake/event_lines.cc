#include "client/cli/bake/event_lines.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/wrappers.pb.h"
#include "proto/wire/spec_json.h"

namespace footfall {
namespace {

constexpr int kEventLinesVersion = 1;

std::string JsonString(const std::string& text) {
  google::protobuf::StringValue message;
  message.set_value(text);
  return std::string(absl::StripAsciiWhitespace(ToJson(message)));
}

const char* EventTypeName(EventType type) {
  switch (type) {
    case EventType::kLift:
      return "lift";
    case EventType::kPlant:
      return "plant";
    case EventType::kFall:
      return "fall";
    case EventType::kLand:
      return "land";
  }
  return "";
}

template <typename Vector>
std::string JsonTriple(const Vector& vector) {
  return absl::StrFormat("[%.6f, %.6f, %.6f]", vector.x(), vector.y(), vector.z());
}

}  // namespace

std::string EventLines(std::span<const Event> events, const Rig& rig) {
  std::vector<std::string> feet;
  feet.reserve(rig.soles.size());
  for (const SoleOutline& sole : rig.soles) {
    feet.push_back(JsonString(rig.skeleton.joints[sole.foot_joint].name));
  }
  std::string lines;
  for (const Event& event : events) {
    absl::StrAppendFormat(&lines, R"({"time": %.6f, "type": "%s")", event.time_s,
                          EventTypeName(event.type));
    if (event.leg >= 0 && event.leg < std::ssize(feet)) lines += R"(, "foot": )" + feet[event.leg];
    absl::StrAppendFormat(&lines, R"(, "position": %s, "normal": %s, "yaw": %.2f, "surface": %d)",
                          JsonTriple(event.position_m), JsonTriple(event.normal),
                          Degrees(event.yaw_rad), event.surface);
    if (event.type == EventType::kLift) {
      absl::StrAppendFormat(&lines, R"(, "lands_in": %.6f)", event.lands_in_s);
    } else if (event.type != EventType::kFall) {
      absl::StrAppendFormat(&lines, R"(, "impact_speed": %.3f)", event.impact_speed_mps);
    }
    absl::StrAppendFormat(&lines, ", \"guessed\": %s, \"version\": %d}\n",
                          event.guessed ? "true" : "false", kEventLinesVersion);
  }
  return lines;
}

}  // namespace footfall
