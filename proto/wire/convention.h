// Converts messages between a caller's axes and units and the core's, which are glTF's.
#pragma once

#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "google/protobuf/message.h"

namespace footfall {

// As the header `footfall-convention` spells them.
const char* NameOf(Convention convention);
absl::StatusOr<Convention> ConventionNamed(absl::string_view name);

// Each takes any generated message of the API, and does nothing in glTF's convention. What is
// absent stays absent, and what is malformed stays so, for its reader to refuse. A mirror reorders
// the heights of a heightfield, so convert ground whole, and not chunk by chunk.
void ToCore(Convention convention, google::protobuf::Message& message);
void FromCore(Convention convention, google::protobuf::Message& message);

// For a message that is not the caller's to change: gives it, or else a converted `copy`.
template <typename Message>
const Message& ToCore(Convention convention, const Message& message, Message& copy) {
  if (convention == Convention::kGltf) return message;
  ToCore(convention, copy = message);
  return copy;
}
template <typename Message>
const Message& FromCore(Convention convention, const Message& message, Message& copy) {
  if (convention == Convention::kGltf) return message;
  FromCore(convention, copy = message);
  return copy;
}

}  // namespace footfall
