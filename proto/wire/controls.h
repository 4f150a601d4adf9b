// Controls and channels, and what sets them, to and from the wire.
#pragma once

#include "absl/status/statusor.h"
#include "core/rig/controls.h"
#include "core/status_macros.h"
#include "core/world/outputs.h"
#include "footfall/v1/controls.pb.h"
#include "proto/wire/fields.h"

namespace footfall {

// A generated name is a joint's, with a prefix and a suffix.
inline constexpr int kMaxSettingNameBytes = kMaxJointNameBytes + 64;

void ToProto(const Control& control, v1::Control& out);
void ToProto(const Channel& channel, v1::Channel& out);
void ToProto(const ControlInput& input, v1::ControlInput& out);
void ToProto(const ChannelInput& input, v1::ChannelInput& out);
void ToProto(const ControlResult& result, v1::ControlResult& out);

Control FromProto(const v1::Control& control);
Channel FromProto(const v1::Channel& channel);
absl::StatusOr<ControlInput> FromProto(const v1::ControlInput& input);
absl::StatusOr<ChannelInput> FromProto(const v1::ChannelInput& input);
ControlResult FromProto(const v1::ControlResult& result);

// Reads `controls` and `channels`, which a rig and a listing both have.
void ReadControlLists(const auto& message, auto& lists) {
  for (const v1::Control& control : message.controls())
    lists.controls.push_back(FromProto(control));
  for (const v1::Channel& channel : message.channels())
    lists.channels.push_back(FromProto(channel));
}

}  // namespace footfall
