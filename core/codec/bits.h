// Strings of bits, with the most significant first, and the code for signed numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/codec/limits.h"
#include "core/compiler.h"

namespace footfall::codec {

// 0, -1, 1, -2 become 0, 1, 2, 3.
constexpr uint32_t Fold(int32_t number) {
  return (static_cast<uint32_t>(number) << 1) ^ static_cast<uint32_t>(number >> 31);
}

constexpr int32_t Unfold(uint32_t folded) {
  return static_cast<int32_t>((folded >> 1) ^ -(folded & 1));
}

// Its room must have eight bytes more than it writes.
class BitWriter {
 public:
  explicit BitWriter(char* room) : next_(room) {}

  // Up to `kMostAppendedBits`, with none set above them.
  // Storing a whole word each time costs less than a branch on whether a byte is full.
  FOOTFALL_ALWAYS_INLINE void Append(uint64_t bits, int count) {
    held_ = (held_ << count) | bits;
    held_count_ += count;
    const uint64_t word = ByteSwap(held_ << 1 << (63 - held_count_));
    std::memcpy(next_, &word, sizeof word);
    next_ += held_count_ >> 3;
    held_count_ &= 7;
  }

  // Writes the low `count` bits of `value`: at most 32.
  FOOTFALL_ALWAYS_INLINE void Write(uint32_t value, int count) {
    Append(value & ((uint64_t{1} << count) - 1), count);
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
      return Append(folded - (zeros << order) + (1 << order), static_cast<int>(zeros) + 1 + order);
    }
    WriteEscaped(folded);
  }

  FOOTFALL_ALWAYS_INLINE void WriteEscaped(uint32_t folded) {
    const int width = static_cast<int>(std::bit_width(folded));
    Write(0, kEscapeZeros);
    Write(width, kWidthBits);
    Write(folded, width);
  }

  // Fills the last byte with zeros, and gives its end.
  char* Finish() {
    Write(0, (8 - held_count_) % 8);
    return next_;
  }

 private:
  char* next_;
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
