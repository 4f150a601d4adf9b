// State as tagged fields. A struct lists its fields once, in `Visit`, for both directions.
//
// A field is a 4-byte hash of its name, a 4-byte length and its value. A reader skips the fields
// that it does not know and leaves alone those that are missing, so state can gain and lose fields
// without a new format. Numbers are little-endian. The reader holds each to its limit: see
// field_limits.h.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/boxed.h"
#include "core/compiler.h"
#include "core/math/field_limits.h"
#include "core/math/hash.h"
#include "core/math/spring.h"
#include "core/math/types.h"

namespace footfall {

static_assert(std::endian::native == std::endian::little);

struct Tag {
  consteval Tag(const char* text) : name(text), hash(static_cast<uint32_t>(HashBytes(text))) {}

  const char* name;
  uint32_t hash;
};

template <typename T>
concept Numbers = std::is_base_of_v<Eigen::MatrixBase<T>, T>;

template <typename T>
concept List = requires(T& items) { items.emplace_back(); };

template <typename T>
concept Array = std::is_same_v<T, std::array<typename T::value_type, std::tuple_size<T>::value>>;

class ArchiveWriter {
 public:
  explicit ArchiveWriter(std::string& bytes) : bytes_(bytes) {}

  // A limit is for the reader.
  template <typename T, typename... Limit>
  void operator()(Tag tag, T& value, Limit...) {
    if constexpr (std::is_scalar_v<T>) {
      WriteField<sizeof value>(tag, &value);
    } else if constexpr (Numbers<T>) {
      WriteField<T::SizeAtCompileTime * sizeof *value.data()>(tag, value.data());
    } else {
      Write(tag.hash);
      Framed([&] { Write(value); });
    }
  }

  template <typename T>
  void operator()(Tag tag, std::optional<T>& value, OmittedIfAbsent) {
    if (value) (*this)(tag, *value);
  }

  template <typename T>
  void Write(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Numbers<T>) {
      bytes_.append(reinterpret_cast<const char*>(value.data()),
                    value.size() * sizeof *value.data());
    } else {
      value.Visit(*this);
    }
  }
  void Write(std::string& text) { bytes_ += text; }
  template <typename T>
  void Write(std::optional<T>& value) {
    if (value) Write(*value);
  }
  template <typename T>
  void Write(Boxed<T>& box) {
    if (box) Write(box.Edit());
  }
  template <typename T>
    requires List<T> || Array<T>
  void Write(T& items) {
    for (auto& item : items) Framed([&] { Write(item); });
  }

 private:
  // Most fields are a few numbers, and most of their cost is in each call to append.
  template <uint32_t Size>
  void WriteField(Tag tag, const void* value) {
    const std::array<uint32_t, 2> head = {tag.hash, Size};
    std::array<char, sizeof head + Size> field;
    std::memcpy(field.data(), head.data(), sizeof head);
    std::memcpy(field.data() + sizeof head, value, Size);
    bytes_.append(field.data(), field.size());
  }

  void Framed(const auto& write) {
    uint32_t length = 0;
    Write(length);
    const size_t start = bytes_.size();
    write();
    length = static_cast<uint32_t>(bytes_.size() - start);
    std::memcpy(&bytes_[start - sizeof length], &length, sizeof length);
  }

  std::string& bytes_;
};

class ArchiveReader {
 public:
  // `fault` is set to the path of the first field that cannot be read, as in "walker.pace.duty".
  ArchiveReader(std::string_view bytes, std::string& fault, float beat_s = 1)
      : bytes_(bytes), fault_(fault), beat_s_(beat_s) {}

  // An enum comes with its last value, a list with its greatest size, and a signed integer with its
  // range.
  template <typename T, typename... Limit>
  void operator()(Tag tag, T& value, Limit... limit) {
    // Fields are mostly asked for in the order in which they were written.
    for (std::string_view rest : {unread_, bytes_}) {
      while (!rest.empty() && fault_.empty()) {
        uint32_t hash = 0;
        std::string_view field;
        const bool whole = Take(rest, hash) && TakeFramed(rest, field);
        if (whole && hash != tag.hash) continue;
        if (!whole || !Read(field, value, limit...)) Blame(tag.name);
        unread_ = rest;
        return;
      }
    }
  }

  template <typename T>
  static bool Take(std::string_view& bytes, T& value) {
    if (bytes.size() < sizeof value) return false;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return true;
  }

 private:
  static bool TakeFramed(std::string_view& bytes, std::string_view& framed) {
    uint32_t length = 0;
    if (!Take(bytes, length) || length > bytes.size()) return false;
    framed = bytes.substr(0, length);
    bytes.remove_prefix(length);
    return true;
  }

  FOOTFALL_NOINLINE void Blame(const char* name) {
    fault_ = fault_.empty() ? name : name + ("." + fault_);
  }

  template <typename T>
  static bool TakeAll(std::string_view bytes, T& value) {
    if constexpr (Numbers<T>) {
      for (auto& number : value.reshaped()) {
        if (!Take(bytes, number)) return false;
      }
      return bytes.empty();
    } else {
      return Take(bytes, value) && bytes.empty();
    }
  }

  // A NaN keeps to no limit.
  template <typename T>
  static bool Keeps(const T& value, Within range) {
    if constexpr (Numbers<T>) {
      return std::ranges::all_of(value.reshaped(), [&](auto part) { return Keeps(part, range); });
    } else {
      return static_cast<double>(value) >= range.least && static_cast<double>(value) <= range.most;
    }
  }
  template <Numbers T>
  static bool Keeps(const T& vector, LengthWithin range) {
    return Keeps(vector.norm(), Within{range.least, range.most});
  }

  template <typename T>
  bool Read(std::string_view bytes, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      return Read(bytes, value, true);
    } else if constexpr (std::is_unsigned_v<T>) {
      return TakeAll(bytes, value);
    } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Point>) {
      return Read(bytes, value, kAnyDouble);
    } else if constexpr (std::is_same_v<T, Quat::Coefficients>) {
      return Read(bytes, value, kUnitLength);
    } else if constexpr (std::is_same_v<T, float> || Numbers<T>) {
      return Read(bytes, value, kAnyFloat);
    } else {
      ArchiveReader fields(bytes, fault_, beat_s_);
      value.Visit(fields);
      return fault_.empty();
    }
  }
  template <typename T, typename Limit>
    requires std::is_class_v<Limit> && (std::is_arithmetic_v<T> || Numbers<T>)
  static bool Read(std::string_view bytes, T& value, Limit limit) {
    return TakeAll(bytes, value) && Keeps(value, limit);
  }
  template <typename T>
  bool Read(std::string_view bytes, Spring<T>& spring, Within range) {
    const Within speeds = {-range.most / beat_s_, range.most / beat_s_};
    return Read(bytes, spring) && Keeps(spring.value, range) && Keeps(spring.velocity, speeds);
  }
  static bool Read(std::string_view bytes, std::string& text) {
    text = bytes;
    return true;
  }
  template <typename T>
  bool Read(std::string_view bytes, T& value, T last) {
    uint8_t number = 0;
    if (!Read(bytes, number) || number > static_cast<uint8_t>(last)) return false;
    value = static_cast<T>(number);
    return true;
  }
  template <typename T, typename... Limit>
  bool Read(std::string_view bytes, std::optional<T>& value, Limit... limit) {
    value.reset();
    return bytes.empty() || Read(bytes, value.emplace(), limit...);
  }
  template <typename T>
  bool Read(std::string_view bytes, std::optional<T>& value, OmittedIfAbsent) {
    return Read(bytes, value);
  }
  template <typename T>
  bool Read(std::string_view bytes, Boxed<T>& box) {
    box = {};
    return bytes.empty() || Read(bytes, box.Edit());
  }
  template <List T, typename... Limit>
  bool Read(std::string_view bytes, T& items, int most, Limit... of_each) {
    items.clear();
    while (!bytes.empty()) {
      std::string_view item;
      if (std::ssize(items) == most || !TakeFramed(bytes, item) ||
          !Read(item, items.emplace_back(), of_each...)) {
        return false;
      }
    }
    return true;
  }

  template <typename T, size_t Size, typename... Limit>
  bool Read(std::string_view bytes, std::array<T, Size>& items, Limit... of_each) {
    for (T& one : items) {
      std::string_view item;
      if (!TakeFramed(bytes, item) || !Read(item, one, of_each...)) return false;
    }
    return bytes.empty();
  }

  std::string_view bytes_;
  std::string_view unread_;  // What follows the last field that was found.
  std::string& fault_;
  float beat_s_;  // Of the creature that is being read.
};

}  // namespace footfall
