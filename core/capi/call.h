// What every call of the C library does: it reads the caller's memory with care, and lets no
// exception out.
#pragma once

#include <cstring>
#include <new>
#include <span>
#include <string>

#include "core/capi/footfall.h"
#include "core/check_numbers.h"

namespace footfall::capi {

// The core never gives these codes, so they stand for those that only the C library has.
inline constexpr absl::StatusCode kInvalidHandle = absl::StatusCode::kUnauthenticated;
inline constexpr absl::StatusCode kShortBuffer = absl::StatusCode::kCancelled;
inline constexpr absl::StatusCode kInputsRefused = absl::StatusCode::kAborted;

FootfallStatus ToC(absl::StatusCode code);

// Keeps the message for `footfall_last_error`.
FootfallStatus Fail(FootfallStatus status, absl::string_view message);

FootfallStatus Guard(auto call) noexcept {
#if defined(__cpp_exceptions)
  try {
#endif
    const absl::Status status = call();
    return status.ok() ? FOOTFALL_OK : Fail(ToC(status.code()), status.message());
#if defined(__cpp_exceptions)
  } catch (const std::bad_alloc&) {
    return Fail(FOOTFALL_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& exception) {
    return Fail(FOOTFALL_INTERNAL, exception.what());
  } catch (...) {
    return Fail(FOOTFALL_INTERNAL, "a callback threw an exception");
  }
#endif
}

inline absl::Status CheckGiven(absl::string_view field, const void* pointer) {
  return pointer != nullptr ? absl::OkStatus() : FieldError(field, "is null");
}

absl::Status CheckIndex(absl::string_view field, int32_t index, size_t count);
absl::Status CheckRoom(absl::string_view field, const void* buffer, int32_t capacity,
                       size_t needed);
absl::StatusOr<std::string> ReadText(absl::string_view field, const char* text, size_t most_bytes);
absl::StatusOr<std::string_view> ReadBytes(absl::string_view field, const void* bytes,
                                           size_t count);

// The C library's enums count from zero, as the core's do.
template <typename Enum>
absl::StatusOr<Enum> ReadEnum(absl::string_view field, int32_t value, Enum last) {
  FOOTFALL_RETURN_IF_ERROR(InRange(field, value, 0, static_cast<int32_t>(last)));
  return static_cast<Enum>(value);
}

template <typename Item>
absl::StatusOr<std::span<const Item>> ReadArray(absl::string_view field, const Item* items,
                                                int64_t count, int64_t most) {
  if (count < 0) return FieldError(field, "its count is ", count);
  if (count > most) return FieldError(field, count, " entries, but the limit is ", most);
  if (count > 0) FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, items));
  return std::span(items, static_cast<size_t>(count));
}

// ---- Structs that start with their size ----
// A field that is added must start at or past the old size, and so not in the old padding.

absl::Status SizeError(absl::string_view field, uint32_t size, size_t known);

template <typename Struct>
absl::Status CheckSize(absl::string_view field, uint32_t size) {
  const bool fits = size != 0 && size <= sizeof(Struct) && size % sizeof size == 0;
  return fits ? absl::OkStatus() : SizeError(field, size, sizeof(Struct));
}

inline uint32_t SizeAt(const void* given) {
  uint32_t size = 0;
  std::memcpy(&size, given, sizeof size);
  return size;
}

template <typename Struct>
absl::Status CheckStruct(absl::string_view field, const Struct* given) {
  FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, given));
  return CheckSize<Struct>(field, SizeAt(given));
}

// What an older caller's struct lacks stays as it is in `defaults`.
template <typename Struct>
absl::StatusOr<Struct> ReadStruct(absl::string_view field, const Struct* given, Struct defaults) {
  FOOTFALL_RETURN_IF_ERROR(CheckStruct(field, given));
  std::memcpy(&defaults, given, SizeAt(given));
  return defaults;
}

// The first item's size is the stride of all.
template <typename Struct>
absl::Status ReadEach(absl::string_view field, const Struct* items, int32_t count, int most,
                      const Struct& defaults, auto take) {
  FOOTFALL_RETURN_IF_ERROR(ReadArray(field, items, count, most).status());
  if (count == 0) return absl::OkStatus();
  FOOTFALL_RETURN_IF_ERROR(CheckStruct(field, items));
  const size_t stride = SizeAt(items);
  for (int32_t i = 0; i < count; ++i) {
    Struct item = defaults;
    std::memcpy(&item, reinterpret_cast<const char*>(items) + i * stride, stride);
    FOOTFALL_RETURN_IF_ERROR(InItem(field, i, take(item)));
  }
  return absl::OkStatus();
}

// As item `index` of a list whose items have that `size`.
template <typename Struct>
void WriteItem(Struct value, uint32_t size, size_t index, void* items) {
  value.size = size;
  std::memcpy(static_cast<char*>(items) + index * size, &value, size);
}

template <typename Struct>
absl::Status WriteStruct(absl::string_view field, const Struct& value, Struct* out) {
  FOOTFALL_RETURN_IF_ERROR(CheckStruct(field, out));
  WriteItem(value, SizeAt(out), 0, out);
  return absl::OkStatus();
}

}  // namespace footfall::capi
