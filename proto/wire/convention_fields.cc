#include "proto/wire/convention_fields.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace footfall {
namespace {

using google::protobuf::FieldDescriptor;

// The fields whose type and name do not say what they measure, or say it wrongly.
constexpr std::pair<std::string_view, Measure> kListedFields[] = {
    {"CreatureInput.pose", Measure::kJoints},
    {"CreaturePose.joints", Measure::kJoints},
    {"CreaturePose.scales", Measure::kScale},
    {"Transform.scale", Measure::kScale},
    {"ClipTrack.rotations", Measure::kRotation},
    {"Impulse.angular_nms", Measure::kMoment},
    {"TriangleMesh.vertices_m", Measure::kPosition},
    {"TriangleMesh.indices", Measure::kByHand},
    {"Heightfield.heights_m", Measure::kByHand},

    // In the skeleton's units. They are converted as lengths, so a creature's scale is a ratio.
    {"Transform.translation", Measure::kPosition},
    {"Joint.skin_local", Measure::kPosition},
    {"ClipTrack.translations", Measure::kPosition},
    {"ClipSummary.speed", Measure::kLength},
    {"Control.rest_position", Measure::kPosition},
    {"Control.offset", Measure::kPosition},
    {"SoleOutline.heel", Measure::kPosition},
    {"SoleOutline.ball", Measure::kPosition},
    {"SoleOutline.toe", Measure::kPosition},
    {"SoleOutline.half_width", Measure::kLength},
    {"Hitbox.start", Measure::kPosition},
    {"Hitbox.end", Measure::kPosition},
    {"Hitbox.radius", Measure::kLength},
    {"HitboxSpec.start", Measure::kPosition},
    {"HitboxSpec.end", Measure::kPosition},
    {"HitboxSpec.radius", Measure::kLength},
    {"Rig.height", Measure::kLength},
    {"Rig.leg_length", Measure::kLength},

    {"RigSpec.up", Measure::kDirection},
    {"RigSpec.forward", Measure::kDirection},
    {"HingeSpec.axis", Measure::kAxis},
    {"ConstraintSpec.axis", Measure::kByHand},
    {"ConstraintSpec.source_axis", Measure::kAxis},

    // By the creature's left, up and forward, whichever axes those are.
    {"TurnKey.turn_deg", Measure::kInvariant},
    {"JointTurn.turn_deg", Measure::kInvariant},
    {"LeanPose.shift_legs", Measure::kInvariant},
    {"NoiseSpec.amplitude_deg", Measure::kInvariant},
    {"LayersSpec.wiggle_deg", Measure::kInvariant},
    {"ReachSpec.end_rotation_deg", Measure::kInvariant},

    // Ratios with names that a length might have.
    {"Style.height", Measure::kInvariant},
    {"Style.stride", Measure::kInvariant},
    {"Style.lift", Measure::kInvariant},
    {"GaitSpec.stride", Measure::kInvariant},
    {"GaitSpec.lift", Measure::kInvariant},
    {"SwingKey.travel", Measure::kInvariant},
    {"Shove.height", Measure::kInvariant},
};

bool EndsInWord(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::string_view last = name.substr(name.rfind('_') + 1);
  return std::ranges::find(words, last) != words.end();
}

bool HasLengthInUnit(std::string_view name) { return EndsInWord(name, {"m", "mps", "n", "ns"}); }

std::optional<Measure> MeasureOfNumber(const FieldDescriptor& field) {
  const std::string& name = field.name();
  if (EndsInWord(name, {"s", "hz", "kg", "deg", "legs"}) ||
      EndsInWord(name,
                 {"at", "bob", "bounce", "damping", "duration", "gain", "give", "lameness", "max",
                  "min", "rate", "scale", "share", "stiffness", "swing", "value", "weight"})) {
    return Measure::kInvariant;
  }
  if (field.is_repeated()) return std::nullopt;  // Its name does not say how it is packed.
  if (HasLengthInUnit(name)) return Measure::kLength;
  if (name == "yaw_rad") return Measure::kYaw;
  return std::nullopt;
}

std::optional<Measure> MeasureOfMessage(const FieldDescriptor& field) {
  const std::string& type = field.message_type()->name();
  if (type == "Quat") return Measure::kRotation;
  if (type == "Point") return Measure::kPosition;
  if (type != "Vec3") return Measure::kParts;
  if (HasLengthInUnit(field.name())) return Measure::kPosition;
  if (EndsInWord(field.name(), {"normal", "direction"})) return Measure::kDirection;
  return std::nullopt;
}

}  // namespace

std::optional<Measure> MeasureOf(const FieldDescriptor& field) {
  const std::string name = field.containing_type()->name() + "." + field.name();
  for (const auto& [listed, measure] : kListedFields) {
    if (listed == name) return measure;
  }
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return MeasureOfNumber(field);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return MeasureOfMessage(field);
    default:
      return Measure::kInvariant;
  }
}

}  // namespace footfall
