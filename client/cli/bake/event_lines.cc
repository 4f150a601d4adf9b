#include "client/cli/bake/event_lines.h"

#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"

namespace footfall {
namespace {

constexpr int kEventLinesVersion = 1;

constexpr std::array kEventTypeWords = {"lift",    "plant", "fall", "land",   "gaze",      "touch",
                                        "release", "push",  "bump", "marker", "action_end"};
static_assert(kEventTypeWords.size() == static_cast<size_t>(EventType::kActionEnd) + 1);
constexpr std::array kGazeReasonWords = {"idle", "stimulus", "creature", "motion", "forced"};
static_assert(kGazeReasonWords.size() == static_cast<size_t>(GazeReason::kForced) + 1);

std::string JsonString(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Vector>
std::string JsonTriple(const Vector& vector) {
  return absl::StrFormat("[%.6f, %.6f, %.6f]", vector.x(), vector.y(), vector.z());
}

// The joint that ends the event's limb, if it has one.
std::string LimbField(const Event& event, const Rig& rig) {
  if (event.leg >= 0 && event.leg < std::ssize(rig.soles)) {
    return R"(, "foot": )" + JsonString(rig.skeleton.joints[rig.soles[event.leg].foot_joint].name);
  }
  if (event.arm >= 0 && event.arm < std::ssize(rig.spec.arms)) {
    return R"(, "hand": )" + JsonString(rig.spec.arms[event.arm].joints.back());
  }
  return "";
}

std::string ActionFields(const Event& event, const ClipsByName& clips) {
  std::string fields = absl::StrFormat(R"(, "slot": %d)", event.slot);
  for (const auto& [name, clip] : clips) {
    if (clip->id != event.target) continue;
    fields += R"(, "clip": )" + JsonString(name);
    if (event.marker < 0 || event.marker >= std::ssize(clip->markers)) continue;
    fields += R"(, "marker": )" + JsonString(clip->markers[event.marker].name);
  }
  return fields;
}

std::string DetailFields(const Event& event, const ClipsByName& clips) {
  if (event.slot >= 0) return ActionFields(event, clips);
  if (event.type == EventType::kGaze) {
    return absl::StrFormat(R"(, "reason": "%s")", kGazeReasonWords[static_cast<int>(event.reason)]);
  }
  const std::string normal = R"(, "normal": )" + JsonTriple(event.normal);
  if (event.type == EventType::kPush || event.type == EventType::kBump) {
    return normal + R"(, "impulse": )" + JsonTriple(event.impulse_ns);
  }
  if (event.arm >= 0) return absl::StrFormat(R"(%s, "surface": %d)", normal, event.surface);

  std::string fields = absl::StrFormat(R"(%s, "yaw": %.2f, "surface": %d)", normal,
                                       Degrees(event.yaw_rad), event.surface);
  if (event.type == EventType::kLift) {
    absl::StrAppendFormat(&fields, R"(, "lands_in": %.6f)", event.lands_in_s);
  } else if (event.type != EventType::kFall) {
    absl::StrAppendFormat(&fields, R"(, "impact_speed": %.3f)", event.impact_speed_mps);
  }
  return fields + R"(, "guessed": )" + (event.guessed ? "true" : "false");
}

}  // namespace

std::string EventLines(std::span<const Event> events, const Rig& rig, const ClipsByName& clips) {
  std::string lines;
  for (const Event& event : events) {
    absl::StrAppendFormat(
        &lines, R"({"time": %.6f, "type": "%s"%s, "position": %s%s, "version": %d})", event.time_s,
        kEventTypeWords[static_cast<int>(event.type)], LimbField(event, rig),
        JsonTriple(event.position_m), DetailFields(event, clips), kEventLinesVersion);
    lines += '\n';
  }
  return lines;
}

}  // namespace footfall
