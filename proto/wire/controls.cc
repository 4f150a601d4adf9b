#include "proto/wire/controls.h"

namespace footfall {

static_assert(WireEnum<v1::ControlKind>(ControlKind::kReach) == v1::ControlKind_MAX);
static_assert(WireEnum<v1::BodySide>(BodySide::kRight) == v1::BodySide_MAX);
static_assert(WireEnum<v1::ChannelType>(ChannelType::kNumber) == v1::ChannelType_MAX);
static_assert(WireEnum<v1::Space>(Space::kWorld) == v1::Space_MAX);

void ToProto(const Control& control, v1::Control& out) {
  out.set_name(control.name);
  out.set_kind(WireEnum<v1::ControlKind>(control.kind));
  out.set_side(WireEnum<v1::BodySide>(control.side));
  out.set_colour(control.colour);
  out.set_generated(control.generated);
  out.set_moves(control.moves);
  out.set_turns(control.turns);
  if (control.joint != kNoJoint) out.set_joint(control.joint);
  if (control.parent != kNoControl) out.set_parent(control.parent);
  ToProto(control.rest_position, *out.mutable_rest_position());
  ToProto(control.offset, *out.mutable_offset());
}

Control FromProto(const v1::Control& control) {
  return Control{.name = control.name(),
                 .kind = CoreEnumOr(ControlKind::kNull, control.kind(), v1::ControlKind_MAX),
                 .side = CoreEnumOr(BodySide::kCentre, control.side(), v1::BodySide_MAX),
                 .colour = control.colour(),
                 .generated = control.generated(),
                 .moves = control.moves(),
                 .turns = control.turns(),
                 .joint = control.has_joint() ? control.joint() : kNoJoint,
                 .parent = control.has_parent() ? control.parent() : kNoControl,
                 .rest_position = FromProto(control.rest_position()),
                 .offset = FromProto(control.offset())};
}

void ToProto(const Channel& channel, v1::Channel& out) {
  out.set_name(channel.name);
  out.set_type(WireEnum<v1::ChannelType>(channel.type));
  out.set_min(channel.min);
  out.set_max(channel.max);
  if (channel.default_value) out.set_default_value(*channel.default_value);
  out.set_generated(channel.generated);
  if (channel.control != kNoControl) out.set_control(channel.control);
}

Channel FromProto(const v1::Channel& channel) {
  return Channel{.name = channel.name(),
                 .type = CoreEnumOr(ChannelType::kNumber, channel.type(), v1::ChannelType_MAX),
                 .min = channel.min(),
                 .max = channel.max(),
                 .default_value = OptionalIf(channel.has_default_value(), channel.default_value()),
                 .generated = channel.generated(),
                 .control = channel.has_control() ? channel.control() : kNoControl};
}

void ToProto(const ControlInput& input, v1::ControlInput& out) {
  out.set_name(AsText(input.name));
  out.set_space(WireEnum<v1::Space>(input.space));
  if (input.position_m) ToProto(*input.position_m, *out.mutable_position_m());
  if (input.rotation) ToProto(*input.rotation, *out.mutable_rotation());
  out.set_weight(input.weight);
  if (input.ease_s) out.set_ease_s(*input.ease_s);
}

absl::StatusOr<ControlInput> FromProto(const v1::ControlInput& input) {
  FOOTFALL_RETURN_IF_ERROR(CheckLength("name", input.name(), kMaxSettingNameBytes));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("space", input.space(), 0, v1::Space_MAX));
  return ControlInput{
      .name = input.name(),
      .space = input.space() == v1::SPACE_WORLD ? Space::kWorld : Space::kModel,
      .position_m = OptionalIf(input.has_position_m(), FromProto(input.position_m())),
      .rotation = OptionalIf(input.has_rotation(), FromProto(input.rotation())),
      .weight = input.has_weight() ? input.weight() : 1,
      .ease_s = OptionalIf(input.has_ease_s(), input.ease_s())};
}

void ToProto(const ChannelInput& input, v1::ChannelInput& out) {
  out.set_name(AsText(input.name));
  if (input.value) out.set_value(*input.value);
}

absl::StatusOr<ChannelInput> FromProto(const v1::ChannelInput& input) {
  FOOTFALL_RETURN_IF_ERROR(CheckLength("name", input.name(), kMaxSettingNameBytes));
  return ChannelInput{input.name(), OptionalIf(input.has_value(), input.value())};
}

void ToProto(const ControlResult& result, v1::ControlResult& out) {
  out.set_creature(result.creature);
  out.set_control(result.control);
  out.set_missed_by_m(result.missed_by_m);
}

ControlResult FromProto(const v1::ControlResult& result) {
  return {result.creature(), result.control(), result.missed_by_m()};
}

}  // namespace footfall
