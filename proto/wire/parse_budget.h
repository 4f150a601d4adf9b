// Finds from a message's bytes how much memory it would take, before any of it is built. Two bytes
// on the wire can stand for an empty item of several hundred.
#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/zero_copy_stream.h"

namespace footfall {

inline constexpr size_t kParsedBytesPerWireByte = 6;

// Beside those. It holds the longest lists that a tick may have, even of items that say little.
inline constexpr size_t kSpareParsedBytes = size_t{64} << 20;

// For one message, or for several that are kept together.
class ParseBudget {
 public:
  // Whether no message of that type and size could exceed a budget of its own.
  static bool SurelyHolds(const google::protobuf::Descriptor& type, size_t size);

  // INVALID_ARGUMENT, naming the field, if the message exceeds the budget or cannot be read.
  absl::Status Charge(const google::protobuf::Descriptor& type,
                      google::protobuf::io::ZeroCopyInputStream& bytes, size_t size);

 private:
  size_t left_ = kSpareParsedBytes;
};

absl::Status UnreadableMessage(const google::protobuf::Descriptor& type);

}  // namespace footfall
