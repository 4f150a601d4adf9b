// Strings of bits, with the most significant first, and the code for signed numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace footfall::codec {

// A number is a Rice code of some order. One too large for its order is written out after an
// escape, so that a stale order costs a few bits and never thousands.
inline constexpr uint32_t kEscapeZeros = 8;
inline constexpr int kWidthBits = 5;

// 0, -1, 1, -2 become 0, 1, 2, 3.
constexpr uint32_t Fold(int32_t number) {
  return (static_cast<uint32_t>(number) << 1) ^ static_cast<uint32_t>(number >> 31);
}

constexpr int32_t Unfold(uint32_t folded) {
  return static_cast<int32_t>((folded >> 1) ^ -(folded & 1));
}

constexpr int NumberBits(int32_t number, int order) {
  const uint32_t folded = Fold(number);
  const uint32_t zeros = folded >> order;
  return static_cast<int>(zeros < kEscapeZeros
                              ? zeros + 1 + order
                              : kEscapeZeros + kWidthBits + std::bit_width(folded));
}

class BitWriter {
 public:
  explicit BitWriter(std::string& bytes) : bytes_(bytes) {}

  // Writes the low `count` bits of `value`: at most 32.
  void Write(uint32_t value, int count) {
    held_ = (held_ << count) | (value & ((uint64_t{1} << count) - 1));
    for (held_count_ += count; held_count_ >= 8;) {
      held_count_ -= 8;
      bytes_.push_back(static_cast<char>(held_ >> held_count_));
    }
  }

  void Write64(uint64_t value) {
    Write(value >> 32, 32);
    Write(value, 32);
  }

  void WriteVarint(uint64_t value) {
    for (; value >= 0x80; value >>= 7) Write(value | 0x80, 8);
    Write(value, 8);
  }

  void WriteNumber(int32_t number, int order) {
    const uint32_t folded = Fold(number);
    if (const uint32_t zeros = folded >> order; zeros < kEscapeZeros) {
      Write(1, static_cast<int>(zeros) + 1);
      Write(folded, order);
      return;
    }
    const int width = static_cast<int>(std::bit_width(folded));
    Write(0, kEscapeZeros);
    Write(width, kWidthBits);
    Write(folded, width);
  }

  void PadToByte() { Write(0, (8 - held_count_) % 8); }

 private:
  std::string& bytes_;
  uint64_t held_ = 0;
  int held_count_ = 0;
};

// Reads zeros past the end, and remembers that it did.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  uint32_t Read(int count) {
    for (; held_count_ < count; held_count_ += 8, ++taken_) {
      held_ = (held_ << 8) | (taken_ < bytes_.size() ? static_cast<uint8_t>(bytes_[taken_]) : 0);
    }
    held_count_ -= count;
    return (held_ >> held_count_) & ((uint64_t{1} << count) - 1);
  }

  uint64_t Read64() {
    const uint64_t high = Read(32);
    return (high << 32) | Read(32);
  }

  // Takes at most ten bytes.
  uint64_t ReadVarint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint64_t byte = Read(8);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }

  int32_t ReadNumber(int order) {
    for (uint32_t zeros = 0; zeros < kEscapeZeros; ++zeros) {
      if (Read(1) == 1) return Unfold((zeros << order) | Read(order));
    }
    return Unfold(Read(static_cast<int>(Read(kWidthBits))));
  }

  // The bytes of which no bit has been read.
  std::string_view rest() const { return bytes_.substr(std::min(taken_, bytes_.size())); }
  bool overran() const { return taken_ > bytes_.size(); }

 private:
  std::string_view bytes_;
  size_t taken_ = 0;
  uint64_t held_ = 0;
  int held_count_ = 0;
};

}  // namespace footfall::codec
