// Sixteen creatures of the reference pass, as lane code holds them.
#pragma once

#include <array>

#include "core/math/rows.h"
#include "tests/bench/reference_scene.h"

namespace footfall::reference {

struct Block {
  std::array<FrameRows, kJoints> local;
  std::array<Row3, kLegs> feet;
  std::array<Row3, kLegs> normals;
  Row3 look;
  std::array<FrameRows, kJoints> model;  // The result.
};

}  // namespace footfall::reference
