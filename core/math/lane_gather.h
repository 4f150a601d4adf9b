// Brings the state of several creatures into lanes, and takes it back. Each creature keeps plain
// structs, which scalar code reads and snapshots save as they are.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <span>
#include <utility>

#include "core/math/lane_geometry.h"
#include "core/math/types.h"

HWY_BEFORE_NAMESPACE();

template <>
struct footfall::VectorOf<footfall::HWY_NAMESPACE::Float> {
  using Type = footfall::HWY_NAMESPACE::Vec3;
};

namespace footfall::HWY_NAMESPACE {

template <typename Lanes>
using RowsOf = std::array<Float, sizeof(Lanes) / sizeof(Float)>;

HWY_INLINE Vec3 Splat(const footfall::Vec3& a) { return {a.x(), a.y(), a.z()}; }

HWY_INLINE std::array<float, kLanes> Unpacked(Float value) {
  std::array<float, kLanes> floats;
  hn::StoreU(value.raw, LaneTag(), floats.data());
  return floats;
}

// Of any struct that holds nothing but `Float`s.
template <template <typename> class Basic>
Basic<Float> SelectEach(Mask mask, const Basic<Float>& yes, const Basic<Float>& no) {
  auto rows = std::bit_cast<RowsOf<Basic<Float>>>(yes);
  const auto others = std::bit_cast<RowsOf<Basic<Float>>>(no);
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = Select(mask, rows[i], others[i]);
  return std::bit_cast<Basic<Float>>(rows);
}

// Sets one lane of `count` rows.
HWY_INLINE void SetLane(int lane, const void* floats, size_t count, void* rows) {
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(static_cast<float*>(rows) + i * kLanes + lane,
                static_cast<const float*>(floats) + i, sizeof(float));
  }
}

template <size_t Count>
HWY_INLINE void SetLane(int lane, const std::array<float, Count>& floats,
                        std::array<Float, Count>& rows) {
  SetLane(lane, floats.data(), Count, rows.data());
}

template <template <typename> class Basic>
HWY_INLINE void SetLane(int lane, const Basic<float>& floats, Basic<Float>& rows) {
  SetLane(lane, &floats, sizeof floats / sizeof(float), &rows);
}

// Up to 24 flags for each lane, which a float holds exactly.
struct Flags {
  static float Pack(auto... flags) {
    int bits = 0;
    int next = 0;
    ((bits |= static_cast<int>(flags) << next++), ...);
    return static_cast<float>(bits);
  }

  // In the order in which they were packed.
  template <size_t Count>
  static HWY_INLINE std::array<Mask, Count> Unpack(Float packed) {
    return [&]<size_t... Bit>(std::index_sequence<Bit...>) {
      const hn::RebindToSigned<LaneTag> ints;
      const auto bits = hn::ConvertTo(ints, packed.raw);
      return std::array{
          Mask{hn::RebindMask(LaneTag(), hn::TestBit(bits, hn::Set(ints, 1 << Bit)))}...};
    }(std::make_index_sequence<Count>());
  }
};

// A `T` for each lane. Spare lanes repeat the first, so they compute and write back what it does.
template <typename T>
class Each {
 public:
  // Takes as many as there are lanes.
  explicit Each(std::span<T* const> items) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      items_[lane] = items[lane < items.size() ? lane : 0];
  }

  T& operator[](int lane) const { return *items_[lane]; }

  // `part` gives a reference.
  auto Part(const auto& part) const {
    using U = std::remove_reference_t<decltype(std::invoke(part, *items_[0]))>;
    std::array<U*, kLanes> parts;
    for (int lane = 0; lane < kLanes; ++lane) parts[lane] = &std::invoke(part, *items_[lane]);
    return Each<U>(parts);
  }

  // `read` gives an array of floats.
  HWY_INLINE auto Collect(const auto& read) const {
    constexpr size_t kCount = std::tuple_size_v<decltype(read(*items_[0]))>;
    return [&]<size_t... K>(std::index_sequence<K...>) {
      alignas(Float) std::array<std::array<float, kLanes>, kCount> rows;
      for (int lane = 0; lane < kLanes; ++lane) {
        const std::array<float, kCount> floats = read(*items_[lane]);
        ((rows[K][lane] = floats[K]), ...);
      }
      return std::array{Float(hn::Load(LaneTag(), rows[K].data()))...};
    }(std::make_index_sequence<kCount>());
  }

  // Calls `visit` with each item whose lane is set, and its own float of each of `values`.
  HWY_INLINE void ForEach(Mask mask, const auto& visit, auto... values) const {
    uint32_t set = 0;
    hn::StoreMaskBits(LaneTag(), mask.raw, reinterpret_cast<uint8_t*>(&set));
    [&](const auto&... floats) {
      for (; set != 0; set &= set - 1) {
        const int lane = std::countr_zero(set);
        visit(*items_[lane], floats[lane]...);
      }
    }(Unpacked(values + 0)...);
  }

  // `part` gives a `Basic<float>` that lies within the item, and has at least four floats.
  template <template <typename> class Basic>
  HWY_INLINE Basic<Float> Gather(const auto& part) const {
    RowsOf<Basic<Float>> rows;
    GatherRows(OffsetOf<Basic>(part), rows.size(), rows.data());
    return std::bit_cast<Basic<Float>>(rows);
  }

  template <template <typename> class Basic>
  HWY_INLINE void Scatter(const Basic<Float>& lanes, const auto& part) const {
    const auto rows = std::bit_cast<RowsOf<Basic<Float>>>(lanes);
    ScatterRows(rows.data(), rows.size(), OffsetOf<Basic>(part));
  }

 private:
  template <template <typename> class Basic>
  HWY_INLINE ptrdiff_t OffsetOf(const auto& part) const {
    static_assert(sizeof(Basic<float>) * kLanes == sizeof(Basic<Float>));
    static_assert(sizeof(Basic<float>) >= 4 * sizeof(float));
    const Basic<float>& first = std::invoke(part, *items_[0]);
    return reinterpret_cast<const float*>(&first) - FloatsOf(0);
  }

  HWY_INLINE auto* FloatsOf(int lane) const {
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const float, float>*>(
        items_[lane]);
  }

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void GatherRows(ptrdiff_t offset, size_t count, Float* rows) const {
    std::memcpy(static_cast<void*>(rows), FloatsOf(0) + offset, count * sizeof(float));
  }

  HWY_INLINE void ScatterRows(const Float* rows, size_t count, ptrdiff_t offset) const {
    for (size_t i = 0; i < count; ++i) FloatsOf(0)[offset + i] = (rows[i] + 0).raw.raw;
  }
#else
  using Quad = std::array<hn::Vec<LaneTag>, 4>;

  // Within each group of four lanes.
  static HWY_INLINE Quad Transposed(const Quad& m) {
    const auto zipped = [](const Quad& v) {
      const LaneTag tag;
      return Quad{hn::InterleaveLower(tag, v[0], v[2]), hn::InterleaveUpper(tag, v[0], v[2]),
                  hn::InterleaveLower(tag, v[1], v[3]), hn::InterleaveUpper(tag, v[1], v[3])};
    };
    return zipped(zipped(m));
  }

  // Four floats of every fourth item from `lane` on.
  template <int Width>
  HWY_INLINE auto LoadFours(int lane, ptrdiff_t offset) const {
    const hn::CappedTag<float, Width> tag;
    if constexpr (Width == 4) {
      return hn::LoadU(tag, FloatsOf(lane) + offset);
    } else {
      return hn::Combine(tag, LoadFours<Width / 2>(lane + Width / 2, offset),
                         LoadFours<Width / 2>(lane, offset));
    }
  }

  template <int Width>
  HWY_INLINE void StoreFours(auto fours, int lane, ptrdiff_t offset) const {
    if constexpr (Width == 4) {
      hn::StoreU(fours, hn::CappedTag<float, 4>(), FloatsOf(lane) + offset);
    } else {
      const hn::CappedTag<float, Width / 2> half;
      StoreFours<Width / 2>(hn::LowerHalf(half, fours), lane, offset);
      StoreFours<Width / 2>(hn::UpperHalf(half, fours), lane + Width / 2, offset);
    }
  }

  // Four rows at a time. The last four may overlap those before.
  HWY_NOINLINE void GatherRows(ptrdiff_t offset, size_t count, Float* rows) const {
    for (size_t done = 0; done < count; done += 4) {
      const size_t row = std::min(done, count - 4);
      const ptrdiff_t at = offset + static_cast<ptrdiff_t>(row);
      const auto [a, b, c, d] = Transposed({LoadFours<kLanes>(0, at), LoadFours<kLanes>(1, at),
                                            LoadFours<kLanes>(2, at), LoadFours<kLanes>(3, at)});
      rows[row].raw = a, rows[row + 1].raw = b, rows[row + 2].raw = c, rows[row + 3].raw = d;
    }
  }

  // Adding zero clears the sign of a zero, as `Store` does.
  HWY_NOINLINE void ScatterRows(const Float* rows, size_t count, ptrdiff_t offset) const {
    for (size_t done = 0; done < count; done += 4) {
      const size_t row = std::min(done, count - 4);
      const ptrdiff_t at = offset + static_cast<ptrdiff_t>(row);
      const auto [a, b, c, d] = Transposed({(rows[row] + 0).raw, (rows[row + 1] + 0).raw,
                                            (rows[row + 2] + 0).raw, (rows[row + 3] + 0).raw});
      StoreFours<kLanes>(a, 0, at);
      StoreFours<kLanes>(b, 1, at);
      StoreFours<kLanes>(c, 2, at);
      StoreFours<kLanes>(d, 3, at);
    }
  }
#endif

  std::array<T*, kLanes> items_;
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
