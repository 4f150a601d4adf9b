#include "core/capi/call.h"

#include <algorithm>
#include <array>

#include "core/world/world.h"

namespace footfall::capi {
namespace {

// Not a string, which could not be written when memory has run out.
thread_local std::array<char, 2048> last_error;

}  // namespace

FootfallStatus ToC(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kInvalidArgument:
      return FOOTFALL_INVALID_ARGUMENT;
    case kInvalidHandle:
      return FOOTFALL_INVALID_HANDLE;
    case kShortBuffer:
      return FOOTFALL_SHORT_BUFFER;
    case absl::StatusCode::kNotFound:
      return FOOTFALL_NOT_FOUND;
    case absl::StatusCode::kAlreadyExists:
      return FOOTFALL_ALREADY_EXISTS;
    case absl::StatusCode::kOutOfRange:
      return FOOTFALL_OUT_OF_RANGE;
    case absl::StatusCode::kFailedPrecondition:
      return FOOTFALL_WRONG_STATE;
    case absl::StatusCode::kDataLoss:
      return FOOTFALL_DAMAGED;
    case absl::StatusCode::kResourceExhausted:
      return FOOTFALL_LIMIT;
    case kInputsRefused:
      return FOOTFALL_INPUTS_REFUSED;
    default:
      return FOOTFALL_INTERNAL;
  }
}

FootfallStatus Fail(FootfallStatus status, absl::string_view message) {
  size_t length = std::min(message.size(), last_error.size() - 1);
  const auto is_inside_a_character = [&](size_t i) { return (message[i] & 0xc0) == 0x80; };
  while (length > 0 && length < message.size() && is_inside_a_character(length)) --length;
  *std::copy_n(message.data(), length, last_error.data()) = '\0';
  return status;
}

absl::Status CheckIndex(absl::string_view field, int32_t index, size_t count) {
  if (index >= 0 && static_cast<size_t>(index) < count) return absl::OkStatus();
  return FieldError(field, index, ", but there are ", count);
}

absl::Status CheckRoom(absl::string_view field, const void* buffer, int32_t capacity,
                       size_t needed) {
  if (capacity < 0 || static_cast<size_t>(capacity) < needed) {
    return {kShortBuffer, absl::StrCat(field, ": room for ", capacity, ", but there are ", needed)};
  }
  return needed == 0 ? absl::OkStatus() : CheckGiven(field, buffer);
}

absl::StatusOr<std::string> ReadText(absl::string_view field, const char* text, size_t most_bytes) {
  FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, text));
  for (size_t length = 0; length <= most_bytes; ++length) {
    if (text[length] == '\0') return std::string(text, length);
  }
  return FieldError(field, "longer than the limit of ", most_bytes, " bytes");
}

absl::StatusOr<std::string_view> ReadBytes(absl::string_view field, const void* bytes,
                                           size_t count) {
  if (count > 0) FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, bytes));
  return std::string_view(static_cast<const char*>(bytes), count);
}

absl::Status SizeError(absl::string_view field, uint32_t size, size_t known) {
  return FieldError(field, "its size is ", size, ", and this library's is ", known,
                    "; start it from its footfall_default_ function, in a footfall.h that is no "
                    "newer than the library");
}

}  // namespace footfall::capi

const char* footfall_last_error() { return footfall::capi::last_error.data(); }
const char* footfall_version() { return FOOTFALL_VERSION; }
uint32_t footfall_simulation_version() { return footfall::kSimulationVersion; }
