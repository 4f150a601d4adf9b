// What is left of the corrections to a predicted pose. It is added to that pose, and dies away.
#pragma once

#include <vector>

#include "core/math/spring.h"
#include "core/prediction/predictor.h"

namespace footfall {

class Correction {
 public:
  explicit Correction(const PredictorOptions& options) : options_(options) {}

  // So that the creature of `after` is shown as that of `before` would have been.
  void Add(const PosedTick& before, const PosedTick& after, CreatureId id);

  // Drops what is left, and marks the next pose as a cut.
  void Cut();

  void Fade(float dt_s);
  Pose Show(const PosedTick& tick, CreatureId id);

 private:
  struct Offset {
    Spring<Vec3> turn;  // As a quarter tangent.
    Spring<Vec3> shift;
  };

  PredictorOptions options_;
  Spring<Vec3> root_shift_;  // In the world.
  Spring<float> root_yaw_rad_;
  Spring<Vec3> root_tilt_;  // As a quarter tangent.
  std::vector<Offset> joints_;
  bool cut_ = false;
};

}  // namespace footfall
