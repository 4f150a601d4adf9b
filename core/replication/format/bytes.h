// Fields that take whole bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace footfall::replication {

inline void AppendVarint(uint64_t value, std::string& bytes) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
  bytes.push_back(static_cast<char>(value));
}

inline void AppendSized(std::string_view field, std::string& bytes) {
  AppendVarint(field.size(), bytes);
  bytes.append(field);
}

template <typename Number>
void AppendFixed(Number value, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// Gives zeros for what is missing or past its limit, and remembers that it did.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view Take(size_t count) {
    if (!Require(count <= rest_.size())) return {};
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Number>
  Number Fixed() {
    Number value = 0;
    const std::string_view bytes = Take(sizeof value);
    if (ok_) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  uint64_t Varint(uint64_t most = UINT64_MAX) {
    uint64_t value = 0;
    for (int shift = 0; Require(shift < 64); shift += 7) {
      const uint64_t byte = Fixed<uint8_t>();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return Require(value <= most) ? value : 0;
  }

  // A number of things that each take at least a byte.
  size_t Count() { return static_cast<size_t>(Varint(rest_.size())); }
  std::string_view Sized() { return Take(Count()); }

  bool Require(bool holds) { return ok_ = ok_ && holds; }
  bool ok() const { return ok_; }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace footfall::replication
