#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace footfall {

// As Protobuf judges it: with no overlong form, no surrogate, and nothing past U+10FFFF.
inline bool IsUtf8(std::string_view text) {
  constexpr uint32_t kLeastByLength[] = {0, 0, 0x80, 0x800, 0x10000};
  for (size_t next = 0; next < text.size();) {
    const auto lead = static_cast<uint8_t>(text[next++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length == 1 || length > 4) return false;
    uint32_t code = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) {
      if (next == text.size() || (text[next] & 0xC0) != 0x80) return false;
      code = code << 6 | (text[next++] & 0x3F);
    }
    if (code < kLeastByLength[length] || code > 0x10FFFF) return false;
    if (code >= 0xD800 && code <= 0xDFFF) return false;
  }
  return true;
}

}  // namespace footfall
