// The reference pass's skeleton and its inputs, in plain floats that both programs start from.
#pragma once

#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "core/math/rows.h"

namespace footfall::reference {

inline constexpr int kCreatures = 4096;
inline constexpr int kJoints = 32;
inline constexpr int kLegs = 4;
inline constexpr int kHead = 27;
inline constexpr std::array<int, kLegs> kHips = {2, 6, 17, 21};

// The creature faces +X.
// clang-format off
inline constexpr std::array<int, kJoints> kParents = {
    -1, 0,                           // Root and pelvis.
    1, 2, 3, 4,  1, 6, 7, 8,         // Hind legs.
    1, 10, 11, 12,  1, 14, 15,       // Tail and spine.
    16, 17, 18, 19,  16, 21, 22, 23, // Front legs.
    16, 25, 26,  27, 27, 27, 27};    // Neck, head, eyes and ears.
inline constexpr std::array<Float3, kJoints> kOffsets = {{
    {0, 0, 0}, {-.3f, .6f, 0},
    {0, -.05f, .1f}, {.1f, -.25f, 0}, {-.1f, -.25f, 0}, {.06f, -.05f, 0},
    {0, -.05f, -.1f}, {.1f, -.25f, 0}, {-.1f, -.25f, 0}, {.06f, -.05f, 0},
    {-.1f, 0, 0}, {-.1f, 0, 0}, {-.1f, 0, 0}, {-.1f, 0, 0}, {.2f, 0, 0}, {.2f, 0, 0}, {.2f, 0, 0},
    {0, -.05f, .1f}, {.1f, -.25f, 0}, {-.1f, -.25f, 0}, {.06f, -.05f, 0},
    {0, -.05f, -.1f}, {.1f, -.25f, 0}, {-.1f, -.25f, 0}, {.06f, -.05f, 0},
    {.08f, .08f, 0}, {.08f, .08f, 0}, {.08f, .08f, 0},
    {.06f, .02f, .03f}, {.06f, .02f, -.03f}, {0, .08f, .05f}, {0, .08f, -.05f}}};
// clang-format on

struct Problem {
  std::array<Float4, kJoints> rotations;
  std::array<Float3, kLegs> feet;
  std::array<Float3, kLegs> normals;
  Float3 look;
};

// A joint in model space. The yardstick writes its time, as a double, and then all of these.
struct Solved {
  Float4 rotation;
  Float3 position;
};

inline std::vector<Problem> MakeProblems() {
  std::mt19937 random(1);
  const auto upto = [&](float most) { return std::uniform_real_distribution(-most, most)(random); };
  std::vector<Problem> problems(kCreatures);
  for (Problem& problem : problems) {
    for (Float4& rotation : problem.rotations) {
      const Float3 v = {upto(.03f), upto(.03f), upto(.03f)};
      const float length = std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z + 1);
      rotation = {v.x / length, v.y / length, v.z / length, 1 / length};
    }
    for (int leg = 0; leg < kLegs; ++leg) {
      problem.feet[leg] = {(leg < 2 ? -.3f : .3f) + upto(.1f), .17f + upto(.08f),
                           (leg % 2 == 0 ? .1f : -.1f) + upto(.05f)};
      const Float3 v = {upto(.3f), 1, upto(.3f)};
      const float length = std::hypot(v.x, v.y, v.z);
      problem.normals[leg] = {v.x / length, v.y / length, v.z / length};
    }
    problem.look = {3 + upto(1), 1 + upto(.5f), upto(1.5f)};
  }
  return problems;
}

}  // namespace footfall::reference
