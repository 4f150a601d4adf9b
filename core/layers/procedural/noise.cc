#include "core/layers/procedural/noise.h"

#include <cmath>

#include "core/math/easing.h"
#include "core/math/random.h"

namespace footfall {
namespace {

Vec3 NoiseKnot(uint64_t stream, uint64_t index) {
  const Vec3 shares(RandomShare(stream, 3 * index), RandomShare(stream, 3 * index + 1),
                    RandomShare(stream, 3 * index + 2));
  return 2 * shares - Vec3::Ones();
}

// Each stream has its knots at times of its own, or a crowd would pause all at once.
Vec3 NoiseOctave(uint64_t stream, double cycles) {
  constexpr double kPeriod = 0x1p52;  // Keeps the index in range at any time.
  const double along = std::fmod(std::abs(cycles) + RandomShare(stream, 0), kPeriod);
  const auto index = static_cast<uint64_t>(along);
  const auto share = static_cast<float>(along - static_cast<double>(index));
  return Mix(NoiseKnot(stream, index + 1), NoiseKnot(stream, index + 2), SmoothStep(share));
}

}  // namespace

Vec3 LayeredNoise(uint64_t stream, double cycles, int octaves) {
  Vec3 sum = Vec3::Zero();
  float size = 1;
  float sizes = 0;
  for (int octave = 0; octave < octaves; ++octave, cycles *= 2, size /= 2) {
    sum += NoiseOctave(RandomBits(stream, octave), cycles) * size;
    sizes += size;
  }
  return sum / sizes;
}

}  // namespace footfall
