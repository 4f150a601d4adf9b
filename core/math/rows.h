// Plain floats, as lane code reads them: one value for all creatures, or a row with one for each.
#pragma once

#include <array>

namespace footfall {

struct Float3 {
  float x = 0, y = 0, z = 0;
};

// A quaternion.
struct Float4 {
  float x = 0, y = 0, z = 0, w = 1;
};

inline constexpr int kRowWidth = 16;

struct alignas(64) Row : std::array<float, kRowWidth> {};

struct Row3 {
  void Set(int lane, const Float3& v) { x[lane] = v.x, y[lane] = v.y, z[lane] = v.z; }
  Float3 Get(int lane) const { return {x[lane], y[lane], z[lane]}; }

  Row x, y, z;
};

struct Row4 {
  void Set(int lane, const Float4& q) {
    x[lane] = q.x, y[lane] = q.y, z[lane] = q.z, w[lane] = q.w;
  }
  Float4 Get(int lane) const { return {x[lane], y[lane], z[lane], w[lane]}; }

  Row x, y, z, w;
};

struct FrameRows {
  Row4 rotation;
  Row3 position;
};

}  // namespace footfall
