// Controls and channels, and what sets them, to and from the wire.
#pragma once

#include <limits>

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

absl::StatusOr<Control> FromProto(const v1::Control& control);
absl::StatusOr<Channel> FromProto(const v1::Channel& channel);
absl::StatusOr<ControlInput> FromProto(const v1::ControlInput& input);
absl::StatusOr<ChannelInput> FromProto(const v1::ChannelInput& input);
ControlResult FromProto(const v1::ControlResult& result);

// Reads `controls` and `channels`, which a rig and a listing both have.
absl::Status ReadControlLists(const auto& message, auto& lists) {
  constexpr size_t kAny = std::numeric_limits<size_t>::max();  // They come from a server.
  FOOTFALL_RETURN_IF_ERROR(
      ReadList("controls", message.controls(), kAny, FromProto, lists.controls));
  return ReadList("channels", message.channels(), kAny, FromProto, lists.channels);
}

}  // namespace footfall
