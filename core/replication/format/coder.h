// Writes or reads the bits of a record, so that each layout is stated once. A value that is written
// is rounded in place, and the writer is left with what the reader will have. Any bytes at all read
// as values that are finite and in range.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/codec/bits.h"
#include "core/math/types.h"

namespace footfall::replication {

inline constexpr size_t kMaxCodedBytes = 1024;  // Of a record that is not made of other bytes.

class Coder {
 public:
  // Lengths go in multiples of `its_unit_m`. The room has eight bytes more than it will take.
  Coder(char* room, float its_unit_m) : unit_m(its_unit_m), room_(room), writer_(room) {}
  Coder(std::string_view bytes, float its_unit_m) : unit_m(its_unit_m), reader_(bytes) {}

  // Each gives the value that was written or read.
  uint64_t Raw(uint64_t value, int bits);
  bool If(bool value) { return Raw(value ? 1 : 0, 1) != 0; }
  uint64_t Golomb(uint64_t value, int order);

  void Flag(bool& value) { value = If(value); }

  template <typename T>
  void Bits(T& value, int bits) {
    value = static_cast<T>(Raw(static_cast<uint64_t>(value), bits));
  }

  template <typename T>
  void Enum(T& value, T last) {
    const auto most = static_cast<uint64_t>(last);
    const int bits = static_cast<int>(std::bit_width(most));
    value = static_cast<T>(std::min(Raw(static_cast<uint64_t>(value), bits), most));
  }

  // From 0 to `most`. Those under 2^order are the shortest.
  template <typename T>
  void Count(T& value, int order, uint64_t most) {
    value = static_cast<T>(std::min(Golomb(static_cast<uint64_t>(value), order), most));
  }

  // Returns whether there is a value, which the caller then codes.
  template <typename T>
  bool Present(std::optional<T>& value) {
    if (!If(value.has_value())) return false;
    if (!value) value = T();
    return true;
  }

  void Id(uint64_t& value);
  void Exact(float& value, float least, float most);
  void Range(float& value, float least, float most, int bits);
  void Cycles(float& value, int bits);  // Comes back from -1/2 to 1/2.
  void Angle(float& radians, int bits);

  // A multiple of `step`, of either sign. Zero takes one bit.
  void Real(float& value, float step, int order, float most);
  void Real(Vec3& value, float step, int order, float most);

  void Position(Point& point_m, double step_m);
  void Direction(Vec3& unit, int bits);
  void Turn(Quat& rotation, int bits);

  std::string_view Finish() { return {room_, writer_.Finish()}; }

  const float unit_m;

 private:
  char* room_ = nullptr;
  codec::BitWriter writer_{nullptr};
  codec::BitReader reader_{{}};
};

}  // namespace footfall::replication
