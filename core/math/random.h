// Counter-based random numbers: each is a function of its stream and its place in it, so none
// depends on who else has drawn.
#pragma once

#include <cstdint>

namespace footfall {

// The finaliser of SplitMix64. The result may serve as a stream of its own.
constexpr uint64_t RandomBits(uint64_t stream, uint64_t counter) {
  uint64_t bits = stream * 0xd1342543de82ef95 + (counter + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Uniform, from 0 up to 1.
constexpr float RandomShare(uint64_t stream, uint64_t counter) {
  return static_cast<float>(RandomBits(stream, counter) >> 40) * 0x1p-24f;
}

}  // namespace footfall
