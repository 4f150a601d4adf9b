// The wrapping of each of the core's stored formats: 8 bytes that name it, its version, its
// contents, and a checksum of all those. Numbers are little-endian.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/math/digest.h"

namespace footfall {

static_assert(std::endian::native == std::endian::little);

struct Envelope {
  // Append the contents to this, and then `Seal` it.
  std::string Begin() const {
    return std::string(magic).append(reinterpret_cast<const char*>(&format), sizeof format);
  }

  static void Seal(std::string& bytes) {
    const uint64_t checksum = Digest(bytes);
    bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
  }

  static uint64_t ChecksumOf(std::string_view sealed) {
    uint64_t checksum = 0;
    std::memcpy(&checksum, sealed.data() + sealed.size() - sizeof checksum, sizeof checksum);
    return checksum;
  }

  // Gives the contents.
  absl::StatusOr<std::string_view> Open(std::string_view bytes) const {
    if (!bytes.starts_with(magic)) {
      return absl::InvalidArgumentError(absl::StrCat("not a Footfall ", name));
    }
    if (bytes.size() < magic.size() + sizeof format + sizeof(uint64_t)) {
      return Damaged("it is cut short");
    }
    const uint64_t checksum = ChecksumOf(bytes);
    bytes.remove_suffix(sizeof checksum);
    if (Digest(bytes) != checksum) return Damaged("its checksum does not match");

    uint32_t found = 0;
    std::memcpy(&found, bytes.data() + magic.size(), sizeof found);
    if (found == format) return bytes.substr(magic.size() + sizeof found);
    return absl::FailedPreconditionError(
        absl::StrCat("the ", name, " has format ", found, ", and this release reads ", format));
  }

  absl::Status Damaged(absl::string_view how) const {
    return absl::DataLossError(absl::StrCat("the ", name, " is damaged: ", how));
  }

  std::string_view magic;
  const char* name;
  uint32_t format;
};

}  // namespace footfall
