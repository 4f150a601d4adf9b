#include "core/replication/format/coder.h"

#include <cmath>

#include "core/math/rotation.h"
#include "core/world/inputs.h"

namespace footfall::replication {
namespace {

constexpr int kMostGolombBits = 60;
constexpr int kWidthBits = 6;

uint64_t Fold(double steps) {
  const auto whole = static_cast<int64_t>(steps + std::copysign(0.5, steps));
  return static_cast<uint64_t>(whole) << 1 ^ static_cast<uint64_t>(whole >> 63);
}

double Unfold(uint64_t folded) {
  return static_cast<double>(static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1))));
}

// What is not a number becomes `least`.
double Within(double value, double least, double most) {
  return value > least ? std::min(value, most) : least;
}

// Mirrors the lower half of an octahedron into the corners of its square, or back.
void FoldOver(float& x, float& z) {
  const float was_x = x;
  x = std::copysign(1 - std::abs(z), x);
  z = std::copysign(1 - std::abs(was_x), z);
}

}  // namespace

uint64_t Coder::Raw(uint64_t value, int bits) {
  if (bits > 32) {
    const uint64_t high = Raw(value >> 32, bits - 32);
    return high << 32 | Raw(value, 32);
  }
  if (room_ == nullptr) return reader_.Read(bits);
  value &= (uint64_t{1} << bits) - 1;
  writer_.Append(value, bits);
  return value;
}

// The exponential Golomb code.
uint64_t Coder::Golomb(uint64_t value, int order) {
  const uint64_t high = (value >> order) + 1;
  const int extra = static_cast<int>(std::bit_width(high)) - 1;
  int bits = 0;
  while (bits + order < kMostGolombBits && !If(bits == extra)) ++bits;
  const uint64_t coded = (uint64_t{1} << bits | Raw(high, bits)) - 1;
  return coded << order | Raw(value, order);
}

void Coder::Id(uint64_t& value) {
  value = Raw(value, static_cast<int>(std::min<uint64_t>(Golomb(std::bit_width(value), 3), 64)));
}

void Coder::Exact(float& value, float least, float most) {
  const auto bits = static_cast<uint32_t>(Raw(std::bit_cast<uint32_t>(value), 32));
  value = static_cast<float>(Within(std::bit_cast<float>(bits), least, most));
}

// An even number of steps keeps the middle of the range exact.
void Coder::Range(float& value, float least, float most, int bits) {
  const uint64_t steps = (uint64_t{1} << bits) - 2;
  const double step = (static_cast<double>(most) - least) / static_cast<double>(steps);
  const uint64_t code = Raw(Fold((Within(value, least, most) - least) / step) / 2, bits);
  value = code >= steps ? most : static_cast<float>(least + static_cast<double>(code) * step);
}

void Coder::Cycles(float& value, int bits) {
  const auto steps = static_cast<double>(uint64_t{1} << bits);
  const double cycles = Within(value, -1e6, 1e6);
  const double share =
      static_cast<double>(Raw(Fold((cycles - std::floor(cycles)) * steps) / 2, bits)) / steps;
  value = static_cast<float>(share < 0.5 ? share : share - 1);
}

void Coder::Angle(float& radians, int bits) {
  radians /= 2 * kPi;
  Cycles(radians, bits);
  radians *= 2 * kPi;
}

void Coder::Real(float& value, float step, int order, float most) {
  uint64_t folded = Fold(Within(value, -most, most) / step);
  folded = If(folded != 0) ? Golomb(folded - 1, order) + 1 : 0;
  value = static_cast<float>(Within(Unfold(folded) * step, -most, most));
}

void Coder::Real(Vec3& value, float step, int order, float most) {
  for (float& part : value) Real(part, step, order, most);
}

// No position depends on another record, so none can be spoilt by one that is lost.
void Coder::Position(Point& point_m, double step_m) {
  const auto folded = [&](int axis) {
    return Fold(Within(point_m[axis], -kMaxCoordinateM, kMaxCoordinateM) / step_m);
  };
  const auto code = [&](int axis, uint64_t bits) {
    const double steps = Unfold(Raw(folded(axis), static_cast<int>(bits)));
    point_m[axis] = Within(steps * step_m, -kMaxCoordinateM, kMaxCoordinateM);
  };
  const uint64_t level_bits = Raw(std::bit_width(folded(0) | folded(2)), kWidthBits);
  code(0, level_bits);
  code(2, level_bits);
  code(1, Raw(std::bit_width(folded(1)), kWidthBits));
}

// The octahedral map. Straight up takes one bit.
void Coder::Direction(Vec3& unit, int bits) {
  const Vec3 on_octahedron = unit / (unit.lpNorm<1>() + 1e-30f);
  float x = on_octahedron.x();
  float z = on_octahedron.z();
  if (unit.y() < 0) FoldOver(x, z);
  if (If((std::abs(x) + std::abs(z)) * static_cast<float>(1 << bits) < 1)) {
    unit = Vec3::UnitY();
    return;
  }
  Range(x, -1, 1, bits);
  Range(z, -1, 1, bits);
  const float y = 1 - std::abs(x) - std::abs(z);
  if (y < 0) FoldOver(x, z);
  unit = Unit({x, y, z});
}

void Coder::Turn(Quat& rotation, int bits) {
  Vec3 tangent = QuarterTangent(rotation.normalized());
  Real(tangent, 1 / static_cast<float>(1 << bits), bits - 2, 1);
  rotation = FromQuarterTangent(tangent);
}

}  // namespace footfall::replication
