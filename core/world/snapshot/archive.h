// State as tagged fields. A struct lists its fields once, in `Visit`, for both directions.
//
// A field is a 4-byte hash of its name, a 4-byte length and its value. A reader skips the fields
// that it does not know and leaves alone those that are missing, so state can gain and lose fields
// without a new format. Numbers are little-endian.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/boxed.h"
#include "core/math/hash.h"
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
  template <List T>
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
  // `fault` is set to the name of the first field that cannot be read.
  ArchiveReader(std::string_view bytes, const char*& fault) : bytes_(bytes), fault_(fault) {}

  // An enum comes with its last value, and a list with its greatest size.
  template <typename T, typename... Limit>
  void operator()(Tag tag, T& value, Limit... limit) {
    // Fields are mostly asked for in the order in which they were written.
    for (std::string_view rest : {unread_, bytes_}) {
      while (!rest.empty() && fault_ == nullptr) {
        uint32_t hash = 0;
        std::string_view field;
        const bool whole = Take(rest, hash) && TakeFramed(rest, field);
        if (whole && hash != tag.hash) continue;
        if (!whole || !Read(field, value, limit...)) fault_ = tag.name;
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
    if constexpr (std::is_floating_point_v<T>) return std::isfinite(value);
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

  template <typename T>
  bool Read(std::string_view bytes, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      return Read(bytes, value, true);
    } else if constexpr (std::is_arithmetic_v<T>) {
      return Take(bytes, value) && bytes.empty();
    } else if constexpr (Numbers<T>) {
      for (auto& number : value.reshaped()) {
        if (!Take(bytes, number)) return false;
      }
      return bytes.empty();
    } else {
      ArchiveReader fields(bytes, fault_);
      value.Visit(fields);
      return true;
    }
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
  template <typename T>
  bool Read(std::string_view bytes, std::optional<T>& value) {
    value.reset();
    return bytes.empty() || Read(bytes, value.emplace());
  }
  template <typename T>
  bool Read(std::string_view bytes, Boxed<T>& box) {
    box = {};
    return bytes.empty() || Read(bytes, box.Edit());
  }
  template <List T>
  bool Read(std::string_view bytes, T& items, int most) {
    items.clear();
    while (!bytes.empty()) {
      std::string_view item;
      if (std::ssize(items) == most || !TakeFramed(bytes, item) ||
          !Read(item, items.emplace_back())) {
        return false;
      }
    }
    return true;
  }

  std::string_view bytes_;
  std::string_view unread_;  // What follows the last field that was found.
  const char*& fault_;
};

}  // namespace footfall
